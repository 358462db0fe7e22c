"""Each domain's usual share of reviews with a complaint, read from its model folder without loading the model."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from aspectstream.model_folder import ModelFolder, bundled_domains

Priors = Mapping[str, Mapping[str, float]]


def load_priors(models: Sequence[Path] = (), engine: str | None = None) -> Priors:
    """By domain and theme. A user's model replaces the bundled one of its domain."""
    bundled = [ModelFolder.bundled(domain, engine) for domain in bundled_domains(engine)]
    folders = [*bundled, *map(ModelFolder.open, models)]
    return {folder.manifest.domain: folder.manifest.complaint_priors for folder in folders}
