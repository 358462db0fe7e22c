"""`aspectstream ontology`"""

from pathlib import Path

import click

from aspectstream.cli.options import with_settings
from aspectstream.errors import UserError
from aspectstream.model_folder import DEFAULT_DOMAIN, ModelFolder, bundled_domains
from aspectstream.settings import AnalyzerSettings
from aspectstream.terminal import printable


@click.group("ontology")
def command() -> None:
    """Find mistakes in an ontology."""


@command.command("check")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@with_settings(models=AnalyzerSettings)
def check(files: tuple[Path, ...], models: AnalyzerSettings) -> int:
    """List every fault in FILES, laid over the domain's ontology as --ontology would lay them.

    The exit status is 1 if there are any. A domain that has no model yet starts from the shared core.
    """
    from aspectstream.ontology import bundled_files, find_faults

    if len(models.model) > 1:
        raise UserError("an ontology is checked against one model: give --model once")
    domain, own_files, aspects = (models.domain or DEFAULT_DOMAIN).casefold(), [], None
    if models.model or domain in bundled_domains():
        folder = ModelFolder.open(models.model[0]) if models.model else ModelFolder.bundled(domain, models.engine)
        domain, own_files, aspects = folder.manifest.domain, folder.ontologies, folder.manifest.aspects
    base = bundled_files(domain)
    given = [path for path in (*own_files, *models.ontology, *files) if path.resolve() not in base]
    faults = find_faults(base, given, aspects)
    for fault in faults:
        click.echo(printable(fault))
    if not faults:
        click.echo(printable(f"No faults in {', '.join(path.name for path in (*base, *given))}."))
    return 1 if faults else 0
