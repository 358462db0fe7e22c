"""`aspectstream train`"""

import logging
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aspectstream.cli.options import with_settings
from aspectstream.errors import UserError
from aspectstream.events import Review
from aspectstream.model_folder import ENGINES, EngineName

if TYPE_CHECKING:
    from aspectstream.training.pipeline import Trainer

log = logging.getLogger(__name__)

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command("train")
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--output", required=True, type=_FOLDER, help="The new model folder.")
@click.option("--domain", help="The model's domain. By default the folder's name.")
@click.option("--engine", type=click.Choice(ENGINES), default="classic", show_default=True)
@click.option("--ontology", multiple=True, type=_FILE, help="Entries to keep in the model, over the domain's own.")
@click.option("--notes", type=_FILE, help="Markdown for the card, such as the sources and terms of the data.")
@click.option("--unlabelled", multiple=True, type=_FILE, help="Neural: reviews for a teacher to label.")
@click.option("--plan", type=_FILE, help="Neural: a TOML file of sizes and schedules.")
@click.option("--checkpoints", type=_FOLDER, help="Neural: where stages resume from. By default OUTPUT.checkpoints.")
@with_settings()
def command(
    files: Sequence[Path],
    output: Path,
    domain: str | None,
    engine: EngineName,
    ontology: Sequence[Path],
    notes: Path | None,
    unlabelled: Sequence[Path],
    plan: Path | None,
    checkpoints: Path | None,
) -> None:
    """Train a model on labelled FILES: SemEval XML, MEMD JSON, or JSON Lines.

    Where files label by different habits, the model follows the first.
    """
    from aspectstream.evaluation.table import as_table
    from aspectstream.training.pipeline import Job, train

    if engine == "neural":
        trainer = _neural(unlabelled, plan, checkpoints or output.with_name(f"{output.name}.checkpoints"))
    elif unlabelled or plan or checkpoints:
        raise UserError("--unlabelled, --plan and --checkpoints are for --engine neural")
    else:
        trainer = _classic()
    job = Job(
        files=files,
        output=output,
        domain=domain or output.name,
        engine=engine,
        ontologies=ontology,
        unlabelled=unlabelled,
        notes=notes.read_text("utf-8-sig", "replace") if notes else "",
    )
    click.echo(as_table(train(job, trainer)))
    log.info("wrote %s; the scores above are on held-out reviews", output)


def _classic() -> "Trainer":
    from aspectstream.training.classic import train_classic

    return lambda corpora, _, ontology, folder: train_classic(
        [corpus.training for corpus in corpora], ontology, folder, seed=0
    )


def _neural(unlabelled: Sequence[Path], plan_file: Path | None, checkpoints: Path) -> "Trainer":
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise UserError('--engine neural needs the train extra: in the clone, run pip install ".[train]"')
    from aspectstream.files.reviews import open_reviews
    from aspectstream.training.neural.plan import read_plan
    from aspectstream.training.neural.stages import train_neural

    plan = read_plan(plan_file)
    reviews: list[Review] = []
    for path in unlabelled:
        with open_reviews(path) as file:
            reviews += file
    return lambda corpora, aspects, _, folder: train_neural(corpora, aspects, reviews, plan, checkpoints, folder)
