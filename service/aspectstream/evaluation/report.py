"""Scores of an analyzer on labelled reviews."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from aspectstream.analyzer import Analyzer
from aspectstream.evaluation.measures import Measures, PartRatios
from aspectstream.evaluation.mistakes import Mistake, all_mistakes, worst
from aspectstream.evaluation.outcomes import Outcome, outcomes_of
from aspectstream.evaluation.ratios import Interval, Ratio, intervals
from aspectstream.evaluation.scores import calibration_error
from aspectstream.files.labelled import LabelledReview


class Part(Struct, kw_only=True, omit_defaults=True):
    """Scores of some of the opinions. One that does not apply to the part is left out."""

    labels: int
    found: int
    intervals: dict[str, Interval]
    aspect_f1: float | None = None
    pair_f1: float | None = None
    precision: float | None = None
    recall: float | None = None
    polarity_accuracy: float | None = None
    engine_accuracy: float | None = None


class Report(Struct, kw_only=True):
    """Scores from 0 to 1. One is None when the corpus does not label what it measures."""

    model: str
    reviews: int
    sentences: int
    aspect_f1: float | None
    polarity_accuracy: float | None
    pair_f1: float | None
    precision: float | None
    recall: float | None
    complaint_f1: float | None
    named_recall: float | None
    implicit_recall: float | None
    target_f1: float | None
    verdict_accuracy: float | None
    verdict_f1: float | None
    calibration_error: float | None
    ontology_share: float | None
    intervals: dict[str, Interval]
    themes: dict[str, Part]
    aspects: dict[str, Part]
    kinds: dict[str, Part]
    deciders: dict[str, Part]
    unknown_aspects: list[str]
    mistakes: list[Mistake]


def evaluate(analyzer: Analyzer, reviews: Sequence[LabelledReview]) -> Report:
    """A label whose aspect the model does not know counts as missed."""
    return report_of(analyzer, outcomes_of(analyzer, reviews))


def report_of(analyzer: Analyzer, outcomes: Sequence[Outcome], most_mistakes: int = 0) -> Report:
    measures = Measures(outcomes)
    overall = measures.overall()
    groups = {
        "themes": measures.by_name(analyzer.ontology.theme),
        "aspects": measures.by_name(lambda aspect: aspect),
        "kinds": measures.by_kind(),
        "deciders": measures.by_decider(),
    }
    confidences = [opinion.confidence for _, opinion in measures.found]
    unknown = {pair.aspect for pair, judgement in measures.judged if judgement.polarity is None}
    right = [pair in measures.gold_pairs for pair, _ in measures.found]
    return Report(
        model=analyzer.model,
        reviews=len(outcomes),
        sentences=sum(len(outcome.sentences) for outcome in outcomes),
        **_values(overall),
        calibration_error=calibration_error(confidences, right) if measures.judged else None,
        intervals=intervals(overall, len(outcomes)),
        **{group: _parts(parts, len(outcomes)) for group, parts in groups.items()},
        unknown_aspects=sorted(unknown),
        mistakes=worst(all_mistakes(outcomes), most_mistakes),
    )


def _parts(parts: Mapping[str, PartRatios], reviews: int) -> Any:
    ratios = {(name, score): ratio for name, part in parts.items() for score, ratio in part.ratios.items()}
    known = intervals(ratios, reviews)
    return {
        name: Part(
            labels=part.labels,
            found=part.found,
            intervals={score: known[name, score] for score in part.ratios if (name, score) in known},
            **_values(part.ratios),
        )
        for name, part in parts.items()
    }


def _values(ratios: Mapping[str, Ratio]) -> dict[str, Any]:
    return {score: ratio.value for score, ratio in ratios.items()}
