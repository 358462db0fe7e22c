"""The unlabelled sentences that the teacher labels for the student."""

import logging
import random
from collections.abc import Iterator, Sequence, Set
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax

from aspectstream.engines.neural.encoder import Encoder, Floats
from aspectstream.engines.neural.outputs import SPAN_KINDS, Layout
from aspectstream.events import POLARITIES, Review
from aspectstream.files.labelled import fingerprint
from aspectstream.results import digest
from aspectstream.text.language import is_foreign
from aspectstream.text.sentences import split_sentences
from aspectstream.training.neural.examples import Example

log = logging.getLogger(__name__)

_SHARD = 2000
_TOKENS_AT_ONCE = 256
_LOW_RATING_WEIGHT = 4
_LEAST_FOR_SPANS = 0.3


def choose_sentences(reviews: Sequence[Review], known: Set[str], most: int, rng: random.Random) -> list[str]:
    """A weighted draw of new English sentences. Most reviews praise, so those rated below the mean count more."""
    ratings = [review.rating for review in reviews if review.rating is not None]
    mean = sum(ratings) / max(len(ratings), 1)
    drawn: dict[str, tuple[float, str]] = {}
    for review in reviews:
        if review.text and not is_foreign(review.text):
            weight = _LOW_RATING_WEIGHT if review.rating is None or review.rating < mean - 0.5 else 1
            for sentence in split_sentences(review.text, "text"):
                # A long sentence costs more and teaches no more.
                luck = rng.expovariate(weight) * max(1, len(sentence.text) / 100) ** 2
                drawn.setdefault(fingerprint(sentence.text), (luck, sentence.text))
    return [text for _, text in sorted(each for key, each in drawn.items() if key not in known)[:most]]


def label(teacher: Encoder, texts: Sequence[str], layout: Layout, cache: Path) -> Iterator[Example]:
    """The teacher's probabilities for each text. Each shard is kept in `cache`, so a stopped run goes on from there."""
    for start in range(0, len(texts), _SHARD):
        shard = texts[start : start + _SHARD]
        ordered = sorted(zip(shard, teacher.tokenizer.encode_batch(shard), strict=True), key=lambda each: len(each[1]))
        path = cache / f"labels-{digest(*shard, length=12)}.npz"
        if not path.exists():
            _save_answers(teacher, [encoding.ids for _, encoding in ordered], path)
            log.info("the teacher has labelled %d of %d sentences", start + len(shard), len(texts))
        with np.load(path) as saved:
            scores, marks = saved["scores"], saved["marks"].astype(np.float32)
        of_sentences = np.split(marks, np.cumsum([len(encoding) for _, encoding in ordered])[:-1])
        for (text, encoding), own_scores, own_marks in zip(ordered, scores, of_sentences, strict=True):
            yield _example(text, encoding.offsets, own_scores, own_marks, layout)


def _save_answers(teacher: Encoder, sentences: list[list[int]], path: Path) -> None:
    scores, marks = [], []
    for length, group in groupby(sentences, key=len):
        equal, size = list(group), max(1, _TOKENS_AT_ONCE // length)
        for start in range(0, len(equal), size):
            answer = teacher.answers(equal[start : start + size])[-1]
            scores.append(answer.scores)
            marks += list(answer.marks)
    partial = path.with_suffix(".partial.npz")
    np.savez(partial, scores=np.concatenate(scores), marks=np.concatenate(marks).astype(np.float16))
    partial.replace(path)


def _example(text: str, offsets: list[tuple[int, int]], scores: Floats, marks: Floats, layout: Layout) -> Example:
    pair_scores = scores[layout.pairs].reshape(-1, len(POLARITIES))
    pairs = expit(pair_scores)
    token_of_character = np.zeros(len(text), int)
    for token, (start, end) in enumerate(offsets):
        token_of_character[start:end] = token
    likely = np.argwhere(pairs > _LEAST_FOR_SPANS).tolist()
    keys = [(kind, aspect, polarity) for kind in SPAN_KINDS for aspect, polarity in likely]
    spans = {key: expit(marks[:, layout.mark_columns(*key)].sum(axis=1))[token_of_character] for key in keys}
    gate, presence = softmax(scores[layout.gate]), expit(scores[layout.presence])
    return Example(text, gate, presence, pairs, softmax(pair_scores, axis=1), spans)
