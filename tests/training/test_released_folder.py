"""A classic model folder that release 0.1.0 trained, with the opinions that it gave then. Never write either again."""

import json
from pathlib import Path

import pytest

from aspectstream import Analyzer

RELEASED = Path(__file__).parent / "released"


def test_it_opens_with_its_ontology_and_gives_the_same_opinions():
    analyzer = Analyzer.load(RELEASED / "bicycles")
    for text, expected in json.loads((RELEASED / "opinions.json").read_text()).items():
        found = [
            {name: getattr(opinion, name) for name in ("aspect", "theme", "polarity", "decided_by")}
            | {"targets": [each.text for each in opinion.targets]}
            | {"confidence": pytest.approx(opinion.confidence, abs=0.02)}
            for opinion in analyzer.analyze(text).opinions
        ]
        assert found == expected, text
