"""The card of a model folder, and the part of it that says how good the model is."""

from collections.abc import Mapping, Sequence

from aspectstream.evaluation.report import Part, Report
from aspectstream.evaluation.table import as_markdown, as_table, markdown_table, score_cell
from aspectstream.files.labelled import LabelledReview
from aspectstream.model_folder import Manifest
from aspectstream.training.advice import advice, examples_by_aspect

_UNSCORED = Part(labels=0, found=0, intervals={})


def assessment(
    reports: Mapping[str, Report], pooled: Report, training: Sequence[LabelledReview], aspects: Sequence[str]
) -> str:
    """Scores on each file's held-out reviews, then on all of them by aspect, then what the labels lack."""
    examples = examples_by_aspect(training, aspects)
    rows = [["Aspect", "Training sentences", "Held-out labels", "Pair F1"]]
    for aspect, count in examples.items():
        part = pooled.aspects.get(aspect, _UNSCORED)
        rows.append([aspect, str(count), str(part.labels), score_cell(part, "pair_f1", with_interval=True)])
    paragraphs = [
        as_table(reports, with_intervals=len(reports) == 1),
        markdown_table(rows),
        "In brackets: the 95% interval, where there are enough held-out reviews for one.",
        *advice(training, examples, pooled.sentences),
    ]
    return "\n\n".join(paragraphs)


def card(manifest: Manifest, sources: Sequence[str], scores: str, notes: str) -> str:
    listed = "".join(f"- {source}\n" for source in sources) + (f"\n{notes.strip()}\n" if notes else "")
    return f"""# {as_markdown(manifest.domain)}, {manifest.engine} engine

A model for aspectstream, written by `aspectstream train`. Use it with `--model FOLDER`. It reads English.

## Learned from

{listed}
## Scores on development reviews

These reviews were held out of each file. The weights never saw them, but the thresholds, the ontology's role and the
confidence were tuned on them, so expect a little less on new reviews.

{scores}
"""
