"""`aspectstream evaluate`"""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from aspectstream.cli.options import with_settings
from aspectstream.errors import UserError
from aspectstream.files.labelled import read_labelled_file
from aspectstream.files.labelled.settings import LabelColumns
from aspectstream.model_folder import ENGINES, bundled_domains
from aspectstream.settings import AnalyzerSettings, FileSettings

if TYPE_CHECKING:
    from aspectstream.analyzer import Analyzer

log = logging.getLogger(__name__)


@click.command("evaluate")
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with scores from 0 to 1.")
@click.option("--mistakes", type=click.IntRange(0), default=3, show_default=True, help="How many of each kind to show.")
@click.option("--against", metavar="MODEL", help="Compare with this model folder or bundled domain, the baseline.")
@click.option("--against-engine", type=click.Choice(ENGINES), help="Compare with this engine of the bundled domain.")
@click.option(
    "--against-ontology",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Compare with these entries. The baseline never has those of --ontology.",
)
@with_settings(models=AnalyzerSettings, columns=LabelColumns, reading=FileSettings)
def command(
    file: str,
    as_json: bool,
    mistakes: int,
    against: str | None,
    against_engine: str | None,
    against_ontology: Sequence[Path],
    models: AnalyzerSettings,
    columns: LabelColumns,
    reading: FileSettings,
) -> int:
    """Score a model on a labelled FILE, or compare two.

    FILE is a table with the columns text, aspect and polarity, or JSON Lines, SemEval XML or MEMD JSON.
    - is standard input.
    """
    from aspectstream.evaluation.comparison import compare
    from aspectstream.evaluation.matching import matched
    from aspectstream.evaluation.outcomes import outcomes_of
    from aspectstream.evaluation.report import report_of
    from aspectstream.evaluation.views import comparison_view, report_view

    labelled = read_labelled_file(file, columns, reading)
    for problem in labelled.bad_rows:
        log.error("%s", problem)
    analyzers = [analyzer := _analyzer(models)]
    if against or against_engine or against_ontology:
        analyzers.append(_baseline(models, analyzer, against, against_engine, against_ontology))
    spelled = [matched(labelled, each) for each in analyzers]
    outcomes, *baseline = map(outcomes_of, analyzers, spelled)
    report = report_of(analyzer, outcomes, mistakes)
    comparison = compare(outcomes, baseline[0], analyzers[1].model, mistakes) if baseline else None
    if as_json:
        fields = msgspec.structs.asdict(report) | ({"comparison": comparison} if comparison else {})
        click.echo(msgspec.json.encode(fields))
    elif comparison:
        click.echo(comparison_view(comparison, report.model))
    else:
        click.echo(report_view(report, Path(labelled.name).name))
    return 1 if labelled.bad_rows else 0


def _analyzer(models: AnalyzerSettings) -> "Analyzer":
    from aspectstream.domains import Domains

    if len(models.model) > 1:
        raise UserError("give one --model; to compare it with another, name that one with --against")
    analyzer, *unused = Domains.from_settings(models).loaded
    if unused:
        raise UserError(f"this would score {analyzer.model}, not {unused[0].model}: give one --model and no --domain")
    return analyzer


def _baseline(
    models: AnalyzerSettings, scored: "Analyzer", model: str | None, engine: str | None, ontology: Sequence[Path]
) -> "Analyzer":
    """What is not given is as in the scored model, but for the entries of --ontology."""
    from aspectstream.analyzer import Analyzer

    location = model or (models.model[0] if models.model else scored.domain)
    if location in bundled_domains():
        engine = engine or models.engine
    return Analyzer.load(location, engine=engine, ontology=ontology)
