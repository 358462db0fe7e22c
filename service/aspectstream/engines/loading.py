"""A model folder's ontology and engine. Each engine's libraries are imported only when it is used."""

from collections.abc import Sequence
from pathlib import Path

from aspectstream.engines.engine import Engine
from aspectstream.errors import UserError
from aspectstream.model_folder import ModelFolder
from aspectstream.ontology import Ontology, bundled_files


def load_ontology(folder: ModelFolder, user_files: Sequence[Path] = ()) -> Ontology:
    manifest = folder.manifest
    return Ontology.load(bundled_files(manifest.base_ontology), user_files, manifest.aspects, folder.ontologies)


def load_engine(folder: ModelFolder, trained_with: Ontology | None) -> Engine:
    """`trained_with` spares loading the folder's own ontology again, whose findings are features of `classic`."""
    try:
        if folder.manifest.engine == "classic":
            from aspectstream.engines.classic import ClassicEngine

            return ClassicEngine(folder.path, trained_with or load_ontology(folder))
        from aspectstream.engines.neural.engine import NeuralEngine

        return NeuralEngine(folder.path, folder.manifest.aspects)
    except (ImportError, UserError):
        raise
    # ONNX Runtime and tokenizers report a missing or damaged file with no narrower type.
    except Exception as error:
        raise UserError(f"the model in {folder.path} cannot be loaded: {error}") from error
