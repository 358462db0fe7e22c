"""`aspectstream demo`"""

import logging

import click

from aspectstream.cli.options import with_settings
from aspectstream.demo.settings import DemoSettings
from aspectstream.settings import AnalyzerSettings


@click.command()
@with_settings(settings=DemoSettings, models=AnalyzerSettings)
def command(settings: DemoSettings, models: AnalyzerSettings) -> int:
    """Watch sample reviews flow through the real worker, alerts and dashboard, on an embedded broker."""
    from rich.console import Console

    from aspectstream.demo.show import run_demo
    from aspectstream.demo.view import View
    from aspectstream.kafka.process import run_process

    # The services' routine lines would break up the view.
    if (logger := logging.getLogger("aspectstream")).level == logging.INFO:
        logger.setLevel(logging.WARNING)
    view = View(Console(highlight=False))
    return run_process(lambda stop: run_demo(settings, models, view, stop))
