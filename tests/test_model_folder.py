import json
import shutil

import pytest

from aspectstream import Analyzer, Review, UserError
from aspectstream.domains import Domains
from aspectstream.model_folder import FORMAT, ModelFolder
from aspectstream.settings import AnalyzerSettings


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ModelFolder.bundled("restaurants", "neural").path, tmp_path / "model")


def rewrite(folder, **changes):
    manifest = folder / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def test_the_model_id_follows_the_weights_and_not_the_place_or_card(folder, analyzer):
    (folder / "README.md").write_text("Ours.")
    (folder / ".git").mkdir()
    (folder / ".git" / "FETCH_HEAD").write_text("left behind")
    assert Analyzer.load(folder).model == analyzer.model
    (folder / "thresholds.json").write_text("{}")
    assert Analyzer.load(folder).model != analyzer.model


def test_a_later_format_asks_for_an_upgrade(folder):
    rewrite(folder, format=FORMAT + 1, engine="unheard of")
    with pytest.raises(UserError, match=f"format {FORMAT + 1}, from a later release"):
        Analyzer.load(folder)


def test_a_base_ontology_that_is_not_bundled_is_never_replaced_by_the_core(folder):
    rewrite(folder, format=FORMAT, base_ontology="airlines")
    with pytest.raises(UserError, match="needs the ontology 'airlines'"):
        Analyzer.load(folder)


@pytest.mark.parametrize("name", ["model.json", "stage-0.onnx", "stage-1.onnx", "tokenizer.json", "thresholds.json"])
@pytest.mark.parametrize("damage", [lambda path: path.write_text("{ cut"), lambda path: path.unlink()])
def test_a_damaged_or_missing_file_stops_the_loading(folder, name, damage):
    damage(folder / name)
    with pytest.raises(UserError, match=str(folder)):
        Analyzer.load(folder)


def test_an_unknown_domain_or_engine_lists_the_known_ones():
    with pytest.raises(UserError, match="choose hotels, laptops, restaurants"):
        Analyzer.load("cars")
    with pytest.raises(UserError, match="choose neural or classic"):
        Analyzer.load("restaurants", engine="steam")


def test_a_single_model_is_the_default_and_reviews_go_to_their_own_domain(folder):
    rewrite(folder, domain="canteens")
    domains = Domains.from_settings(AnalyzerSettings(model=(folder,)))
    own, unknown, bundled = domains.analyze_batch(
        [Review(text="Nice soup.", domain=name) for name in (None, "cars", "Restaurants")]
    )
    assert (own.domain, bundled.domain) == ("canteens", "restaurants")
    assert unknown.reason == "unknown_domain"
    assert str(unknown) == "the review's domain is none of: canteens, hotels, laptops, restaurants"
