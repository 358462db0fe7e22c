"""Rebuild a bundled model: python -m models.recipe DOMAIN ENGINE"""

import shutil
import sys
from pathlib import Path

import click

from aspectstream.bundled import MODELS
from aspectstream.cli.main import main
from aspectstream.model_folder import ENGINES
from models.recipe.preparation import Preparation

WORK = Path("build")
BASE = WORK / "base"
"""The wide restaurant model, from which every domain's teacher starts."""


@click.command()
@click.argument("domain", type=click.Choice(sorted(path.parent.name for path in MODELS.glob("*/recipe.toml"))))
@click.argument("engine", type=click.Choice(ENGINES))
@click.option("--corpora", envvar="CORPORA", required=True, type=click.Path(exists=True, path_type=Path))
def rebuild(domain: str, engine: str, corpora: Path) -> None:
    if engine == "neural" and not BASE.exists():
        train("restaurants", "base", MODELS / "recipe/base.toml", corpora, BASE)
    built, bundled = WORK / domain / engine, MODELS / domain / engine
    train(domain, engine, MODELS / domain / "neural.toml" if engine == "neural" else None, corpora, built)
    shutil.rmtree(bundled, ignore_errors=True)
    shutil.move(built, bundled)


def train(domain: str, model: str, plan: Path | None, corpora: Path, output: Path) -> None:
    preparation = Preparation(domain, corpora, WORK / domain)
    files = [preparation.labelled(name) for name in preparation.recipe.labelled[model]]
    options = {"domain": domain, "output": output, "notes": MODELS / domain / "sources.md"}
    if plan:
        options |= {"engine": "neural", "plan": plan, "unlabelled": preparation.unlabelled()}
    if status := main(["train", *map(str, files), *(f"--{name}={value}" for name, value in options.items())]):
        sys.exit(status)


if __name__ == "__main__":
    rebuild()
