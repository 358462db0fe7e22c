"""Labels that were given to whole texts, moved to the sentences that they are about.

Engines answer for one sentence at a time. One that learned from whole reviews would expect a review's worth of opinions
in each.
"""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import MultiLabelBinarizer

from aspectstream.files.labelled import Label, LabelledReview, LabelledSentence
from aspectstream.text.sentence import Range
from aspectstream.text.sentences import split_sentences
from aspectstream.training.splits import Corpus

log = logging.getLogger(__name__)

# Files that are labelled by sentence stay below this, though some of their sentences would be split.
_SENTENCES_A_TEXT = 1.3
_FOLDS = 5

Fits = NDArray[np.float64]
"""How well each of a text's sentences fits a label."""


class _Text(NamedTuple):
    labelled: LabelledSentence
    ranges: list[Range]

    @property
    def sentences(self) -> list[str]:
        return [self.labelled.text[start:end] for start, end in self.ranges]


def by_sentence(corpus: Corpus) -> Corpus:
    """The corpus with one sentence a text. One that has that already, or nearly, is returned as it is."""
    reviews = [*corpus.training, *corpus.development]
    texts = [_Text(each, _ranges(each.text)) for review in reviews for each in review.sentences]
    training = [each for review in corpus.training for each in review.sentences]
    if len(training) < _FOLDS or sum(len(text.ranges) for text in texts) < _SENTENCES_A_TEXT * len(texts):
        return corpus
    log.info("the texts have several sentences: finding the one that each label is about")
    fits: dict[int, list[Fits]] = {}
    for fold in range(_FOLDS):
        # A regression that had seen the text would find its labels in all of its words alike.
        others = [each for number, each in enumerate(training) if number % _FOLDS != fold]
        fits.update(zip(range(fold, len(texts), _FOLDS), _fits(others, texts[fold::_FOLDS]), strict=True))
    parts = (_placed(text, fits[number]) for number, text in enumerate(texts))
    split = [LabelledReview(each.id, [one for _ in each.sentences for one in next(parts)]) for each in reviews]
    return Corpus(split[: len(corpus.training)], split[len(corpus.training) :])


def _ranges(text: str) -> list[Range]:
    return [(each.start, each.end) for each in split_sentences(text, "text")] or [(0, len(text))]


def _fits(examples: Sequence[LabelledSentence], texts: Sequence[_Text]) -> Iterator[list[Fits]]:
    """For each label of each text. A ridge regression from character n-grams to traits is asked of single sentences."""
    every = [*examples, *(text.labelled for text in texts)]
    binarizer = MultiLabelBinarizer()
    truth = binarizer.fit_transform([{each for label in one.labels for each in _traits(label)} for one in every])
    columns = {trait: column for column, trait in enumerate(binarizer.classes_)}
    if not columns:
        yield from ([] for _ in texts)
        return
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), sublinear_tf=True)
    ridge = Ridge(alpha=3, tol=0.01).fit(grams.fit_transform([each.text for each in examples]), truth[: len(examples)])
    predicted = ridge.predict(grams.transform([each for text in texts for each in text.sentences]))
    for text, own in zip(texts, np.split(predicted, np.cumsum([len(text.ranges) for text in texts])), strict=False):
        yield [own[:, [columns[each] for each in _traits(label)]].sum(axis=1) for label in text.labelled.labels]


def _traits(label: Label) -> list[str]:
    return [f"aspect {label.aspect}", label.polarity, *(f"part {part}" for part in label.aspect.split("#"))]


def _placed(text: _Text, fits: Sequence[Fits]) -> list[LabelledSentence]:
    """A label goes where its quoted words are, else where it fits best; given again, where it fits next best."""
    sentences = [LabelledSentence(each, []) for each in text.sentences]
    given: Counter[Label] = Counter()
    for label, fit in zip(text.labelled.labels, fits, strict=True):
        quoted = [*(label.evidence or ()), *(label.targets or ())]
        holding = [number for span in quoted for number, each in enumerate(text.ranges) if _within([span], each)]
        number = holding[0] if holding else np.argsort(-fit)[given[label] % len(fit)]
        given[label] += 1
        targets, evidence = (_within(spans, text.ranges[number]) for spans in (label.targets, label.evidence))
        sentences[number].labels.append(replace(label, targets=targets, evidence=evidence))
    return sentences


def _within(spans: Sequence[Range] | None, sentence: Range) -> tuple[Range, ...] | None:
    first, last = sentence
    return None if spans is None else tuple((a - first, b - first) for a, b in spans if first <= a and b <= last)
