import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

from aspectstream.engines.neural import tokens
from aspectstream.engines.neural.encoder import TOKENIZER
from aspectstream.engines.neural.tokens import SentenceTokenizer
from aspectstream.model_folder import ModelFolder

PIECES = [" ", " ", "  ", "soup", "Khachapuri", "wasn't", "crème", ".", "...", ",", "!", ").", "$8.50", "寿司", "[SEP]"]


def word_pieces():
    return Tokenizer.from_file(str(ModelFolder.bundled("restaurants", "neural").path / TOKENIZER))


def byte_pairs():
    """RoBERTa's kind, whose tokens hold the space before them."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(special_tokens=["<s>", "</s>"], show_progress=False)
    tokenizer.train_from_iterator([first + second for first in PIECES for second in PIECES], trainer)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0), add_prefix_space=False)
    return tokenizer


@pytest.fixture(scope="module", params=[word_pieces, byte_pairs])
def both(request):
    whole = request.param()
    whole.enable_truncation(16)
    return whole, SentenceTokenizer(Tokenizer.from_str(whole.to_str()))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_the_tokens_are_those_of_the_whole_sentence(both, text):
    whole, by_word = both
    expected, found = whole.encode(text), by_word.tokenize(text)
    assert (found.ids, found.offsets()) == (expected.ids, expected.offsets[1:-1])


def test_an_emoji_is_a_word_in_its_own_place():
    tokenizer = SentenceTokenizer(word_pieces())
    found = tokenizer.tokenize("soup😍😍 🚗 tea 👎")
    assert found.ids == tokenizer.tokenize("soup great, tea terrible,").ids
    assert found.offsets() == [(0, 4), (4, 5), (4, 5), (9, 12), (13, 14), (13, 14)]


def test_ever_new_words_take_bounded_memory(monkeypatch):
    monkeypatch.setattr(tokens, "_MOST_WORDS", 10)
    tokenizer = SentenceTokenizer(word_pieces())
    tokenizer.tokenize(" ".join(map(str, range(95))) + " " + "x" * 400)
    assert list(tokenizer._known) == [" 90", " 91", " 92", " 93", " 94"]
