"""A report and a comparison, for a person to read."""

from collections.abc import Iterator, Mapping, Sequence

from aspectstream.evaluation.comparison import Comparison, Difference
from aspectstream.evaluation.mistakes import Mistake, MistakeKind
from aspectstream.evaluation.report import Part, Report
from aspectstream.evaluation.table import TITLES, as_table, markdown_table, score_cell
from aspectstream.terminal import printable

_PAIR_COLUMNS = {"pair_f1": "Pair F1", "precision": "Precision", "recall": "Recall", "polarity_accuracy": "Polarity"}
_KIND_COLUMNS = {"recall": "Recall", "precision": "Precision", "polarity_accuracy": "Polarity"}
_DECIDER_COLUMNS = {"polarity_accuracy": "Polarity", "engine_accuracy": "Engine alone", "precision": "Precision"}
_KINDS: dict[MistakeKind, str] = {"polarity": "wrong polarity", "invented": "invented", "missed": "missed"}
_CONCLUSIONS = {
    "higher": "Better than the baseline",
    "lower": "Worse than the baseline",
    "same": "The same as the baseline",
    "unclear": "This file cannot tell the two apart",
}
_LONGEST_SENTENCE = 400


def report_view(report: Report, file_name: str) -> str:
    themes_repeat_aspects = report.themes.keys() == {aspect.lower() for aspect in report.aspects}
    sections = [
        printable(report.model),
        as_table({file_name: report}, with_intervals=True),
        "In brackets: the 95% interval."
        + (" Polarity is the accuracy with the aspect given." if report.aspects else ""),
        "" if themes_repeat_aspects else _parts("Theme", report.themes, _PAIR_COLUMNS),
        _parts("Aspect", report.aspects, _PAIR_COLUMNS),
        _parts("Target", report.kinds, _KIND_COLUMNS),
        _parts("Decided by", report.deciders, _DECIDER_COLUMNS),
        _mistakes("The worst mistakes", report.mistakes),
    ]
    return "\n\n".join(filter(None, sections))


def comparison_view(comparison: Comparison, model: str) -> str:
    scores = {title: comparison.scores[score] for score, title in TITLES.items() if score in comparison.scores}
    changed = {aspect: each for aspect, each in comparison.aspects.items() if each.difference}
    sections = [
        printable(f"{model} against the baseline {comparison.baseline}"),
        _differences("", scores),
        _differences("Pair F1 by aspect", changed),
        _mistakes("Mistakes that are gone", comparison.fixed),
        _mistakes("New mistakes", comparison.new),
        _conclusion(comparison),
    ]
    return "\n\n".join(filter(None, sections))


def _parts(heading: str, parts: Mapping[str, Part], columns: Mapping[str, str]) -> str:
    """Only the first score gets its interval, to keep the table within a terminal."""
    rows = [
        [name, str(part.labels), str(part.found), *(score_cell(part, each, not n) for n, each in enumerate(columns))]
        for name, part in parts.items()
    ]
    return markdown_table([[heading, "Labels", "Found", *columns.values()], *rows]) if rows else ""


def _differences(heading: str, differences: Mapping[str, Difference]) -> str:
    rows = [
        [name, f"{each.baseline:.1%}", f"{each.value:.1%}", _points(each), each.verdict]
        for name, each in differences.items()
    ]
    return markdown_table([[heading, "Baseline", "This", "Difference (95% interval)", ""], *rows]) if rows else ""


def _points(difference: Difference) -> str:
    interval = difference.interval and f" ({100 * difference.interval[0]:+.1f} to {100 * difference.interval[1]:+.1f})"
    return f"{100 * difference.difference:+.1f}{interval or ''}"


def _conclusion(comparison: Comparison) -> str:
    if not (pair_f1 := comparison.scores.get("pair_f1")):
        return ""
    return (
        f"{_CONCLUSIONS[pair_f1.verdict]}: pair F1 {_points(pair_f1)}. "
        f"Sentences with fewer mistakes: {comparison.better_sentences}; with more: {comparison.worse_sentences}."
    )


def _mistakes(heading: str, mistakes: Sequence[Mistake]) -> str:
    lines = (printable(line) for mistake in mistakes for line in _mistake_lines(mistake))
    return "\n".join([heading, *lines]) if mistakes else ""


def _mistake_lines(mistake: Mistake) -> Iterator[str]:
    cut = "..." if len(mistake.sentence) > _LONGEST_SENTENCE else ""
    yield ""
    yield f'  "{mistake.sentence[:_LONGEST_SENTENCE]}{cut}"'
    why = f" ({mistake.decided_by}, {mistake.confidence:.2f})" if mistake.decided_by else ""
    evidence = "".join(f' "{words}"' for words in mistake.evidence)
    yield f"    {_KINDS[mistake.kind] + ':':<16}{mistake.aspect} {mistake.polarity}{why}{evidence}"
    yield f"    {'labelled:':<16}{'; '.join(map(' '.join, mistake.labelled)) or 'no opinion'}"
