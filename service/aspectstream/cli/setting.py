"""One field of a group of settings: its three spellings, and how its value is read from each."""

import os
from pathlib import Path
from typing import Any

import click
import msgspec
from msgspec import inspect

from aspectstream.errors import UserError
from aspectstream.settings import Secret

VARIABLE_PREFIX = "ASPECTSTREAM_"

_METAVARS = {inspect.IntType: "N", inspect.FloatType: "NUMBER", inspect.DateTimeType: "TIME"}
_SEQUENCES = (inspect.VarTupleType, inspect.ListType, inspect.FrozenSetType)


class Setting:
    def __init__(self, field: msgspec.structs.FieldInfo) -> None:
        self.name = field.name
        self.flag = "--" + field.name.replace("_", "-")
        self.variable = VARIABLE_PREFIX + field.name.upper()
        self.required = field.required
        self._default = field.default
        self._annotation = field.type
        info = inspect.type_info(field.type)
        assert isinstance(info, inspect.Metadata), f"the setting {field.name} needs a description"
        self.description: str = (info.extra_json_schema or {})["description"]
        self._metavar = (info.extra or {}).get("metavar")
        kind = _plain(info)
        self.repeatable = isinstance(kind, _SEQUENCES)
        self._kind = _plain(kind.item_type) if isinstance(kind, _SEQUENCES) else kind

    @property
    def is_switch(self) -> bool:
        return isinstance(self._kind, inspect.BoolType)

    @property
    def metavar(self) -> str:
        if self._metavar:
            return self._metavar
        if isinstance(self._kind, inspect.LiteralType):
            return "|".join(map(str, self._kind.values))
        if isinstance(self._kind, inspect.CustomType):
            return self._kind.cls.__name__.upper()
        return _METAVARS.get(type(self._kind), "TEXT")

    @property
    def shown_default(self) -> str:
        default = self._default
        if default in (None, (), msgspec.NODEFAULT) or default is False or self._holds(Secret):
            return ""
        if self.repeatable:
            return ",".join(map(str, default))
        return "true" if default is True else str(default)

    def option(self) -> click.Option:
        """The flag. It has no default and no type, so that all three spellings are read in the same way."""
        notes = [
            "required" if self.required else "",
            "repeatable" if self.repeatable else "",
            self.shown_default and f"default: {self.shown_default}",
        ]
        text = self.description + (f"  [{'; '.join(filter(None, notes))}]" if any(notes) else "")
        if self.is_switch:
            return click.Option([f"{self.flag}/--no-{self.flag[2:]}", self.name], default=None, help=text)
        return click.Option([self.flag, self.name], multiple=self.repeatable, metavar=self.metavar, help=text)

    def read(self, raw: Any, origin: str, folder: Path = Path()) -> Any:
        """The typed value. `origin` names the spelling in errors, and a relative path starts at `folder`."""

        def custom(kind: type, value: Any) -> Any:
            if not isinstance(value, str):
                raise TypeError("Expected `str`")
            return folder / os.path.expanduser(value) if kind is Path else kind(value)

        try:
            return msgspec.convert(self._shaped(raw), self._annotation, strict=False, dec_hook=custom)
        except (msgspec.ValidationError, UnicodeError) as error:
            shown = "" if self._holds(Secret) or "@" in str(raw) else f" {raw!r}"
            problem = f"choose from {self.metavar}" if isinstance(self._kind, inspect.LiteralType) else error
            raise UserError(f"{origin}: invalid value{shown}: {problem}") from None

    def _shaped(self, raw: Any) -> Any:
        if self.is_switch and isinstance(raw, str):
            return click.types.BoolParamType.bool_states.get(raw.strip().lower(), raw)
        if not self.repeatable:
            return raw
        # A path given by flag or in a TOML list may have a comma in its name.
        if isinstance(raw, tuple | list) and (self._holds(Path) or not all(isinstance(each, str) for each in raw)):
            return raw
        joined = ",".join(raw) if isinstance(raw, tuple | list) else str(raw)
        return [item.strip() for item in joined.split(",") if item.strip()]

    def _holds(self, cls: type) -> bool:
        return isinstance(self._kind, inspect.CustomType) and self._kind.cls is cls


def settings_of(group: type[msgspec.Struct]) -> list[Setting]:
    return [Setting(field) for field in msgspec.structs.fields(group)]


def _plain(kind: inspect.Type) -> inspect.Type:
    """The type without its description and without `| None`."""
    if isinstance(kind, inspect.Metadata):
        return _plain(kind.type)
    if isinstance(kind, inspect.UnionType):
        choices = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        if len(choices) == 1:
            return _plain(choices[0])
    return kind
