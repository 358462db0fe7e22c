"""Sizes and schedules of neural training. A TOML file with these keys replaces the defaults."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from aspectstream.errors import UserError
from aspectstream.model_folder import DEFAULT_DOMAIN

TEACHER = "teacher"

_Count = Annotated[int, Meta(ge=1)]
_Amount = Annotated[float, Meta(ge=0)]


class NetworkPlan(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    encoder: str
    """A BERT or RoBERTa model on Hugging Face or in a folder, a bundled domain, a neural model folder, or "teacher"."""
    widths: tuple[_Count, ...] = ()
    """The feed-forward width of each layer to keep, from the first. When empty, the encoder stays whole."""
    heads: tuple[_Count, ...] = ()
    """How many attention heads each layer keeps."""
    early_exits: tuple[_Count, ...] = ()
    """After how many layers a sentence may be answered, if the network is sure by then."""
    frozen_embeddings: bool = False
    frozen_layers: int = 0
    dropout: _Amount = 0.1
    rate: _Amount
    batch_size: _Count
    passes: Annotated[tuple[_Amount, ...], Meta(min_length=1)] = (4,)
    """Over each labelled file, in their order. The last number serves any further files."""


class Plan(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    seed: int = 0
    teacher: NetworkPlan = NetworkPlan(encoder="FacebookAI/roberta-base", frozen_layers=4, rate=5e-5, batch_size=24)
    """Trained only when there are unlabelled reviews for it to label."""
    student: NetworkPlan = NetworkPlan(
        encoder=DEFAULT_DOMAIN, early_exits=(1, 2, 3, 4), rate=2e-4, batch_size=16, passes=(12,)
    )
    least_steps: int = 300
    """With few labels, passes are added until they make this many batches."""
    transfer_sentences: _Count = 30_000
    """The most unlabelled sentences that the teacher labels."""
    transfer_passes: _Amount = 2
    joined_share: _Amount = 0.1
    """How many examples to add by joining sentences, for each one that the student sees."""
    tolerated_loss: _Amount = 0.003
    """The pair F1 that early exits may cost on development reviews."""

    def pretrained(self, with_unlabelled: bool) -> list[str]:
        if self.student.encoder == TEACHER:
            return [self.teacher.encoder]
        return [self.student.encoder, self.teacher.encoder] if with_unlabelled else [self.student.encoder]


def read_plan(path: Path | None) -> Plan:
    try:
        given = msgspec.toml.decode(path.read_bytes()) if path else {}
        for network in ("teacher", "student"):
            if isinstance(table := given.get(network), dict):
                given[network] = _completed(table, getattr(Plan(), network))
        return msgspec.convert(given, Plan)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path}: {error}") from None


def _completed(table: dict[str, Any], default: NetworkPlan) -> dict[str, Any]:
    """The default's exits and frozen layers may not suit another encoder."""
    if "encoder" in table:
        return {"rate": default.rate, "batch_size": default.batch_size} | table
    return msgspec.structs.asdict(default) | table
