"""Scores as Markdown tables that also read well in a terminal."""

import re
from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from aspectstream.evaluation.report import Part, Report
from aspectstream.terminal import printable

TITLES = {
    "aspect_f1": "Aspect F1",
    "polarity_accuracy": "Polarity accuracy, aspect given",
    "pair_f1": "Pair F1",
    "precision": "Pair precision",
    "recall": "Pair recall",
    "complaint_f1": "Complaint F1",
    "named_recall": "Recall of named opinions",
    "implicit_recall": "Recall of implicit opinions",
    "target_f1": "Target span F1",
    "verdict_accuracy": "Whole-review verdict accuracy",
    "verdict_f1": "Whole-review verdict F1",
    "calibration_error": "Expected calibration error",
    "ontology_share": "Share of opinions that the ontology decides",
}

_MARKUP = re.compile(r"[\\|<`\[]")


def as_table(reports: Mapping[str, Report], with_intervals: bool = False) -> str:
    """A column for each report, in percent. Scores that none of them has are left out."""
    rows = [["", *reports], ["Sentences", *(str(report.sentences) for report in reports.values())]]
    for score, title in TITLES.items():
        if any(cells := [score_cell(report, score, with_intervals) for report in reports.values()]):
            rows.append([title, *cells])
    return markdown_table(rows)


def score_cell(scores: Report | Part, score: str, with_interval: bool = False) -> str:
    if (value := getattr(scores, score)) is None:
        return ""
    interval = scores.intervals.get(score) if with_interval else None
    return f"{value:.1%}" + (f" ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})" if interval else "")


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    lines = [[as_markdown(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    padded = (
        [cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)] for line in lines
    )
    return "\n".join(f"| {' | '.join(cells)} |" for cells in padded)


def as_markdown(name: str) -> str:
    """A name from a user's file stays text, in a terminal and on a page."""
    return _MARKUP.sub(r"\\\g<0>", printable(name))
