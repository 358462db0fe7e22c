"""Where the bundled models and ontologies are: inside the package in a wheel, at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

MODELS = _ROOT / "models"
ONTOLOGIES = _ROOT / "ontology"
CORE = "core"
"""The ontology that every domain shares."""
