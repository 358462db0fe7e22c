"""The neural engine: one pass of a small encoder over each sentence, which stops at the first layer that is sure."""

from collections import defaultdict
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
from aspectstream.engines.neural.tokens import SentenceTokenizer
from aspectstream.text.sentence import Sentence

THRESHOLDS = "thresholds.json"

# More would not fit a core's cache.
_TOKENS_AT_ONCE = 256
# Handing work to a thread costs about as much as a call, so each gets several: few enough to share out one review.
_CALLS_FOR_A_THREAD = 2
_MOST_SHARES = 16


class NeuralEngine:
    def __init__(self, folder: Path, aspects: Sequence[str]) -> None:
        self.thresholds = msgspec.json.decode((folder / THRESHOLDS).read_bytes(), type=Thresholds)
        self._encoder = Encoder(folder)
        self._tokenizer = SentenceTokenizer(self._encoder.tokenizer)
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
        tokens = [self._tokenizer.tokenize(text) for text in texts]
        scored: dict[int, Scored] = {}

        def score(calls: Sequence[list[int]]) -> None:
            for places in calls:
                answers = self._encoder.sure_answers([tokens[place].ids for place in places], most_doubt)
                for place, (scores, marks) in zip(places, answers, strict=True):
                    scored[place] = Scored(texts[place], tokens[place], scores, marks)

        calls = self._calls([len(each.ids) for each in tokens])
        shares = min(_MOST_SHARES, len(calls) // _CALLS_FOR_A_THREAD)
        if shares > 1 and (pool := _pool()):
            list(pool.map(score, (calls[share::shares] for share in range(shares))))
        else:
            score(calls)
        return [scored[place] for place in range(len(texts))]

    def _calls(self, lengths: Sequence[int]) -> list[list[int]]:
        """The places of the sentences that go through the encoder together. A call costs as much as a dozen tokens."""
        by_length = defaultdict(list)
        for place, length in enumerate(lengths):
            by_length[length].append(place)
        calls = []
        for length, places in by_length.items():
            size = max(1, _TOKENS_AT_ONCE // length) if self._encoder.keeps_sentences_apart else 1
            calls += [places[start : start + size] for start in range(0, len(places), size)]
        return calls


@cache
def _pool() -> ThreadPoolExecutor | None:
    # Unlike the standard library's count, this one heeds a container's CPU limit.
    from joblib import cpu_count

    return ThreadPoolExecutor(cores, "encoder") if (cores := cpu_count()) > 1 else None
