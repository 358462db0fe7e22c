"""A JSON Schema for each event."""

from typing import Any

import msgspec

from aspectstream.events import Alert, Analysis, OpinionEvent, Review

# What intake accepts beside a field's own type. Any optional field may also be null or blank.
_ALSO_ACCEPTED: dict[str, list[dict[str, Any]]] = {
    "id": [{"type": "integer"}],
    "entity": [{"type": "integer"}],
    "time": [{"type": "number"}, {"type": "string"}],
    "rating": [{"type": "string", "pattern": r"^\s*[+-]?[0-9.]+([eE][+-]?[0-9]+)?\s*$"}],
    "backfill": [{"enum": ["true", "false", 1, 0]}],
    "deleted": [{"enum": ["true", "false", 1, 0]}],
}
_ABSENT = [{"type": "null"}, {"type": "string", "pattern": r"^\s*$"}]


def json_schemas() -> dict[str, dict[str, Any]]:
    return {
        "review.json": _review(),
        "analysis.json": _result(Analysis),
        "opinion.json": _result(OpinionEvent),
        "alert.json": _result(Alert),
    }


def _schema(event: type) -> dict[str, Any]:
    # Draft 7, which AsyncAPI and the schema registries read.
    _, definitions = msgspec.json.schema_components([event], ref_template="#/definitions/{name}")
    own = definitions.pop(event.__name__)
    return {"$schema": "http://json-schema.org/draft-07/schema#", **own, "definitions": definitions}


def _result(event: type) -> dict[str, Any]:
    """Every field of a result is always written."""
    schema = _schema(event)
    for each in (schema, *schema["definitions"].values()):
        each["required"] = list(each["properties"])
        for field in each["properties"].values():
            field.pop("default", None)
    return schema


def _review() -> dict[str, Any]:
    schema = _schema(Review)
    for name, field in schema["properties"].items():
        if name != "text":
            own = field.pop("anyOf", None) or [{"type": field.pop("type")}]
            accepted = [*own, *_ALSO_ACCEPTED.get(name, []), *_ABSENT]
            field["anyOf"] = [each for place, each in enumerate(accepted) if each not in accepted[:place]]
    del schema["required"], schema["definitions"]
    deletion = {"required": ["deleted"], "properties": {"deleted": {"enum": [True, "true", 1]}}}
    return schema | {"anyOf": [{"required": ["text"]}, deletion]}
