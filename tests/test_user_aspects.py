from types import SimpleNamespace

import pytest

from aspectstream import Analyzer
from aspectstream.engines.engine import Stance
from aspectstream.ontology import Verdict
from aspectstream.user_aspects import with_user_aspect

ENTRIES = """
@prefix : <urn:aspectstream:ontology#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:ColdDrink :noun "screwdriver", "tepache" .
:Meh rdfs:subClassOf :Negative ; :lex "mid" .
"""


@pytest.fixture(scope="module", params=["neural", "classic"])
def opinions(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("entries") / "ours.ttl"
    path.write_text(ENTRIES)
    analyzer = Analyzer.load(engine=request.param, ontology=path)
    return lambda text: analyzer.analyze(text).opinions


def test_only_the_opinion_on_the_users_word_moves(opinions):
    found = {(each.theme, each.polarity) for each in opinions("The screwdriver was great, the pizza awful.")}
    assert found == {("drinks", "positive"), ("food", "negative")}


def test_an_aspect_that_only_the_user_knows_is_not_doubted(opinions):
    (drink,) = [each for each in opinions("Tepache and pizza were great.") if each.theme == "drinks"]
    assert (drink.polarity, drink.targets[0].text) == ("positive", "Tepache")
    assert drink.confidence > 0.5


def test_a_users_word_without_a_target_still_decides(opinions):
    assert {(each.polarity, each.decided_by) for each in opinions("It was mid.")} == {("negative", "user_rule")}


def test_a_users_word_is_the_target_where_the_engine_marks_none():
    found = SimpleNamespace(aspect="POWER", presence=0.9, polarities=["negative"], stance=lambda _: Stance(0.9, [], []))
    reading = SimpleNamespace(targets=lambda _: [(4, 11)], verdict=lambda _: Verdict(frozenset(), (), False))
    (corrected,) = with_user_aspect([found], found, reading, ["POWER"])
    assert corrected.stance("negative").targets == [(4, 11)]
