import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec

REPOSITORY = Path(__file__).parents[1]


def test_the_wheel_carries_what_it_needs_to_give_the_checkouts_result(tmp_path, analyzer):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, REPOSITORY]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 80_000_000
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed := tmp_path / "installed")
    assert not list(installed.glob("aspectstream/data/models/*/data"))

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    assert run("-c", "from aspectstream.bundled import MODELS; print(MODELS)").startswith(str(installed))
    text = "Lovely pasta, but we waited an hour."
    result = run("-m", "aspectstream", "analyze", "--text", text, "--format", "jsonl")
    assert json.loads(result) == msgspec.to_builtins(analyzer.analyze(text))
