"""What an analyzer says of labelled reviews, set beside their labels."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from aspectstream.analyzer import Analyzer
from aspectstream.evaluation.matching import names_themes
from aspectstream.events import Analysis, Decider, Opinion, Polarity
from aspectstream.files.labelled import Label, LabelledReview
from aspectstream.hybrid import decide
from aspectstream.results import verdicts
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
    names = analyzer.themes if names_themes(reviews, analyzer) else {aspect: aspect for aspect in analyzer.themes}
    return [_outcome(analyzer, names, *each) for each in zip(reviews, analyzer.analyze_many(texts), strict=True)]


def _outcome(analyzer: Analyzer, names: Mapping[str, str], review: LabelledReview, analysis: Analysis) -> Outcome:
    """`names` says what the labels call each of the model's aspects."""
    judged = _judged(analyzer, names, review)
    offsets = [0, *accumulate(len(sentence.text) + len(_BETWEEN_SENTENCES) for sentence in review.sentences)]
    sentences = [
        SentenceOutcome(sentence.text, offset, judgements, [])
        for sentence, offset, judgements in zip(review.sentences, offsets, judged, strict=False)
    ]
    opinions = [replace(each, aspect=names[each.aspect]) for each in analysis.opinions]
    for opinion in opinions:
        sentences[bisect_right(offsets, opinion.sentence.start) - 1].opinions.append(opinion)
    return Outcome(review, sentences, {each.aspect: each.polarity for each in verdicts(opinions)})


def _judged(analyzer: Analyzer, names: Mapping[str, str], review: LabelledReview) -> Iterator[list[Judgement]]:
    sentences = [clean_sentence(sentence.text) for sentence in review.sentences]
    known = [
        [aspect for label in one.labels for aspect, name in names.items() if name == label.aspect]
        for one in review.sentences
    ]
    judged = analyzer.engine.judge([sentences], [known])[0]
    for labelled, sentence, proposals in zip(review.sentences, sentences, judged, strict=True):
        reading = analyzer.read(sentence)
        answers = {}
        # Of a theme's aspects, the likeliest comes last and stays.
        for proposal in sorted(proposals, key=lambda each: each.presence):
            decision = decide(proposal, reading.verdict(proposal.aspect), analyzer.policy)[0]
            answer = decision.polarity, decision.decided_by, proposal.polarities[0], proposal.presence
            answers[names[proposal.aspect]] = answer
        yield [Judgement(label, *answers.get(label.aspect, ())) for label in labelled.labels]
