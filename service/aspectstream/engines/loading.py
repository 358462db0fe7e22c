"""A model folder's engine. Each engine's libraries are imported only when it is used."""

from aspectstream.engines.engine import Engine
from aspectstream.errors import UserError
from aspectstream.model_folder import ModelFolder
from aspectstream.ontology import Ontology


def load_engine(folder: ModelFolder, ontology: Ontology) -> Engine:
    try:
        if folder.manifest.engine == "classic":
            from aspectstream.engines.classic import ClassicEngine

            return ClassicEngine(folder.path, ontology)
        from aspectstream.engines.neural.engine import NeuralEngine

        return NeuralEngine(folder.path, folder.manifest.aspects)
    except (ImportError, UserError):
        raise
    # ONNX Runtime and tokenizers report a missing or damaged file with no narrower type.
    except Exception as error:
        raise UserError(f"the model in {folder.path} cannot be loaded: {error}") from error
