import json
import logging
import re
from pathlib import Path
from typing import Annotated

import click
import pytest
from msgspec import Meta, Struct

from aspectstream.cli.main import main
from aspectstream.cli.options import with_settings
from aspectstream.errors import UserError
from aspectstream.settings import AnalyzerSettings, FieldMapping, Limits, Secret
from docs.generate.pages import DOCS


class Login(Struct, frozen=True, kw_only=True):
    password: Annotated[Secret | None, Meta(description="A password.")] = None
    tls: Annotated[bool, Meta(description="A switch.")] = False


@click.command()
@with_settings(limits=Limits, models=AnalyzerSettings, mapping=FieldMapping, login=Login)
def command(**groups):
    return {name: getattr(group, name) for group in groups.values() for name in group.__struct_fields__}


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(*flags, toml=None, **variables):
        if toml is not None:
            (tmp_path / "settings.toml").write_text(toml)
            flags += ("--config", str(tmp_path / "settings.toml"))
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(f"ASPECTSTREAM_{name}", value)
            return command.main(flags, prog_name="serve", standalone_mode=False)

    return run


def test_flag_then_variable_then_table_then_file_then_default(run):
    table = "max_depth = 4\n[serve]\nmax-depth = 3\n[analyze]\nmax_depth = 9"
    assert run("--max-depth", "1", MAX_DEPTH="2", toml=table)["max_depth"] == 1
    assert run(MAX_DEPTH="2", toml=table)["max_depth"] == 2
    assert run(MAX_DEPTH="", toml=table)["max_depth"] == 3
    assert run(toml="max_depth = 4")["max_depth"] == 4
    assert run()["max_depth"] == 32


def test_switches(run):
    assert run(TLS="yes")["tls"] is True
    assert run("--no-tls", TLS="true")["tls"] is False
    assert run(TLS="0", toml="tls = true")["tls"] is False


def test_lists_and_paths(run, tmp_path):
    assert run("--meta-fields", "a, b", "--meta-fields", "c")["meta_fields"] == ("a", "b", "c")
    assert run("--model", "a,b")["model"] == (Path("a,b"),)
    assert run(MODEL="a,b")["model"] == (Path("a"), Path("b"))
    assert run(toml='ontology = "ours.ttl"')["ontology"] == (tmp_path / "ours.ttl",)


def test_the_settings_of_other_commands_are_passed_over(run):
    assert run(BROKER="kafka:9092", toml='alertmanager = ["http://a"]') == run()


def test_the_file_in_the_docs_is_accepted(run):
    (example,) = re.findall(r"```toml\n(.*?)```", (DOCS / "settings.md").read_text("utf-8"), re.DOTALL)
    assert run(toml=example)["text_field"] == "body.comment"


@pytest.mark.parametrize(
    ("flags", "given", "message"),
    [
        (["--max-depth", "0"], {}, "--max-depth: invalid value '0'"),
        (["--engine", "steam"], {}, r"--engine: .*classic\|neural"),
        (["--config", "absent.toml"], {}, "absent.toml: No such file"),
        ([], {"TLS": "maybe"}, "ASPECTSTREAM_TLS: invalid"),
        ([], {"BROKR": "a"}, "unknown variable ASPECTSTREAM_BROKR; did you mean ASPECTSTREAM_BROKER"),
        ([], {"toml": "max_dept = 1"}, "unknown key max_dept; did you mean max_depth"),
        ([], {"toml": "max_depth = true"}, "settings.toml: max_depth: invalid"),
        ([], {"toml": "[kafka]\nbroker = 'a'"}, r"unknown table \[kafka\]"),
        ([], {"toml": "[analyze]\nbroker = 'a'"}, r"\[analyze\] has the unknown key broker"),
        ([], {"toml": "a b"}, "not TOML.*line 1"),
    ],
)
def test_a_mistake_is_named(run, flags, given, message):
    with pytest.raises(UserError, match=message):
        run(*flags, **given)


def test_a_secret_is_never_printed(run):
    values = run(PASSWORD="12345")
    assert values["password"].reveal() == "12345"
    assert "12345" not in f"{values} {values['password']}"
    with pytest.raises(UserError) as refusal:
        run(toml="password = 12345")
    assert "12345" not in str(refusal.value)


def test_a_log_message_stays_one_harmless_line(run, capsys):
    for log_format in ("json", "text"):
        run("--log-format", log_format)
        logging.getLogger("aspectstream.test").info("a\n%s", "\x1b[2J")
        logging.getLogger("some_library").info("chatter")
    as_json, as_text = capsys.readouterr().err.splitlines()
    assert json.loads(as_json)["message"] == "a\n\x1b[2J"
    assert as_text.endswith("INFO    a \ufffd[2J")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["analyse"], "analyse"), (["serve", "--brokr", "a"], "--brokr"), (["analyze", "--format", "xml"], "--format")],
)
def test_a_wrong_command_line_is_one_line_and_status_2(arguments, named, capsys):
    assert main(arguments) == 2
    output = capsys.readouterr()
    (line,) = output.err.splitlines()
    assert named in line
    assert output.out == ""
