"""What a setting is, and the groups of settings that several commands share.

A group is a frozen struct. Each field is at once a flag, an `ASPECTSTREAM_*` variable and a TOML key.
"""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct


class Secret:
    """A setting that stays out of logs, help and error messages."""

    def __init__(self, value: str) -> None:
        self._value = value

    def reveal(self) -> str:
        return self._value

    def __repr__(self) -> str:
        return "<secret>"

    def __bool__(self) -> bool:
        return bool(self._value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secret) and self._value == other._value

    def __hash__(self) -> int:
        return hash(self._value)


class LogSettings(Struct, frozen=True, kw_only=True):
    """Logging"""

    log_format: Annotated[
        Literal["text", "json"], Meta(description="Log lines for people, or one JSON object a line.")
    ] = "text"
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], Meta(description="The least severe messages to log.")
    ] = "info"


class AnalyzerSettings(Struct, frozen=True, kw_only=True):
    """Models"""

    domain: Annotated[
        str | None,
        Meta(
            description="The domain of reviews that name none. By default that of a single --model, else restaurants."
        ),
    ] = None
    engine: Annotated[
        Literal["classic", "neural"] | None,
        Meta(description="The engine of the bundled domains. By default the most accurate one."),
    ] = None
    model: Annotated[tuple[Path, ...], Meta(description="A model folder that `train` wrote.")] = ()
    ontology: Annotated[
        tuple[Path, ...], Meta(description="An OWL or Turtle file whose entries are laid over the domain's own.")
    ] = ()


class Limits(Struct, frozen=True, kw_only=True):
    """Limits"""

    max_text_chars: Annotated[int, Meta(ge=1, description="Most characters in a text, and in a title.")] = 50_000
    max_id_chars: Annotated[int, Meta(ge=1, description="Most characters in an id, an entity or a domain.")] = 256
    max_meta_bytes: Annotated[int, Meta(ge=1, description="Most bytes of `meta`, as JSON.")] = 16_384
    max_depth: Annotated[int, Meta(ge=1, le=200, description="Most levels of nesting in a review's JSON.")] = 32
    max_result_bytes: Annotated[int, Meta(ge=1, description="Most bytes in one result.")] = 900_000
    max_total_result_bytes: Annotated[int, Meta(ge=1, description="Most bytes in all results of a review.")] = 8_000_000


class FieldMapping(Struct, frozen=True, kw_only=True):
    """Fields of a review"""

    text_field: Annotated[
        str | None,
        Meta(
            description="Where the text is: a field or column, a nested field (body.comment), or in a Kafka record "
            "@key, @key.FIELD, @header.NAME or @value. By default `text`; in a file, a column with a usual name."
        ),
    ] = None
    title_field: Annotated[str | None, Meta(description="Where the title is; @none reads none.")] = None
    id_field: Annotated[str | None, Meta(description="Where the id is. With @key, a tombstone is a deletion.")] = None
    entity_field: Annotated[str | None, Meta(description="Where the reviewed branch or product is named.")] = None
    domain_field: Annotated[str | None, Meta(description="Where the domain is named.")] = None
    time_field: Annotated[str | None, Meta(description="Where the time of writing is.")] = None
    rating_field: Annotated[str | None, Meta(description="Where the rating is.")] = None
    backfill_field: Annotated[str | None, Meta(description="Where a review is marked as history.")] = None
    deleted_field: Annotated[str | None, Meta(description="Where a review is marked as withdrawn.")] = None
    meta_fields: Annotated[tuple[str, ...], Meta(description="Other fields to pass through in `meta`.")] = ()


InputFormat = Literal["csv", "tsv", "xlsx", "json", "jsonl", "parquet", "text"]
DateOrder = Literal["day-first", "month-first"]


class FileSettings(Struct, frozen=True, kw_only=True):
    """Reading files"""

    input_format: Annotated[
        InputFormat | None, Meta(description="The file's format. By default found from its name and first lines.")
    ] = None
    encoding: Annotated[
        str | None, Meta(description="The encoding of a file that is not UTF-8 and declares none, such as cp1252.")
    ] = None
    separator: Annotated[
        Annotated[str, Meta(pattern=r'^(tab|[^"\r\n])\Z')] | None,
        Meta(description="The character between columns, or `tab`. By default found."),
    ] = None
    header: Annotated[
        bool | None, Meta(description="Whether a row names the columns. By default found. Without, they are 1, 2, ...")
    ] = None
    sheet: Annotated[str | None, Meta(description="The workbook's sheet. By default the one with reviews.")] = None
    date_order: Annotated[
        DateOrder | None, Meta(description="How to read 01/02/2027. By default as the file's other dates show.")
    ] = None
