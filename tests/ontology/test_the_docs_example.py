"""The first example of docs/ontology.md, run as it is written there."""

import json
import re
import shlex
from pathlib import Path

from aspectstream.cli.main import main

PAGE = (Path(__file__).parents[2] / "docs" / "ontology.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_from_a_wrong_result_to_a_corrected_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("ours.ttl").write_text(blocks("turtle")[0])
    before, check, after = (shlex.split(line)[1:] for block in blocks("sh")[:2] for line in block.splitlines())

    def opinions(arguments):
        capsys.readouterr()
        assert main([*arguments, "--format", "jsonl"]) == 0
        found = json.loads(capsys.readouterr().out)["opinions"]
        return {(each["theme"], each["polarity"]): each["decided_by"] for each in found}

    wrong = opinions(before)
    assert ("food", "negative") in wrong
    assert ("drinks", "negative") not in wrong
    assert main(check) == 0
    assert opinions(after) == {("food", "positive"): "user_rule", ("drinks", "negative"): "user_rule"}


def test_the_axiom_corrects_the_word_for_food_alone(with_entries):
    ontology = with_entries(re.findall(r"`(\[ owl:.*?)`", PAGE)[0])
    assert ontology.read("The burger is filthy.").verdict("FOOD#QUALITY").polarities == {"positive"}
    assert ontology.read("The toilets are filthy.").verdict("AMBIENCE#GENERAL").polarities == {"negative"}
