"""Scores of an analyzer on labelled reviews."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct

from aspectstream.analyzer import Analyzer
from aspectstream.evaluation.scores import calibration_error, f1, share
from aspectstream.events import Analysis, Opinion
from aspectstream.files.labelled import Label, LabelledReview
from aspectstream.hybrid import Decision, decide
from aspectstream.text.sentences import clean_sentence

_BETWEEN_SENTENCES = "\n\n"

Place = tuple[int, int]
"""A review's number, and the offset of one of its labelled sentences."""


class Report(Struct, kw_only=True):
    """Scores from 0 to 1. One is None when the corpus does not label what it measures."""

    model: str
    sentences: int
    aspect_f1: Annotated[float | None, Meta(title="Aspect F1")]
    polarity_accuracy: Annotated[float | None, Meta(title="Polarity accuracy, aspect given")]
    pair_f1: Annotated[float | None, Meta(title="Pair F1")]
    complaint_f1: Annotated[float | None, Meta(title="Complaint F1")]
    named_recall: Annotated[float | None, Meta(title="Recall of named opinions")]
    implicit_recall: Annotated[float | None, Meta(title="Recall of implicit opinions")]
    target_f1: Annotated[float | None, Meta(title="Target span F1")]
    verdict_accuracy: Annotated[float | None, Meta(title="Whole-review verdict accuracy")]
    verdict_f1: Annotated[float | None, Meta(title="Whole-review verdict F1")]
    calibration_error: Annotated[float | None, Meta(title="Expected calibration error")]
    ontology_share: Annotated[float | None, Meta(title="Share of opinions that the ontology decides")]


def evaluate(analyzer: Analyzer, reviews: Sequence[LabelledReview]) -> Report:
    """Each review is analyzed whole, as a user's would be, and its opinions are set beside their sentence's labels."""
    texts = (_BETWEEN_SENTENCES.join(sentence.text for sentence in review.sentences) for review in reviews)
    analyses = list(analyzer.analyze_many(texts))
    found, gold = list(_placed_opinions(reviews, analyses)), list(_placed_labels(reviews))
    found_pairs = {(place, each.aspect, each.polarity) for place, each in found}
    gold_pairs = {(place, each.aspect, each.polarity) for place, each in gold}
    recalled = [(label.targets, (place, label.aspect, label.polarity) in found_pairs) for place, label in gold]
    right = [(place, each.aspect, each.polarity) in gold_pairs for place, each in found]
    verdict_accuracy, verdict_f1 = _verdict_scores(reviews, analyses)
    return Report(
        model=analyzer.model,
        sentences=sum(len(review.sentences) for review in reviews),
        aspect_f1=f1({pair[:2] for pair in found_pairs}, {pair[:2] for pair in gold_pairs}),
        polarity_accuracy=share([each.polarity == label.polarity for label, each in _judged(analyzer, reviews)]),
        pair_f1=f1(found_pairs, gold_pairs),
        complaint_f1=f1(*({pair for pair in pairs if pair[2] == "negative"} for pairs in (found_pairs, gold_pairs))),
        named_recall=share([hit for targets, hit in recalled if targets]),
        implicit_recall=share([hit for targets, hit in recalled if targets == ()]),
        target_f1=f1(
            {(review, span.start, span.end) for (review, _), each in found for span in each.targets},
            {(review, at + start, at + end) for (review, at), each in gold for start, end in each.targets or ()},
        ),
        verdict_accuracy=verdict_accuracy,
        verdict_f1=verdict_f1,
        calibration_error=calibration_error([each.confidence for _, each in found], right) if gold else None,
        ontology_share=share([each.decided_by != "classifier" for _, each in found]),
    )


def _offsets(review: LabelledReview) -> list[int]:
    return [0, *accumulate(len(sentence.text) + len(_BETWEEN_SENTENCES) for sentence in review.sentences[:-1])]


def _placed_labels(reviews: Sequence[LabelledReview]) -> Iterator[tuple[Place, Label]]:
    for number, review in enumerate(reviews):
        for offset, sentence in zip(_offsets(review), review.sentences, strict=False):
            yield from (((number, offset), label) for label in sentence.labels)


def _placed_opinions(
    reviews: Sequence[LabelledReview], analyses: Sequence[Analysis]
) -> Iterator[tuple[Place, Opinion]]:
    for number, (review, analysis) in enumerate(zip(reviews, analyses, strict=True)):
        offsets = _offsets(review)
        for opinion in analysis.opinions:
            yield (number, offsets[bisect_right(offsets, opinion.sentence.start) - 1]), opinion


def _judged(analyzer: Analyzer, reviews: Sequence[LabelledReview]) -> Iterator[tuple[Label, Decision]]:
    """Each label beside the likeliest decision on its aspect. The analyzer is told the aspect, not the target."""
    for review in reviews:
        sentences = [clean_sentence(sentence.text) for sentence in review.sentences]
        aspects = [[label.aspect for label in sentence.labels] for sentence in review.sentences]
        judged = analyzer.engine.judge([sentences], [aspects])[0]
        for labelled, sentence, proposals in zip(review.sentences, sentences, judged, strict=True):
            reading = analyzer.read(sentence)
            for label, proposal in zip(labelled.labels, proposals, strict=True):
                yield label, decide(proposal, reading.verdict(label.aspect), analyzer.policy)[0]


def _verdict_scores(reviews: Sequence[LabelledReview], analyses: Sequence[Analysis]) -> tuple[float | None, ...]:
    """Accuracy on the aspects that both name, and F1 over (aspect, verdict) with nothing given."""
    gold = {(number, aspect): each for number, review in enumerate(reviews) for aspect, each in review.verdicts.items()}
    found = {(number, each.aspect): each.polarity for number, one in enumerate(analyses) for each in one.aspects}
    return share([found[key] == gold[key] for key in gold if key in found]), f1(found.items(), gold.items())
