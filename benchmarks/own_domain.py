"""A user's own domain: MEMD's clothing reviews saved as CSV, trained on through the command line, at three sizes."""

import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click

from aspectstream.evaluation.table import markdown_table
from aspectstream.files.labelled import LabelledSentence, read_labelled
from aspectstream.model_folder import ENGINES
from benchmarks.analyzed_reviews import CORPORA


def clothing(part: str) -> list[LabelledSentence]:
    reviews = read_labelled(CORPORA / "labelled" / "memd" / f"Clothing-{part}.json")
    return [sentence for review in reviews for sentence in review.sentences]


def save_as_csv(sentences: Sequence[LabelledSentence], path: Path) -> None:
    """Only the three columns that every user has: no targets and no evidence."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "aspect", "polarity"])
        writer.writerows((each.text, label.aspect, label.polarity) for each in sentences for label in each.labels)


def aspectstream(*arguments: str | Path) -> str:
    command = [sys.executable, "-m", "aspectstream", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


@click.command()
@click.option("--engine", type=click.Choice(ENGINES), default="classic")
@click.option("--sentences", "sizes", multiple=True, default=["100", "500", "all"], help="A number, or all.")
@click.option("--folder", type=click.Path(path_type=Path), help="Keeps the CSV files and the models.")
@click.argument("train_flags", nargs=-1)
def main(engine: str, sizes: Sequence[str], folder: Path | None, train_flags: Sequence[str]) -> None:
    """TRAIN_FLAGS, after --, go to `train`. The smaller sets are random draws, each within the next."""
    sentences = clothing("Train")
    random.Random(0).shuffle(sentences)
    rows = [["Labelled sentences", "Pair F1", "95% interval", "Seconds to train"]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        save_as_csv(clothing("Dev"), folder / "dev.csv")
        for size in sizes:
            drawn = sentences if size == "all" else sentences[: int(size)]
            labels, model = folder / f"labels-{size}.csv", folder / f"{engine}-{size}"
            save_as_csv(drawn, labels)
            started = time.perf_counter()
            aspectstream("train", labels, "--output", model, "--domain", "clothing", "--engine", engine, *train_flags)
            seconds = time.perf_counter() - started
            report = json.loads(aspectstream("evaluate", folder / "dev.csv", "--model", model, "--json"))
            interval = " to ".join(f"{100 * end:.1f}" for end in report["intervals"]["pair_f1"])
            rows.append([str(len(drawn)), f"{100 * report['pair_f1']:.1f}", interval, f"{seconds:.0f}"])
    print(markdown_table(rows))


if __name__ == "__main__":
    main()
