"""Analyses for a person to read: each sentence that has opinions, and under it a line for each."""

import os
from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO

import click

from aspectstream.events import Analysis, Critical, Opinion, Review
from aspectstream.terminal import printable
from aspectstream.text.cleaning import readable
from aspectstream.wording import evidence_words

_THEME_WIDTH, _ASPECT_WIDTH = 10, 24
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
    themes = max([_THEME_WIDTH, *(len(each.theme) for each in analysis.opinions)])
    aspects = max([_ASPECT_WIDTH, *(len(each.aspect) for each in analysis.opinions)])
    by_sentence = defaultdict(list)
    for finding in findings:
        sentence = finding.sentence
        by_sentence[sentence.field != "title", sentence.start, sentence.text].append(finding)
    for (_, _, text), found in sorted(by_sentence.items()):
        yield printable(readable(text))
        for each in found:
            line = _opinion(each, themes, aspects) if isinstance(each, Opinion) else _critical(each, themes + aspects)
            yield f"  {line}"


def _opinion(opinion: Opinion, theme_width: int, aspect_width: int) -> str:
    polarity = click.style(f"{opinion.polarity:<8}", fg=_COLOURS[opinion.polarity])
    target = ", ".join(dict.fromkeys(span.text for span in opinion.targets)) or "(implied)"
    words = ": ".join(filter(None, [target, _evidence(opinion)]))
    names = f"{opinion.theme:<{theme_width}} {opinion.aspect:<{aspect_width}}"
    return f"{polarity}  {opinion.confidence:.2f}  " + printable(f"{names} {readable(words)}")


def _critical(critical: Critical, width: int) -> str:
    return click.style("CRITICAL", fg="red", bold=True) + printable(
        f"{'':8}{critical.concept:<{width + 1}} {readable(_evidence(critical))}"
    )


def _evidence(finding: Opinion | Critical) -> str:
    return ", ".join(evidence_words(each, '"') for each in finding.evidence)
