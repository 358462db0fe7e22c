"""How many labelled opinions the ontology decides alone, given the aspect, and how many of those rightly."""

from collections import Counter
from pathlib import Path

import click

from aspectstream.files.labelled import LabelledReview, read_labelled
from aspectstream.ontology import Ontology, bundled_files


def table_row(name: str, ontology: Ontology, reviews: list[LabelledReview]) -> str:
    counts: Counter[str] = Counter()
    for sentence in (sentence for review in reviews for sentence in review.sentences):
        reading = ontology.read(sentence.text)
        for label in sentence.labels:
            polarities = reading.verdict(label.aspect).polarities
            counts.update(opinions=1, decided=len(polarities) == 1, right=polarities == {label.polarity})
    decided, right = counts["decided"] / counts["opinions"], counts["right"] / max(counts["decided"], 1)
    return f"| {name} | {counts['opinions']} | {decided:.1%} | {right:.1%} |"


@click.command()
@click.argument("labelled", type=click.Path(path_type=Path))
@click.option("--domain", default="restaurants", show_default=True)
@click.option("--beside", multiple=True, type=click.Path(path_type=Path), help="An ontology to score on its own.")
def main(labelled: Path, domain: str, beside: tuple[Path, ...]) -> None:
    """Score the bundled ontology on a LABELLED file, without a parse."""
    reviews = read_labelled(labelled)
    click.echo("| Ontology | Opinions | Decided | Of those, right |\n|---|---|---|---|")
    click.echo(table_row(domain, Ontology.load(bundled_files(domain)), reviews))
    for path in beside:
        click.echo(table_row(path.name, Ontology.load([path]), reviews))


if __name__ == "__main__":
    main()
