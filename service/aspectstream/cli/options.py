"""Gives a command its settings. The flag is strongest, then the `ASPECTSTREAM_*` variable, then the TOML file."""

import difflib
import functools
import os
import tomllib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from aspectstream.cli.commands import COMMANDS, load_command
from aspectstream.cli.logs import configure_logging
from aspectstream.cli.setting import VARIABLE_PREFIX, Setting, settings_of
from aspectstream.errors import UserError
from aspectstream.settings import LogSettings

_CONFIG_VARIABLE = VARIABLE_PREFIX + "CONFIG"


def with_settings(**groups: type[Struct]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Put below `@click.command`: the function gets each group, filled in, under the name given here."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        all_groups: list[type[Struct]] = [*groups.values(), LogSettings]
        settings = {setting.name: setting for group in all_groups for setting in settings_of(group)}

        @functools.wraps(function)
        def run(*arguments: Any, config: Path | None, **given: Any) -> Any:
            flags = {name: given.pop(name) for name in settings}
            values = _resolve(settings, flags, config)
            configure_logging(_build(LogSettings, values))
            return function(*arguments, **given, **{name: _build(group, values) for name, group in groups.items()})

        config = click.Option(
            ["--config"],
            type=click.Path(path_type=Path),
            envvar=_CONFIG_VARIABLE,
            help=f"A TOML file of settings. Each can also be given as a variable, {VARIABLE_PREFIX}NAME.",
        )
        options = [*(setting.option() for setting in settings.values()), config]
        # click lists these in reverse, and the command's own options should come first.
        vars(run).update(
            __click_params__=[*reversed(options), *getattr(function, "__click_params__", [])], groups=all_groups
        )
        return run

    return decorate


def groups_of(command: click.Command) -> list[type[Struct]]:
    """The groups of settings that a command or one of its subcommands takes."""
    subcommands = command.commands.values() if isinstance(command, click.Group) else []
    return [*getattr(command.callback, "groups", []), *(group for each in subcommands for group in groups_of(each))]


def _resolve(settings: dict[str, Setting], flags: dict[str, Any], config: Path | None) -> dict[str, Any]:
    keys = _read_config(config, settings) if config else {}
    for variable in os.environ:
        if variable.startswith(VARIABLE_PREFIX) and variable != _CONFIG_VARIABLE:
            _check_known(variable, lambda setting: setting.variable, settings.values(), COMMANDS, "unknown variable")
    values = {}
    for name, setting in settings.items():
        if flags[name] not in (None, ()):
            values[name] = setting.read(flags[name], setting.flag)
        elif os.environ.get(setting.variable):
            values[name] = setting.read(os.environ[setting.variable], setting.variable)
        elif config and name in keys:
            values[name] = setting.read(keys[name], f"{config}: {name}", config.parent)
        elif setting.required:
            raise UserError(f"{setting.flag} is required (or {setting.variable}, or {name} in the --config file)")
    return values


def _read_config(path: Path, own: dict[str, Setting]) -> dict[str, Any]:
    """The file's keys for the running command, whose own table overrides the top level."""
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UserError(f"--config {path}: {error.strerror}") from None
    except ValueError as error:
        raise UserError(f"--config {path} is not TOML: {error}") from None
    tables = {name: _underscored(table) for name, table in document.items() if isinstance(table, dict)}
    shared = _underscored({key: value for key, value in document.items() if key not in tables})
    for key in shared:
        _check_known(key, lambda setting: setting.name, own.values(), COMMANDS, f"{path}: unknown key")
    for name, table in tables.items():
        if name not in COMMANDS:
            raise UserError(f"{path}: unknown table [{name}]; a table is named after a command")
        for key in table:
            _check_known(key, lambda setting: setting.name, [], [name], f"{path}: [{name}] has the unknown key")
    context = click.get_current_context()
    return shared | tables.get(context.find_root().invoked_subcommand or context.info_name or "", {})


def _underscored(table: dict[str, Any]) -> dict[str, Any]:
    return {key.replace("-", "_"): value for key, value in table.items()}


def _check_known(
    word: str, spell: Callable[[Setting], str], own: Iterable[Setting], commands: Iterable[str], complaint: str
) -> None:
    """One file and one environment serve several commands, so a setting of another command is no mistake."""

    def spellings() -> Iterator[str]:
        yield from map(spell, own)
        for name in commands:
            for group in groups_of(load_command(name)):
                yield from map(spell, settings_of(group))

    if word not in spellings():
        close = difflib.get_close_matches(word, set(spellings()), n=1, cutoff=0.85 if word.isupper() else 0.7)
        raise UserError(f"{complaint} {word}" + (f"; did you mean {close[0]}?" if close else ""))


def _build(group: type[Struct], values: dict[str, Any]) -> Any:
    try:
        return group(**{name: values[name] for name in group.__struct_fields__ if name in values})
    except ValueError as error:
        raise UserError(str(error)) from None
