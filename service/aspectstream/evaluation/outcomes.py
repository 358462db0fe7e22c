"""What an analyzer says of labelled reviews, set beside their labels."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from aspectstream.analyzer import Analyzer
from aspectstream.events import Analysis, Decider, Opinion, Polarity
from aspectstream.files.labelled import Label, LabelledReview
from aspectstream.hybrid import decide
from aspectstream.text.sentences import clean_sentence

_BETWEEN_SENTENCES = "\n\n"


class Judgement(NamedTuple):
    """The likeliest decision when a label's aspect is given, but not its target. An unknown aspect gets none."""

    label: Label
    polarity: Polarity | None = None
    decided_by: Decider | None = None
    engine_polarity: Polarity | None = None
    presence: float = 0.0


class SentenceOutcome(NamedTuple):
    text: str
    offset: int
    """Where the sentence starts in the text that the opinions' offsets count in."""
    judgements: list[Judgement]
    opinions: list[Opinion]


class Outcome(NamedTuple):
    review: LabelledReview
    sentences: list[SentenceOutcome]
    verdicts: dict[str, str]


def outcomes_of(analyzer: Analyzer, reviews: Sequence[LabelledReview]) -> list[Outcome]:
    """Each review is analyzed whole, as a user's would be, and its opinions go to the sentence in which they start."""
    texts = (_BETWEEN_SENTENCES.join(sentence.text for sentence in review.sentences) for review in reviews)
    return [_outcome(analyzer, *each) for each in zip(reviews, analyzer.analyze_many(texts), strict=True)]


def _outcome(analyzer: Analyzer, review: LabelledReview, analysis: Analysis) -> Outcome:
    offsets = [0, *accumulate(len(sentence.text) + len(_BETWEEN_SENTENCES) for sentence in review.sentences)]
    sentences = [
        SentenceOutcome(sentence.text, offset, judgements, [])
        for sentence, offset, judgements in zip(review.sentences, offsets, _judged(analyzer, review), strict=False)
    ]
    for opinion in analysis.opinions:
        sentences[bisect_right(offsets, opinion.sentence.start) - 1].opinions.append(opinion)
    return Outcome(review, sentences, {each.aspect: each.polarity for each in analysis.aspects})


def _judged(analyzer: Analyzer, review: LabelledReview) -> Iterator[list[Judgement]]:
    sentences = [clean_sentence(sentence.text) for sentence in review.sentences]
    known = [[each.aspect for each in one.labels if each.aspect in analyzer.themes] for one in review.sentences]
    judged = analyzer.engine.judge([sentences], [known])[0]
    for labelled, sentence, proposals in zip(review.sentences, sentences, judged, strict=True):
        reading = analyzer.read(sentence)
        answers = {}
        for proposal in proposals:
            decision = decide(proposal, reading.verdict(proposal.aspect), analyzer.policy)[0]
            answers[proposal.aspect] = decision.polarity, decision.decided_by, proposal.polarities[0], proposal.presence
        yield [Judgement(label, *answers.get(label.aspect, ())) for label in labelled.labels]
