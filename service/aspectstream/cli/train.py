"""`aspectstream train`"""

import logging
import re
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aspectstream.cli.options import with_settings
from aspectstream.errors import UserError
from aspectstream.events import Review
from aspectstream.files.labelled import read_labelled_file
from aspectstream.files.labelled.settings import LabelColumns
from aspectstream.files.reviews import open_reviews
from aspectstream.model_folder import ENGINES, EngineName
from aspectstream.settings import FieldMapping, FileSettings

if TYPE_CHECKING:
    from aspectstream.training.pipeline import Trainer

log = logging.getLogger(__name__)

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command("train")
@click.argument("files", nargs=-1, required=True)
@click.option("--output", required=True, type=_FOLDER, help="The new model folder.")
@click.option("--domain", help="The model's domain. By default the folder's name.")
@click.option("--engine", type=click.Choice(ENGINES), help="By default classic, or neural with --unlabelled or --plan.")
@click.option("--ontology", multiple=True, type=_FILE, help="Entries to keep in the model, over the domain's own.")
@click.option("--notes", type=_FILE, help="Markdown for the card, such as the sources and terms of the data.")
@click.option("--unlabelled", multiple=True, type=_FILE, help="Neural: reviews for a teacher to label.")
@click.option("--unlabelled-text-field", help="As --text-field, for those reviews.")
@click.option("--unlabelled-encoding", help="As --encoding, for those reviews.")
@click.option("--unlabelled-sheet", help="As --sheet, for those reviews.")
@click.option("--plan", type=_FILE, help="Neural: a TOML file of sizes and schedules.")
@click.option("--checkpoints", type=_FOLDER, help="Neural: where stages resume from. By default OUTPUT.checkpoints.")
@with_settings(columns=LabelColumns, reading=FileSettings)
def command(
    files: Sequence[str],
    output: Path,
    domain: str | None,
    engine: EngineName | None,
    ontology: Sequence[Path],
    notes: Path | None,
    unlabelled: Sequence[Path],
    unlabelled_text_field: str | None,
    unlabelled_encoding: str | None,
    unlabelled_sheet: str | None,
    plan: Path | None,
    checkpoints: Path | None,
    columns: LabelColumns,
    reading: FileSettings,
) -> int:
    """Train a model on labelled FILES.

    Each is a table with the columns text, aspect and polarity, or JSON Lines, SemEval XML or MEMD JSON.
    - is standard input. Where files label by different habits, the model follows the first.
    """
    from aspectstream.training.pipeline import Job, train

    needs_neural = unlabelled or plan or checkpoints
    if engine == "classic" and needs_neural:
        raise UserError("--unlabelled, --plan and --checkpoints are for the neural engine: leave out --engine classic")
    engine = engine or ("neural" if needs_neural else "classic")
    labelled = [read_labelled_file(file, columns, reading) for file in files]
    problems = [problem for file in labelled for problem in file.bad_rows]
    for problem in problems:
        log.error("%s", problem)
    reviews, bad_reviews = _read_unlabelled(
        unlabelled,
        FieldMapping(text_field=unlabelled_text_field),
        FileSettings(encoding=unlabelled_encoding, sheet=unlabelled_sheet),
    )
    checkpoints = checkpoints or output.with_name(f"{output.name}.checkpoints")
    if engine == "neural":
        trainer, origins = _neural(reviews, plan, checkpoints)
    else:
        trainer, origins = _classic(), []
    job = Job(
        files=labelled,
        output=output,
        domain=(domain or output.name).strip(),
        engine=engine,
        ontologies=ontology,
        unlabelled=unlabelled,
        pretrained=origins,
        notes=notes.read_text("utf-8-sig", "replace") if notes else "",
    )
    click.echo(train(job, trainer))
    log.info("wrote %s, a %s model of %s; the scores above are on held-out reviews", output, engine, job.domain)
    if engine == "neural":
        log.info("the checkpoints in %s are large, and the model does not need them", checkpoints)
    if bad_rows := len(problems) + bad_reviews:
        log.error("it was trained without the bad rows named above: %d in all", bad_rows)
    return 1 if bad_rows else 0


def _read_unlabelled(paths: Sequence[Path], mapping: FieldMapping, settings: FileSettings) -> tuple[list[Review], int]:
    """The reviews, and the number of bad rows."""
    reviews: list[Review] = []
    bad_rows = 0
    for path in paths:
        before = len(reviews)
        try:
            with open_reviews(path, mapping, settings=settings) as file:
                reviews += file
        except UserError as error:
            # The reader names flags that here describe the labelled files.
            raise UserError(re.sub("--(?=text-field|encoding|sheet)", "--unlabelled-", str(error))) from None
        if not any(review.text or review.title for review in reviews[before:]):
            raise UserError(f"--unlabelled: {path} has no reviews")
        bad_rows += file.bad_rows
    return reviews, bad_rows


def _classic() -> "Trainer":
    from aspectstream.training.classic import train_classic

    return lambda corpora, _, ontology, folder: train_classic(
        [corpus.training for corpus in corpora], ontology, folder, seed=0
    )


def _neural(reviews: Sequence[Review], plan_file: Path | None, checkpoints: Path) -> tuple["Trainer", list[str]]:
    """The trainer, and the pretrained weights that it starts from."""
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise UserError('the neural engine needs the train extra: in the clone, run pip install ".[train]"')
    from aspectstream.training.neural.plan import read_plan

    # PyTorch is slow to import, so a faulty plan is refused first.
    plan = read_plan(plan_file)
    log.info("loading PyTorch")
    from aspectstream.training.neural.stages import train_neural

    return (
        lambda corpora, aspects, _, folder: train_neural(corpora, aspects, reviews, plan, checkpoints, folder),
        plan.pretrained(with_unlabelled=bool(reviews)),
    )
