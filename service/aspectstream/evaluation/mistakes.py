"""The mistakes that a model made, each with its sentence."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from aspectstream.evaluation.outcomes import Outcome, SentenceOutcome
from aspectstream.events import Decider, Polarity
from aspectstream.wording import evidence_words

MistakeKind = Literal["polarity", "invented", "missed"]
KINDS: tuple[MistakeKind, ...] = ("polarity", "invented", "missed")


class Mistake(Struct, kw_only=True):
    kind: MistakeKind
    sentence: str
    aspect: str
    polarity: Polarity
    """What the model said, or what it missed."""
    labelled: list[tuple[str, Polarity]]
    """All of the sentence's labels."""
    confidence: float
    """The opinion's; for a missed one, how sure the engine was that the sentence is not about the aspect."""
    decided_by: Decider | None = None
    evidence: list[str] = []


def all_mistakes(outcomes: Sequence[Outcome]) -> list[Mistake]:
    if not any(sentence.judgements for outcome in outcomes for sentence in outcome.sentences):
        return []
    return [mistake for outcome in outcomes for sentence in outcome.sentences for mistake in mistakes_in(sentence)]


def worst(mistakes: Iterable[Mistake], most: int) -> list[Mistake]:
    """Up to `most` of each kind, the surest first. Opposite polarities and missed complaints go before the rest."""
    ranked = sorted(mistakes, key=lambda each: (not _is_grave(each), -each.confidence))
    return [mistake for kind in KINDS for mistake in [each for each in ranked if each.kind == kind][:most]]


def mistakes_in(sentence: SentenceOutcome) -> Iterator[Mistake]:
    """A wrong polarity counts once, not also as a missed opinion."""
    gold = {(each.label.aspect, each.label.polarity): each for each in sentence.judgements}
    found = {(each.aspect, each.polarity): each for each in sentence.opinions}
    wrong = [opinion for pair, opinion in found.items() if pair not in gold]
    for opinion in wrong:
        yield Mistake(
            kind="polarity" if any(aspect == opinion.aspect for aspect, _ in gold) else "invented",
            sentence=sentence.text,
            aspect=opinion.aspect,
            polarity=opinion.polarity,
            labelled=list(gold),
            confidence=opinion.confidence,
            decided_by=opinion.decided_by,
            evidence=list(map(evidence_words, opinion.evidence)),
        )
    for (aspect, polarity), judgement in gold.items():
        if (aspect, polarity) not in found and all(opinion.aspect != aspect for opinion in wrong):
            yield Mistake(
                kind="missed",
                sentence=sentence.text,
                aspect=aspect,
                polarity=polarity,
                labelled=list(gold),
                confidence=round(1 - float(judgement.presence), 4),
            )


def _is_grave(mistake: Mistake) -> bool:
    if mistake.kind == "polarity":
        return mistake.polarity != "neutral" and (mistake.aspect, "neutral") not in mistake.labelled
    return mistake.kind == "missed" and mistake.polarity == "negative"
