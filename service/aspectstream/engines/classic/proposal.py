"""The SVM's view of one aspect in one sentence. Spans are found only when they are asked for."""

from collections.abc import Sequence

from aspectstream.engines.classic.evidence import find_evidence
from aspectstream.engines.classic.focus import aspect_selector, focus
from aspectstream.engines.classic.linear import softmax
from aspectstream.engines.classic.model import ClassicModel
from aspectstream.engines.classic.passage import Passage
from aspectstream.engines.classic.polarity import polarity_features
from aspectstream.engines.classic.targets import candidate_targets
from aspectstream.engines.engine import Stance
from aspectstream.events import POLARITIES, Polarity
from aspectstream.text.sentence import Range


class Judgement:
    """Of a whole sentence, or of the clause that starts at `offset` in it."""

    def __init__(self, model: ClassicModel, passage: Passage, aspect: str, offset: int = 0) -> None:
        self._model, self._passage, self._aspect, self._offset = model, passage, aspect, offset
        self.selector = aspect_selector(model.aspects, aspect)
        self._focus = focus(passage, aspect, model.detector, model.aspects)
        scores = model.polarity(polarity_features(passage, aspect, self._focus))
        self.probabilities: dict[Polarity, float] = dict(zip(POLARITIES, softmax(scores).tolist(), strict=True))

    def stance(self, polarity: Polarity) -> Stance:
        model, passage = self._model, self._passage
        candidates = candidate_targets(passage, self._aspect, self._focus, model.cooccurrence, self.selector)
        targets = [span for span, features in candidates if model.targets(features)[0] > 0]
        evidence = find_evidence(passage, self._aspect, self._focus, model.polarity, polarity, targets)
        return Stance(self.probabilities[polarity], self._in_sentence(targets), self._in_sentence(evidence))

    def _in_sentence(self, spans: list[Range]) -> list[Range]:
        return [(start + self._offset, end + self._offset) for start, end in spans]


class ClassicProposal:
    def __init__(self, aspect: str, presence: float, whole: Judgement, sides: dict[Polarity, Judgement]) -> None:
        self.aspect = aspect
        self.presence = presence
        ranked = sorted(POLARITIES, key=lambda polarity: -whole.probabilities[polarity])
        self.polarities: Sequence[Polarity] = [each for each in ranked if each in sides] or ranked[:1]
        self._whole = whole
        self._sides = sides
        self._stances: dict[Polarity, Stance] = {}

    def stance(self, polarity: Polarity) -> Stance:
        if polarity not in self._stances:
            self._stances[polarity] = self._sides.get(polarity, self._whole).stance(polarity)
        return self._stances[polarity]
