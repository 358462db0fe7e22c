"""Precision and recall of critical concepts, on model-labelled sentences.

A case points to a real sentence of the unlabelled reviews or, for what those lack, holds a model-written one. Real ones
were `searched` for by words such as "sick", or are all that was `raised` in a run of reviews.
The cases only report: write no ontology entry from them. Only the real laptop ones have been used, see docs/domains.md.
"""

import csv
import gzip
import json
from collections.abc import Iterator
from pathlib import Path

import click

from aspectstream.ontology import Ontology, bundled_files
from aspectstream.text.sentences import split_sentences
from benchmarks.analyzed_reviews import CORPORA

Case = dict[str, str]

RUNS = {"hotels": slice(16_000, 19_000), "laptops": slice(5_500, None)}
"""The reviews in which every sentence that was raised has been labelled."""


class Domain:
    def __init__(self, name: str) -> None:
        self.name = name
        self.ontology = Ontology.load(bundled_files(name))
        with gzip.open(CORPORA / "unlabelled" / f"{name}.jsonl.gz") as file:
            self.reviews: list[str] = [json.loads(line)["text"] for line in file]
        with Path(__file__).with_name("critical_cases.tsv").open(encoding="utf-8") as file:
            self.cases = [case for case in csv.DictReader(file, delimiter="\t") if case["domain"] == name]

    def raised_in(self, text: str) -> Iterator[int]:
        """Where each sentence with a critical concept starts."""
        return (each.start for each in split_sentences(text, "text") if self.ontology.read(each.text).critical)

    def is_raised(self, case: Case) -> bool:
        text = case["text"] or self.reviews[int(case["row"])][int(case["start"]) : int(case["end"])]
        return bool(list(self.raised_in(text)))

    def sample_row(self, title: str, *samples: str) -> str:
        cases = [case for case in self.cases if case["sample"] in samples]
        critical = sum(case["critical"] == "yes" for case in cases)
        raised = [case["critical"] == "yes" for case in cases if self.is_raised(case)]
        scores = f"{sum(raised) / len(raised):.2f} | {sum(raised) / critical:.2f}"
        return f"| {self.name} | {title} | {critical} | {len(cases) - critical} | {scores} |"

    def run_row(self) -> str:
        rows = range(len(self.reviews))[RUNS[self.name]]
        labels = {(int(case["row"]), int(case["start"])): case["critical"] for case in self.cases if case["row"]}
        raised = [labels.get((row, start)) for row in rows for start in self.raised_in(self.reviews[row])]
        return f"| {self.name} | {len(rows)} | {len(raised)} | {raised.count('yes')} | {raised.count(None)} |"


@click.command()
@click.option("--domain", "names", multiple=True, default=("restaurants", *RUNS), show_default=True)
def main(names: tuple[str, ...]) -> None:
    """Score the bundled ontologies' critical concepts."""
    domains = [Domain(name) for name in names]
    click.echo("| Domain | Sentences | Critical | Near misses | Precision | Recall |\n|---|---|---|---|---|---|")
    for domain in domains:
        click.echo(domain.sample_row("All", "searched", "written"))
        click.echo(domain.sample_row("Real", "searched"))
        click.echo(domain.sample_row("Model-written", "written"))
    click.echo("\n| Domain | Reviews | Sentences raised | Rightly | Not labelled yet |\n|---|---|---|---|---|")
    for domain in domains:
        if domain.name in RUNS:
            click.echo(domain.run_row())


if __name__ == "__main__":
    main()
