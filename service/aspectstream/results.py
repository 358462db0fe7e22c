"""Decisions about a sentence, turned into the public events: offsets into the text as sent, and stable ids."""

import hashlib
from collections.abc import Iterable

from aspectstream.events import AspectVerdict, Critical, Evidence, Opinion, Polarity, Review, SentenceSpan, Span
from aspectstream.hybrid import Decision
from aspectstream.ontology import Cue
from aspectstream.text.sentence import Sentence


def digest(*parts: object, length: int) -> str:
    # ascii() keeps the parts apart, and reads the same under every version of Unicode.
    return hashlib.blake2b(ascii(parts).encode(), digest_size=length // 2).hexdigest()


class Quoter:
    """Quotes one sentence of a review."""

    def __init__(self, review: Review, sentence: Sentence) -> None:
        self._sentence = sentence
        self._field: str = getattr(review, sentence.field)
        self._whole = SentenceSpan(
            sentence.field, self._field[sentence.start : sentence.end], sentence.start, sentence.end
        )

    def opinion(self, decision: Decision, theme: str, confidence: float, review_id: str, revision: str) -> Opinion:
        stance, place = decision.stance, (self._whole.field, self._whole.start)
        evidence = [self._cue(cue) for cue in decision.cues]
        return Opinion(
            id=digest(review_id, revision, *place, decision.aspect, decision.polarity, length=16),
            aspect=decision.aspect,
            theme=theme,
            polarity=decision.polarity,
            confidence=round(confidence, 3),
            implicit=not stance.targets,
            decided_by=decision.decided_by,
            sentence=self._whole,
            targets=[Span(*self._quote(*each)) for each in stance.targets],
            evidence=evidence or [Evidence(*self._quote(*each)) for each in stance.evidence],
        )

    def critical(self, cues: Iterable[Cue]) -> list[Critical]:
        by_concept: dict[str, list[Evidence]] = {}
        for cue in cues:
            by_concept.setdefault(cue.concept, []).append(self._cue(cue))
        return [Critical(concept, self._whole, evidence) for concept, evidence in by_concept.items()]

    def _cue(self, cue: Cue) -> Evidence:
        return Evidence(*self._quote(cue.start, cue.end), cue.concept, cue.negated)

    def _quote(self, start: int, end: int) -> tuple[str, int, int]:
        start, end = self._sentence.locate(start, end)
        return self._field[start:end], start, end


def verdicts(opinions: Iterable[Opinion]) -> list[AspectVerdict]:
    """What the whole review says of each aspect: positive with negative is mixed, and neutral yields to either."""
    found: dict[str, set[Polarity]] = {}
    for opinion in opinions:
        found.setdefault(opinion.aspect, set()).add(opinion.polarity)
    sides = {aspect: polarities - {"neutral"} or polarities for aspect, polarities in found.items()}
    return [AspectVerdict(aspect, "mixed" if len(side) > 1 else side.pop()) for aspect, side in sides.items()]
