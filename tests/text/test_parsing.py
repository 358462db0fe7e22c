import subprocess
import sys

import pytest
import spacy

from aspectstream.bundled import MODELS
from aspectstream.text import parsing
from aspectstream.text.parsing import make_doc, parse


def test_tags_lemmas_and_dependencies():
    words = {word.text: word for word in parse("The waiters weren't rude, but the prices are high.")}
    assert (words["waiters"].tag_, words["waiters"].lemma_, words["waiters"].dep_) == ("NNS", "waiter", "nsubj")
    assert (words["n't"].dep_, words["n't"].head.text) == ("neg", "were")
    assert words["high"].head == words["prices"].head == words["are"]


@pytest.mark.parametrize("text", ["", " cold  soup\tand 😀 $12.50", "1" * 400, "!?" * 200])
def test_offsets_are_the_sentences_own(text):
    doc = parse(text)
    assert doc.text == text
    assert all(text.startswith(word.text, word.idx) for word in doc)


def test_the_passing_vocabulary_reads_as_the_pipelines_own():
    pipeline = spacy.load(MODELS / "english")
    text = "What did you pay for, $5: soup (cold) or bread?"
    assert parse(text).to_json() == pipeline(make_doc(pipeline.vocab, text)).to_json()


def test_a_parse_is_shared():
    assert parse("Cold soup.") is parse("Cold soup.")


def test_new_words_are_forgotten_and_earlier_parses_stay_valid(monkeypatch):
    def read(doc):
        return [(word.text, word.tag_, word.lemma_, word.dep_, word.head.i) for word in doc]

    monkeypatch.setattr(parsing, "_MOST_STRINGS", 4000)
    earlier = parse("The zorbles were soggy.")
    expected = read(earlier)
    permanent = len(parsing._pipeline().vocab.strings)
    sizes = [len(parse(" ".join(f"w{n}x{k}s" for k in range(40))).vocab.strings) for n in range(50)]
    assert max(sizes[1:]) < 4200 and sizes != sorted(sizes)
    assert len(parsing._pipeline().vocab.strings) == permanent
    assert read(earlier) == expected == read(parse.__wrapped__("The zorbles were soggy."))


def test_parsing_leaves_pytorch_alone():
    script = "import sys; from aspectstream.text.parsing import parse; parse('Hi'); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
