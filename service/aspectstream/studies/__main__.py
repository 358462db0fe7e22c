"""`python -m aspectstream.studies`"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click

from aspectstream.errors import UserError
from aspectstream.studies.corpora import Corpora
from aspectstream.studies.implicit import ideas as implicit_ideas
from aspectstream.studies.implicit import replication as implicit
from aspectstream.studies.sentiment import data_size, reasoner, rule_ideas, weight_ideas
from aspectstream.studies.sentiment import replication as sentiment
from aspectstream.studies.tables import Table


def _neural(corpora: Corpora) -> Iterator[Table]:
    from aspectstream.studies.neural import tables

    return tables(corpora)


PARTS: dict[str, Callable[[Corpora], Iterator[Table]]] = {
    "implicit": implicit.tables,
    "detector-ideas": implicit_ideas.tables,
    "sentiment": sentiment.tables,
    "data-size": data_size.tables,
    "rule-ideas": rule_ideas.tables,
    "weight-ideas": weight_ideas.tables,
    "reasoner": reasoner.tables,
    "neural": _neural,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--corpora",
    envvar="CORPORA",
    show_envvar=True,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of the public corpora.",
)
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Where data-size draws its picture.")
def main(parts: Sequence[str], corpora: Path, plot: Path | None) -> None:
    """Print both studies' tables in Markdown, each published figure beside ours. By default, all parts but neural."""
    if plot and not (find_spec("matplotlib") and plot.parent.is_dir()):
        raise click.UsageError("--plot needs matplotlib, and a folder that exists")
    runs = PARTS | {"data-size": partial(data_size.tables, plot=plot)}
    try:
        for part in parts or [each for each in PARTS if each != "neural"]:
            for table in runs[part](Corpora(corpora)):
                click.echo(f"{table}\n")
    except UserError as error:
        raise click.UsageError(str(error)) from error


if __name__ == "__main__":
    main()
