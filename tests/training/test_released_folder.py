"""Model folders that release 0.1.0 trained, with the opinions that they gave then. Never write any of it again."""

import json
import shutil
from pathlib import Path

import pytest

from aspectstream import Analyzer
from aspectstream.errors import UserError
from aspectstream.model_folder import MANIFEST, ModelFolder
from aspectstream.ontology import Ontology, bundled_files
from aspectstream.training.neural.plan import NetworkPlan
from aspectstream.training.neural.pretrained import load_pretrained

RELEASED = Path(__file__).parent / "released"
ASPECTS = ["CABIN#COMFORT", "ENGINE#POWER"]


@pytest.mark.parametrize(("folder", "opinions"), [("bicycles", "opinions.json"), ("cars", "neural-opinions.json")])
def test_it_opens_with_its_ontology_and_gives_the_same_opinions(folder, opinions):
    analyzer = Analyzer.load(RELEASED / folder)
    for text, expected in json.loads((RELEASED / opinions).read_text()).items():
        found = [
            {name: getattr(opinion, name) for name in ("aspect", "theme", "polarity", "decided_by")}
            | {"targets": [each.text for each in opinion.targets]}
            | {"confidence": pytest.approx(opinion.confidence, abs=0.02)}
            for opinion in analyzer.analyze(text).opinions
        ]
        assert found == expected, text


@pytest.mark.parametrize(("domain", "base"), [("hotels", "core"), ("Restaurants", "restaurants")])
def test_it_keeps_the_ontology_that_its_domain_had_then(domain, base, tmp_path):
    folder = shutil.copytree(RELEASED / "cars", tmp_path / "model")
    (folder / MANIFEST).write_text(json.dumps(json.loads((folder / MANIFEST).read_text()) | {"domain": domain}))
    assert ModelFolder.open(folder).manifest.base_ontology == base
    assert Analyzer.load(folder).ontology.digest == Ontology.load(bundled_files(base), (), ASPECTS).digest


def test_training_says_why_it_cannot_go_on_from_it():
    with pytest.raises(UserError, match="do not name their weights"):
        load_pretrained(NetworkPlan(encoder=str(RELEASED / "cars"), rate=1, batch_size=1))
