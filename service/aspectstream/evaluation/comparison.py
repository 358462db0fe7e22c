"""Whether a change helped: two analyzers on the same reviews."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from aspectstream.evaluation.measures import Measures
from aspectstream.evaluation.mistakes import Mistake, mistakes_in, worst
from aspectstream.evaluation.outcomes import Outcome, SentenceOutcome
from aspectstream.evaluation.ratios import Interval, Ratio, paired_intervals


class Difference(Struct, kw_only=True):
    value: float
    baseline: float
    difference: float
    interval: Interval | None
    verdict: Literal["higher", "lower", "same", "unclear"]
    """Higher or lower only where the interval leaves out zero."""


class Comparison(Struct, kw_only=True):
    baseline: str
    scores: dict[str, Difference]
    aspects: dict[str, Difference]
    """Of pair F1."""
    better_sentences: int
    worse_sentences: int
    fixed: list[Mistake]
    """The worst of the baseline's mistakes that are gone."""
    new: list[Mistake]


def compare(
    outcomes: Sequence[Outcome], baseline: Sequence[Outcome], baseline_name: str, most_mistakes: int
) -> Comparison:
    own, other = Measures(outcomes), Measures(baseline)
    sentences = list(zip(_sentences(outcomes), _sentences(baseline), strict=True)) if own.judged else []
    changes = [_errors(now) - _errors(before) for now, before in sentences]
    names = {pair.aspect.casefold(): pair.aspect for pair in own.gold_pairs}
    return Comparison(
        baseline=baseline_name,
        scores=_differences(own.overall(), other.overall(), len(outcomes)),
        aspects=_differences(_pair_f1_by_aspect(own, names), _pair_f1_by_aspect(other, names), len(outcomes)),
        better_sentences=sum(change < 0 for change in changes),
        worse_sentences=sum(change > 0 for change in changes),
        fixed=worst((each for now, before in sentences for each in _only_in(before, now)), most_mistakes),
        new=worst((each for now, before in sentences for each in _only_in(now, before)), most_mistakes),
    )


def _sentences(outcomes: Sequence[Outcome]) -> Iterator[SentenceOutcome]:
    return (sentence for outcome in outcomes for sentence in outcome.sentences)


def _errors(sentence: SentenceOutcome) -> int:
    gold = {(each.label.aspect, each.label.polarity) for each in sentence.judgements}
    return len(gold ^ {(each.aspect, each.polarity) for each in sentence.opinions})


def _only_in(sentence: SentenceOutcome, other: SentenceOutcome) -> Iterator[Mistake]:
    """A label that one misses and the other gives a wrong polarity is a mistake of both."""
    shared = {each.aspect.casefold() for each in mistakes_in(other)}
    return (each for each in mistakes_in(sentence) if each.aspect.casefold() not in shared)


def _pair_f1_by_aspect(measures: Measures, names: Mapping[str, str]) -> dict[str, Ratio]:
    """Under common `names`, since two models may write one aspect in different letter case."""
    parts = measures.by_name(lambda aspect: names.get(aspect.casefold(), aspect))
    return {name: part.ratios["pair_f1"] for name, part in parts.items() if part.labels}


def _differences(ratios: Mapping[str, Ratio], baseline: Mapping[str, Ratio], reviews: int) -> dict[str, Difference]:
    known = paired_intervals(ratios, baseline, reviews)
    return {
        name: _difference(value, before, known.get(name))
        for name, ratio in ratios.items()
        if (value := ratio.value) is not None and (before := baseline[name].value) is not None
    }


def _difference(value: float, baseline: float, interval: Interval | None) -> Difference:
    result = Difference(
        value=value, baseline=baseline, difference=value - baseline, interval=interval, verdict="unclear"
    )
    if interval == (0, 0):
        result.verdict = "same"
    elif interval and (interval[0] > 0 or interval[1] < 0):
        result.verdict = "higher" if interval[0] > 0 else "lower"
    return result
