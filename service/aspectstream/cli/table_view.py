"""Analyses for a person to read: each sentence that has opinions, and under it a line for each."""

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO

import click

from aspectstream.events import Analysis, Critical, Opinion, Review
from aspectstream.terminal import printable

_COLOURS = {"positive": "green", "negative": "red", "neutral": "yellow"}
_WITHOUT_OPINIONS = {
    "analyzed": "no opinions found",
    "empty": "empty",
    "deleted": "deleted",
    "unsupported_language": "not in English, so not analyzed",
}


class TableView:
    def __init__(self, stream: BinaryIO, with_ids: bool) -> None:
        self._stream = stream
        self._with_ids = with_ids
        self._has_colour = stream.isatty() and not os.environ.get("NO_COLOR")

    def write(self, review: Review, analysis: Analysis) -> None:
        lines = list(_sentences(analysis)) or [f"({_WITHOUT_OPINIONS[analysis.status]})"]
        if self._with_ids:
            heading = printable("  ".join(filter(None, [analysis.review_id, analysis.entity])))
            lines = [click.style(heading, bold=True), *(f"  {line}" for line in lines)]
        text = "".join(f"{line}\n" for line in lines)
        self._stream.write((text if self._has_colour else click.unstyle(text)).encode())


def _sentences(analysis: Analysis) -> Iterator[str]:
    findings: list[Opinion | Critical] = [*analysis.opinions, *analysis.critical]
    by_sentence = defaultdict(list)
    for finding in findings:
        sentence = finding.sentence
        by_sentence[sentence.field != "title", sentence.start, sentence.text].append(finding)
    for (_, _, text), found in sorted(by_sentence.items()):
        yield printable(text)
        yield from (f"  {_opinion(each) if isinstance(each, Opinion) else _critical(each)}" for each in found)


def _opinion(opinion: Opinion) -> str:
    polarity = click.style(f"{opinion.polarity:<8}", fg=_COLOURS[opinion.polarity])
    target = ", ".join(span.text for span in opinion.targets) or "(implied)"
    words = ": ".join(filter(None, [target, _evidence(opinion)]))
    return f"{polarity}  {opinion.confidence:.2f}  " + printable(f"{opinion.theme:<10} {opinion.aspect:<24} {words}")


def _critical(critical: Critical) -> str:
    return click.style("CRITICAL", fg="red", bold=True) + printable(
        f"{'':8}{critical.concept:<35} {_evidence(critical)}"
    )


def _evidence(finding: Opinion | Critical) -> str:
    return ", ".join(f'"{each.text}"' + (" (negated)" if each.negated else "") for each in finding.evidence)
