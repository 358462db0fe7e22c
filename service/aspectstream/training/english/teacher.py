"""Sentences of unlabelled reviews, as the teacher tags and parses them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from aspectstream.text.parsing import make_doc
from aspectstream.text.sentences import split_sentences
from aspectstream.training.english.reviews import RatedReview

# The teacher's own tokenizer gives it these readings.
_NORMS = {"n't": "not", "nt": "not", "ca": "can", "wo": "will", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}


class Annotated(NamedTuple):
    text: str
    words: list[str]
    tags: list[str]
    lemmas: list[str]
    heads: list[int]
    dependencies: list[str]

    def example(self, vocabulary: Vocab) -> Example:
        blank = make_doc(vocabulary, self.text)
        spaces = [bool(token.whitespace_) for token in blank]
        reference = Doc(
            vocabulary, self.words, spaces, tags=self.tags, lemmas=self.lemmas, heads=self.heads, deps=self.dependencies
        )
        return Example(blank, reference)


def take_sentences(reviews: Iterator[RatedReview], held_out: int, training: int) -> tuple[list[str], list[str]]:
    """That many sentences for measuring and for training, from different reviews."""

    def take(count: int) -> list[str]:
        return list(islice((each.text for review in reviews for each in split_sentences(review.text, "text")), count))

    return take(held_out), take(training)


def annotate(teacher: Language, sentences: Iterable[str]) -> Iterator[Annotated]:
    for doc in teacher.pipe(_for_teacher(teacher.vocab, sentence) for sentence in sentences):
        yield Annotated(
            doc.text,
            [token.text for token in doc],
            [token.tag_ for token in doc],
            [token.lemma_ for token in doc],
            [token.head.i for token in doc],
            [token.dep_ for token in doc],
        )


def _for_teacher(vocabulary: Vocab, text: str) -> Doc:
    doc = make_doc(vocabulary, text)
    for token in doc:
        token.norm_ = _NORMS.get(token.lower_, token.norm_)
    return doc
