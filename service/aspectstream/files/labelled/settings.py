"""The settings that say where a labelled table has its columns."""

from typing import Annotated

from msgspec import Meta, Struct


class LabelColumns(Struct, frozen=True, kw_only=True):
    """Columns of a labelled table"""

    text_field: Annotated[str | None, Meta(description="The sentence's column. By default one with a usual name.")] = (
        None
    )
    aspect_field: Annotated[str | None, Meta(description="The aspect's column.")] = None
    polarity_field: Annotated[str | None, Meta(description="The polarity's column.")] = None
    target_field: Annotated[str | None, Meta(description="The column that quotes the target; @none reads none.")] = None
    evidence_field: Annotated[str | None, Meta(description="The column that quotes the evidence.")] = None
    id_field: Annotated[str | None, Meta(description="The column that says which review a sentence is from.")] = None
