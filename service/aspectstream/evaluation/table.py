"""Reports side by side, as a Markdown table that also reads well in a terminal."""

from collections.abc import Mapping

from aspectstream.evaluation.report import Report


def as_table(reports: Mapping[str, Report]) -> str:
    """A column for each report, in percent. Scores that none of them has are left out."""
    rows = [["", *reports], ["Sentences", *(str(report.sentences) for report in reports.values())]]
    for name, annotation in Report.__annotations__.items():
        scores = [getattr(report, name) for report in reports.values()]
        if hasattr(annotation, "__metadata__") and any(score is not None for score in scores):
            rows.append([annotation.__metadata__[0].title, *("" if each is None else f"{each:.1%}" for each in scores)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows)
