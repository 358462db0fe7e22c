"""`aspectstream ontology`"""

import logging
import signal
from contextlib import ExitStack, closing
from pathlib import Path

import click

from aspectstream.cli.options import with_settings
from aspectstream.cli.progress import with_progress
from aspectstream.errors import UserError
from aspectstream.files.output import open_output
from aspectstream.files.reviews import open_reviews
from aspectstream.model_folder import DEFAULT_DOMAIN, ModelFolder, bundled_domains
from aspectstream.settings import AnalyzerSettings, FieldMapping, FileSettings, Limits
from aspectstream.terminal import printable

log = logging.getLogger(__name__)

_FEW_SENTENCES = 5000


@click.group("ontology")
def command() -> None:
    """Find mistakes in an ontology, or suggest entries for it."""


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
        domain, own_files, aspects = folder.manifest.base_ontology, folder.ontologies, folder.manifest.aspects
    base = bundled_files(domain)
    given = [path for path in (*models.ontology, *files) if path.resolve() not in base]
    faults = find_faults(base, given, aspects, own_files)
    for fault in faults:
        click.echo(printable(fault))
    if not faults:
        click.echo(printable(f"No faults in {', '.join(path.name for path in (*base, *own_files, *given))}."))
    return 1 if faults else 0


@command.command("suggest")
@click.argument("file")
@click.option("--output", "-o", type=click.Path(path_type=Path), help="A Turtle file, written whole or not at all.")
@click.option("--most", type=click.IntRange(1, 5000), default=1000, show_default=True, help="Most entries to suggest.")
@with_settings(models=AnalyzerSettings, mapping=FieldMapping, reading=FileSettings, limits=Limits)
def suggest(
    file: str,
    output: Path | None,
    most: int,
    models: AnalyzerSettings,
    mapping: FieldMapping,
    reading: FileSettings,
    limits: Limits,
) -> int:
    """Suggest aspect words and sentiment words that the ontology lacks, from the reviews in FILE. - is standard input.

    The result is Turtle, with examples, the entries that settle the most opinions first. Delete those that you do not
    want, and pass it to --ontology.
    """
    from aspectstream import suggestions
    from aspectstream.domains import Domains

    analyzer = Domains.from_settings(models).default
    sources = analyzer.ontology.sources
    for read in map(Path, (file, *sources.files, *sources.stored_files, *sources.user_files)):
        if output and output.exists() and read.exists() and output.samefile(read):
            raise UserError(f"--output {output} would overwrite a file that the suggestions are made from")
    with ExitStack() as stack:
        # Ending as Ctrl-C does removes the unfinished file.
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        stream = stack.enter_context(open_output(output))
        reviews = stack.enter_context(open_reviews(file, mapping, limits, reading))
        with closing(with_progress(reviews, "Reading")) as shown:
            sentences = suggestions.judge_reviews(analyzer, shown)
        log.info("trying entries on %d sentences", len(sentences))
        entries = suggestions.suggest(sources, sentences, most)
        stream.write(suggestions.as_turtle(entries).encode())
    log.info("entries suggested for %s: %d", analyzer.domain, sum(entry.kind != "aspect" for entry in entries))
    if len(sentences) < _FEW_SENTENCES:
        log.warning("few words recur in so few sentences of %s: give it thousands of reviews", analyzer.domain)
    return 1 if reviews.bad_rows else 0
