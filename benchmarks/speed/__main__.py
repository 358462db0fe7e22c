"""Times every feature, and prints Markdown tables. Name PARTS to run only those. The machine should be idle."""

import sys
import time
import traceback
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from aspectstream.evaluation.table import markdown_table
from benchmarks.speed import alerts, commands, dashboard, files, interfaces, lengths, memory, peer, start, worker
from benchmarks.speed.bench import Bench
from benchmarks.speed.models import Model, bundled_models

PARTS = {
    "peer": peer.tables,
    "start": start.tables,
    "interfaces": interfaces.tables,
    "lengths": lengths.tables,
    "files": files.tables,
    "worker": worker.tables,
    "memory": memory.tables,
    "alerts": alerts.tables,
    "dashboard": dashboard.tables,
    "commands": commands.tables,
}
FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--full", is_flag=True, help="Give every model as many reviews as the first, and train a neural one too.")
@click.option("--scale", type=click.FloatRange(0, min_open=True), default=1.0, help="Multiplies every input's size.")
@click.option("--model", "folders", multiple=True, type=FOLDER, help="A bundled domain's model, in place of them all.")
@click.option("--broker", help="HOST:PORT of a scratch broker, in place of starting one. Topics are left on it.")
def main(parts: Sequence[str], full: bool, scale: float, folders: Sequence[Path], broker: str | None) -> None:
    models = list(map(Model.at, folders)) or bundled_models()
    failed = []
    with ExitStack() as stack:
        bench = Bench(models, scale, full, Path(stack.enter_context(TemporaryDirectory())), broker, stack)
        for part in parts or PARTS:
            started = time.monotonic()
            try:
                for caption, rows in PARTS[part](bench):
                    print(f"{caption}\n\n{markdown_table(rows)}\n", flush=True)
            # The other parts are still worth their minutes.
            except Exception:
                traceback.print_exc()
                failed.append(part)
            print(f"[{part}: {time.monotonic() - started:.0f} s]\n", file=sys.stderr)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
