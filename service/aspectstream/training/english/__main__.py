"""Rebuild what the package knows of English: `python -m aspectstream.training.english --help`."""

import random
from pathlib import Path

import click
import spacy
from rich.console import Console
from rich.progress import Progress

from aspectstream.training.english.lexicon import write_lexicon
from aspectstream.training.english.reviews import read_reviews
from aspectstream.training.english.student import agreement, learn, new_student, save
from aspectstream.training.english.teacher import annotate, take_sentences
from aspectstream.training.english.valence import write_valences

_files = click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
_output = click.option("--output", required=True, type=click.Path(file_okay=False, path_type=Path))


@click.group()
def main() -> None:
    """Learn from FILES, one for each domain: gzipped JSON Lines with `text` and `stars`."""


@main.command()
@_files
@_output
@click.option("--sentences", default=24_000, show_default=True, help="To train on, from each file.")
@click.option("--held-out", default=1_000, show_default=True, help="To measure on, from each file.")
@click.option("--epochs", default=2, show_default=True)
@click.option("--seed", default=0, show_default=True)
def pipeline(files: tuple[Path, ...], output: Path, sentences: int, held_out: int, epochs: int, seed: int) -> None:
    """Make the spaCy pipeline and the lexicon from en_core_web_sm's annotations."""
    teacher = spacy.load("en_core_web_sm", exclude=["ner"])
    splits = {file.name: take_sentences(read_reviews(file), held_out, sentences) for file in files}
    texts = [text for _, training in splits.values() for text in training]
    random.Random(seed).shuffle(texts)
    with Progress(console=Console(stderr=True)) as progress:
        annotated = list(progress.track(annotate(teacher, texts), len(texts), description="Annotating"))
        write_lexicon(annotated, output)
        student = new_student(annotated, seed)
        task = progress.add_task("Training", total=1)
        for done in learn(student, annotated, epochs, seed):
            progress.update(task, completed=done)
    scores = {name: agreement(student, list(annotate(teacher, unseen))) for name, (unseen, _) in splits.items()}
    student.meta.update(
        name="aspectstream_reviews", version="1.0.0", spacy_version=">=3.8.0,<3.9.0", performance=scores
    )
    save(student, output)
    Console().print(scores)


@main.command()
@_files
@_output
def valence(files: tuple[Path, ...], output: Path) -> None:
    """Make the words' valences from the reviews' stars."""
    output.mkdir(parents=True, exist_ok=True)
    write_valences(map(read_reviews, files), output)


if __name__ == "__main__":
    main()
