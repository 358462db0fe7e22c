"""The `aspectstream` command, and its exit statuses."""

import signal
import sys
from collections.abc import Sequence

import click

from aspectstream.cli.commands import LazyCommands
from aspectstream.errors import UserError
from aspectstream.terminal import printable

USER_ERROR = 2


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="aspectstream", prog_name="aspectstream")
def aspectstream() -> None:
    """Finds what reviews praise and complain of, aspect by aspect, with the words that decided it."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status."""
    try:
        status = aspectstream.main(arguments, prog_name="aspectstream", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return USER_ERROR
    except click.ClickException as error:
        return _refuse(error.format_message())
    except UserError as error:
        return _refuse(str(error))
    except (click.Abort, KeyboardInterrupt):
        return 128 + signal.SIGINT
    return status or 0


def _refuse(message: str) -> int:
    print(f"aspectstream: {printable(message)}", file=sys.stderr)
    return USER_ERROR
