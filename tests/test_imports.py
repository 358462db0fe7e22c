"""Imports point inward."""

import ast
import subprocess
import sys
from pathlib import Path

import aspectstream

PACKAGE = Path(aspectstream.__file__).parent

# A part may import those of earlier layers and of its own. One that is not named belongs with the analyzer's helpers.
HELPERS = ["hybrid"]
LAYERS = [
    ["errors", "events", "settings", "bundled", "terminal"],
    ["intake", "text"],
    ["ontology"],
    ["engines", "model_folder", "policy"],
    HELPERS,
    ["analyzer", "domains", "__init__"],
    ["files", "kafka", "suggestions"],
    ["worker", "alerts"],
    ["web"],
    ["demo"],
    ["evaluation"],
    ["training"],
    ["studies"],
    ["cli", "__main__"],
]


def layer(part):
    return next((place for place, parts in enumerate(LAYERS) if part in parts), LAYERS.index(HELPERS))


def imports():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((part, [*node.module.split("."), alias.name]) for alias in node.names)


def test_no_part_imports_an_outer_one():
    outward = {
        (part, name[1]) for part, name in imports() if name[0] == "aspectstream" and layer(name[1]) > layer(part)
    }
    assert outward == set()


def test_only_training_needs_the_train_extra():
    users = {part for part, name in imports() if name[0] in ("torch", "transformers", "onnx", "safetensors")}
    assert users <= {"training", "studies"}


def test_no_command_loads_a_heavy_library_before_it_runs():
    script = (
        "import sys; from aspectstream.cli.commands import COMMANDS, load_command; "
        "list(map(load_command, COMMANDS)); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    heavy = {"aiohttp", "faust", "numpy", "onnxruntime", "openpyxl", "owlready2", "pyarrow", "spacy", "torch"}
    assert heavy.intersection(loaded) == set()
