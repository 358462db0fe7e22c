"""The commands, each imported only when it is needed, so that none pays for the libraries of another."""

import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

COMMANDS = {
    "demo": "Watch the worker analyze sample reviews, with nothing to set up.",
    "analyze": "Analyze a file of reviews, or one text, without a broker.",
    "serve": "Analyze the reviews of a Kafka topic.",
    "send": "Publish a file's reviews to Kafka.",
    "replay": "Send dead letters back to the input topic.",
    "alerts": "Raise alerts on complaint spikes and critical reviews.",
    "dashboard": "Serve the live page and POST /analyze.",
    "train": "Train a model folder from labelled sentences.",
    "evaluate": "Score a model on labelled data.",
    "ontology": "Find the mistakes in an ontology.",
}


def load_command(name: str) -> click.Command:
    return import_module(f"aspectstream.cli.{name}").command


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # Left to click, a closed pipe ends with status 1, which here means bad rows. And Python flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 128 + signal.SIGPIPE

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))
