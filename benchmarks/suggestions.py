"""What a file of suggestions does, unpruned, to the share that the ontology decides and to a model's results."""

from pathlib import Path

import click

from aspectstream import Analyzer
from aspectstream.evaluation.report import evaluate
from aspectstream.files.labelled import read_labelled
from benchmarks.ontology import table_row


@click.command()
@click.argument("model")
@click.argument("suggested", type=click.Path(exists=True, path_type=Path))
@click.argument("labelled", type=click.Path(path_type=Path))
def main(model: str, suggested: Path, labelled: Path) -> None:
    """Score MODEL, a domain or a folder, on a LABELLED file without and with the SUGGESTED entries."""
    reviews = read_labelled(labelled)
    click.echo("| Suggestions | Opinions | Decided | Of those, right | Pair F1 |\n|---|---|---|---|---|")
    for name, ontology in (("Without", None), ("With", suggested)):
        analyzer = Analyzer.load(model, ontology=ontology)
        click.echo(f"{table_row(name, analyzer.ontology, reviews)} {evaluate(analyzer, reviews).pair_f1:.1%} |")


if __name__ == "__main__":
    main()
