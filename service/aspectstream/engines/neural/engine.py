"""The neural engine: one pass of a small encoder over each sentence, which stops at the first layer that is sure."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path

import msgspec

from aspectstream.engines.engine import Proposal
from aspectstream.engines.neural.encoder import Encoder
from aspectstream.engines.neural.outputs import Layout
from aspectstream.engines.neural.proposals import NeuralProposal, Scored, Thresholds, detect, moods
from aspectstream.text.boundaries import EMOJI
from aspectstream.text.sentence import Sentence

THRESHOLDS = "thresholds.json"

# Small, so that even one review is shared between threads, and is answered sooner.
_SENTENCES_FOR_A_THREAD = 2
# The vocabulary has no emoji, and a word that touched one would be unknown with it.
_EMOJI = re.compile(f"[{EMOJI}]")


class NeuralEngine:
    def __init__(self, folder: Path, aspects: Sequence[str]) -> None:
        self.thresholds = msgspec.json.decode((folder / THRESHOLDS).read_bytes(), type=Thresholds)
        self._encoder = Encoder(folder)
        self._aspects = aspects
        self._layout = Layout(len(aspects))

    def propose(self, reviews: Sequence[Sequence[Sentence]]) -> list[list[Sequence[Proposal]]]:
        return [
            [self._proposals(scored, mood, detect(scored, self._layout, self.thresholds)) for scored, mood in review]
            for review in self._read(reviews)
        ]

    def judge(
        self, reviews: Sequence[Sequence[Sentence]], aspects: Sequence[Sequence[Sequence[str]]]
    ) -> list[list[Sequence[Proposal]]]:
        def judged(read: tuple[Scored, float], given: Sequence[str]) -> Sequence[Proposal]:
            if not given:
                return []
            scored, mood = read
            # An early stage can be sure that an aspect is absent, and have no view of its polarity.
            return self._proposals(self._score([scored.text], ())[0], mood, [*map(self._aspects.index, given)])

        return [list(map(judged, review, given)) for review, given in zip(self._read(reviews), aspects, strict=True)]

    def _read(self, reviews: Sequence[Sequence[Sentence]]) -> Iterator[Iterator[tuple[Scored, float]]]:
        """Each review's sentences, with the mood around them."""
        texts = [sentence.text for review in reviews for sentence in review]
        scored = iter(self._score(texts, self.thresholds.most_doubt))
        for review in reviews:
            own = list(islice(scored, len(review)))
            yield zip(own, moods(own, self._layout), strict=True)

    def _proposals(self, scored: Scored, mood: float, aspects: Sequence[int]) -> Sequence[Proposal]:
        return [
            NeuralProposal(self._aspects[each], each, scored, mood, self._layout, self.thresholds) for each in aspects
        ]

    def _score(self, texts: Sequence[str], most_doubt: Sequence[float]) -> list[Scored]:
        def score(share: Sequence[str]) -> list[Scored]:
            encodings = [self._encoder.tokenizer.encode(_EMOJI.sub(" ", text)) for text in share]
            answers = (self._encoder.answers([encoding.ids], most_doubt)[-1] for encoding in encodings)
            return [
                Scored(text, encoding, answer.scores[0].tolist(), answer.marks[0])
                for text, encoding, answer in zip(share, encodings, answers, strict=True)
            ]

        step = max(_SENTENCES_FOR_A_THREAD, len(texts) // 16)
        if len(texts) < 2 * step or (pool := _pool()) is None:
            return score(texts)
        shares = pool.map(score, (texts[start : start + step] for start in range(0, len(texts), step)))
        return [each for share in shares for each in share]


@cache
def _pool() -> ThreadPoolExecutor | None:
    # Unlike the standard library's count, this one heeds a container's CPU limit.
    from joblib import cpu_count

    return ThreadPoolExecutor(cores, "encoder") if (cores := cpu_count()) > 1 else None
