"""`aspectstream evaluate`"""

from pathlib import Path

import click
import msgspec

from aspectstream.cli.options import with_settings
from aspectstream.errors import UserError
from aspectstream.settings import AnalyzerSettings


@click.command("evaluate")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, with scores from 0 to 1.")
@with_settings(models=AnalyzerSettings)
def command(file: Path, as_json: bool, models: AnalyzerSettings) -> None:
    """Score a model on a labelled FILE: SemEval XML, MEMD JSON, or JSON Lines."""
    from aspectstream.domains import Domains
    from aspectstream.evaluation.report import evaluate
    from aspectstream.evaluation.table import as_table
    from aspectstream.files.labelled import aspects_of, read_labelled

    reviews = read_labelled(file)
    analyzer, *unused = Domains.from_settings(models).loaded
    if unused:
        raise UserError(f"this would score {analyzer.model}, not {unused[0].model}: give one --model and no --domain")
    if unknown := [aspect for aspect in aspects_of(reviews) if aspect not in analyzer.themes]:
        raise UserError(f"{file} has aspects that {analyzer.model} does not know: {', '.join(map(ascii, unknown))}")
    report = evaluate(analyzer, reviews)
    click.echo(msgspec.json.encode(report) if as_json else f"{report.model}\n\n{as_table({file.name: report})}")
