"""Accuracy against cost: both engines, the teacher, SetFit and spaCy's small pipeline, on the same reviews."""

import json
import shutil
import tempfile
from pathlib import Path

import click

from aspectstream.model_folder import ModelFolder
from aspectstream.text.language import is_foreign
from aspectstream.text.sentences import split_sentences
from benchmarks.analyzed_reviews import CORPORA
from benchmarks.contenders import Result, measure
from benchmarks.speed.models import texts, warm_up

TEST_SET = CORPORA / "labelled/semeval/ABSA-16_SB1_Restaurants_Test_Gold.xml"
PEER = "en_core_web_sm, tagging and parsing"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def variant(folder: Path, graphs: Path | None = None) -> str:
    """The bundled neural model without early exits, or with other graphs in place of its own."""
    shutil.copytree(ModelFolder.bundled("restaurants", "neural").path, folder)
    thresholds = json.loads((folder / "thresholds.json").read_text())
    (folder / "thresholds.json").write_text(json.dumps(thresholds | {"most_doubt": []}))
    for path in [*graphs.glob("*.onnx"), graphs / "tokenizer.json"] if graphs else []:
        shutil.copy(path, folder)
    return str(folder)


def draw(results: dict[str, Result], ratios: dict[str, float], path: Path) -> None:
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots(figsize=(7, 3.8), layout="constrained")
    for number, (name, result) in enumerate(results.items()):
        if result.pair_f1:
            point = (1 / ratios[name], 100 * result.pair_f1)
            axes.scatter(*point, color="#c2410c" if name == "neural" else "#475569", zorder=2)
            axes.annotate(name, point, xytext=(0, 8 if number % 2 else -15), textcoords="offset points", ha="center")
    axes.axvline(1, color="#94a3b8", linestyle=":", label=PEER)
    axes.set(xscale="log", ylabel="Pair F1, SemEval-2016 restaurants", xlabel="CPU time, as a multiple of a parse")
    axes.set_xticks([0.5, 1, 2, 5], ["0.5", "1", "2", "5"])
    axes.minorticks_off()
    axes.margins(0.18)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(path, dpi=110)


@click.command(help=__doc__)
@click.option("--reviews", default=500, show_default=True)
@click.option("--teacher", type=FOLDER, help="The teacher's folder among the checkpoints of training.")
@click.option("--setfit", type=FOLDER, help="A folder that benchmarks.setfit_peer wrote.")
@click.option("--plot", type=click.Path(path_type=Path), help="Where to draw the picture. Needs matplotlib.")
def main(reviews: int, teacher: Path | None, setfit: Path | None, plot: Path | None) -> None:
    # Text that we would skip would flatter us.
    given = [text for text in texts("restaurants", reviews) if not is_foreign(text)]
    sentences = sum(len(split_sentences(text, "text")) for text in given)
    with tempfile.TemporaryDirectory() as scratch:
        contenders = {
            PEER: ("spacy_small",),
            "classic": ("analyzer", "restaurants", "classic"),
            "neural": ("analyzer", "restaurants", "neural"),
            "neural, no early exits": ("analyzer", variant(Path(scratch, "deep"))),
        }
        contenders |= {"teacher": ("analyzer", variant(Path(scratch, "teacher"), teacher))} if teacher else {}
        contenders |= {"SetFit": ("setfit", str(setfit))} if setfit else {}
        results = measure(contenders, given, warm_up("restaurants"), TEST_SET)

    ratios = {name: results[PEER].cpu_seconds / result.cpu_seconds for name, result in results.items()}
    print(f"{len(given)} reviews, {sentences} sentences\n")
    print("| | Pair F1 | Sentences per CPU-second | Against the parse | Peak memory, MB | Start, s |")
    print("|---|---|---|---|---|---|")
    for name, result in results.items():
        accuracy = f"{100 * result.pair_f1:.1f}" if result.pair_f1 else ""
        speed = f"{sentences / result.cpu_seconds:,.0f} | {ratios[name]:.2f}"
        print(f"| {name} | {accuracy} | {speed} | {result.megabytes:.0f} | {result.start_seconds:.1f} |")
    if plot:
        draw(results, ratios, plot)


if __name__ == "__main__":
    main()
