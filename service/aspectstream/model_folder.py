"""The model folder: `model.json`, the user's ontologies, and the files of one engine."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

import msgspec
from msgspec.structs import replace

from aspectstream.bundled import CORE, MODELS, ONTOLOGIES
from aspectstream.errors import UserError
from aspectstream.policy import Policy

FORMAT = 2
DEFAULT_DOMAIN = "restaurants"
MANIFEST = "model.json"
CARD = "README.md"

EngineName = Literal["neural", "classic"]
ENGINES: tuple[EngineName, ...] = get_args(EngineName)
"""The most accurate first."""


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    domain: str
    engine: EngineName
    aspects: list[str]
    base_ontology: str = CORE
    """The bundled one that the model was trained with. A domain of its name that is bundled later changes nothing."""
    ontologies: list[str] = []
    """Files in the folder, laid over the base."""
    policy: Policy = Policy()
    complaint_priors: dict[str, float] = {}
    """For each theme, the usual share of reviews with a complaint."""


class _Versioned(msgspec.Struct):
    format: int


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: Manifest

    @classmethod
    def open(cls, path: Path) -> "ModelFolder":
        try:
            content = (path / MANIFEST).read_bytes()
            if (version := msgspec.json.decode(content, type=_Versioned).format) > FORMAT:
                raise UserError(f"{path} is a model of format {version}, from a later release: upgrade aspectstream")
            manifest = _migrated(msgspec.json.decode(content, type=Manifest))
        except OSError as error:
            raise UserError(f"{path} is not a model folder: {MANIFEST}: {error.strerror}") from None
        except msgspec.DecodeError as error:
            raise UserError(f"{path / MANIFEST} is damaged: {error}") from None
        if (base := manifest.base_ontology) not in {each.stem for each in ONTOLOGIES.glob("*.ttl")}:
            raise UserError(f"{path} needs the ontology {base!r}, which this release lacks: upgrade aspectstream")
        return cls(path, manifest)

    @classmethod
    def bundled(cls, domain: str, engine: str | None = None) -> "ModelFolder":
        if domain not in (known := bundled_domains()):
            raise UserError(f"unknown domain {domain!r}: choose {', '.join(known)}, or give a model folder")
        engines = [each for each in ENGINES if (MODELS / domain / each / MANIFEST).exists()]
        if engine is not None and engine not in engines:
            raise UserError(f"{domain} has no engine {engine!r}: choose {' or '.join(engines)}")
        return cls.open(MODELS / domain / (engine or engines[0]))

    def save(self) -> None:
        (self.path / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(self.manifest)) + b"\n")

    @property
    def ontologies(self) -> list[Path]:
        return [self.path / name for name in self.manifest.ontologies]


def _migrated(manifest: Manifest) -> Manifest:
    # Format 1 names no base. In its time, only the default domain had an ontology of its own.
    if manifest.format == 1 and manifest.domain.casefold() == DEFAULT_DOMAIN:
        manifest = replace(manifest, base_ontology=DEFAULT_DOMAIN)
    return replace(manifest, format=FORMAT)


def bundled_domains(engine: str | None = None) -> list[str]:
    return sorted({manifest.parent.parent.name for manifest in MODELS.glob(f"*/{engine or '*'}/{MANIFEST}")})


def weights_digest(folder: Path) -> str:
    """A hash of the files that results depend on: not the card, nor what git or a file browser hides there."""
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and path.name != CARD and not hidden:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
