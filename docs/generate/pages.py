"""Each generated file, with what it should hold."""

import json
from pathlib import Path

import yaml

from docs.generate.asyncapi import asyncapi
from docs.generate.schemas import json_schemas
from docs.generate.settings import settings_tables

DOCS = Path(__file__).parents[1]
_MARK = "<!-- What follows is written by `make generate`. -->\n"


def generated_pages() -> dict[Path, str]:
    pages = {DOCS / "schemas" / name: json.dumps(schema, indent=2) + "\n" for name, schema in json_schemas().items()}
    pages[DOCS / "schemas" / "asyncapi.yaml"] = yaml.safe_dump(asyncapi(), sort_keys=False, width=120)
    introduction, _ = (DOCS / "settings.md").read_text(encoding="utf-8").split(_MARK)
    pages[DOCS / "settings.md"] = introduction + _MARK + settings_tables()
    return pages
