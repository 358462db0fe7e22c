"""The card of a model folder."""

from collections.abc import Mapping, Sequence

from aspectstream.evaluation.report import Report
from aspectstream.evaluation.table import as_table
from aspectstream.model_folder import Manifest


def card(manifest: Manifest, unlabelled: Sequence[str], reports: Mapping[str, Report], notes: str) -> str:
    aspects = ", ".join(f"`{aspect}`" for aspect in manifest.aspects)
    sources = "".join(f"- `{name}`\n" for name in reports) + "".join(f"- `{name}`, unlabelled\n" for name in unlabelled)
    return f"""# {manifest.domain}, {manifest.engine} engine

A model for aspectstream, written by `aspectstream train`. Use it with `--model FOLDER`. It reads English.

Aspects: {aspects}.

## Learned from

{sources}{notes and chr(10) + notes.strip() + chr(10)}
## Scores on development reviews

These reviews were held out of each file. The weights never saw them, but the thresholds, the ontology's role and the
confidence were tuned on them, so expect a little less on new reviews.

{as_table(reports)}
"""
