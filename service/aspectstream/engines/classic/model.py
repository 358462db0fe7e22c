"""The classic engine's learned parts, and their two files in a model folder."""

from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np

from aspectstream.engines.classic.linear import Linear
from aspectstream.errors import UserError

_DESCRIPTION = "classic.json"
_WEIGHTS = "classic.npz"
_PARTS = ("cooccurrence", "detector", "gate", "polarity", "targets")


class _Description(msgspec.Struct):
    aspects: list[str]
    delta: float
    epsilon: float
    cross_validation: dict[str, float]
    features: dict[str, list[str]]


@dataclass(frozen=True)
class ClassicModel:
    aspects: list[str]
    cooccurrence: Linear
    detector: Linear
    gate: Linear
    polarity: Linear
    targets: Linear
    delta: float
    """The gate opens above this score."""
    epsilon: float
    """An aspect is assigned above this probability."""
    cross_validation: dict[str, float]
    """Scores on the training data, for the model's card."""

    def save(self, folder: Path) -> None:
        parts: dict[str, Linear] = {part: getattr(self, part) for part in _PARTS}
        features = {part: list(linear.names) for part, linear in parts.items()}
        description = _Description(self.aspects, self.delta, self.epsilon, self.cross_validation, features)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _DESCRIPTION).write_bytes(msgspec.json.encode(description) + b"\n")
        arrays = {part: linear.weights.astype(np.float16) for part, linear in parts.items()}
        np.savez_compressed(folder / _WEIGHTS, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, folder: Path) -> "ClassicModel":
        try:
            saved = msgspec.json.decode((folder / _DESCRIPTION).read_bytes(), type=_Description)
            with np.load(folder / _WEIGHTS, allow_pickle=False) as arrays:
                parts = {part: Linear(saved.features[part], arrays[part]) for part in _PARTS}
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            raise UserError(
                f"{folder} does not hold a whole classic model ({error}). Train or copy it again."
            ) from error
        return cls(
            saved.aspects, **parts, delta=saved.delta, epsilon=saved.epsilon, cross_validation=saved.cross_validation
        )
