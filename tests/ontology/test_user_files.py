import pytest

from aspectstream.ontology import Ontology, bundled_files

FOOD, SERVICE, DRINKS = "FOOD#QUALITY", "SERVICE#GENERAL", "DRINKS#QUALITY"

ENTRIES = """
:Kottu rdfs:subClassOf :HotDish ; :lex "kottu, cold press, ants in a tree" .
:Drink :lex "toddy" .
:Slang rdfs:subClassOf :Positive ; :lex "nasty, sick" .
:Names rdfs:subClassOf :Ignored ; :lex "lovely, disappoint, roach" .
:Great rdfs:subClassOf :Negative ; :lex "grating" .
:Hover rdfs:subClassOf :Service, :Negative ; :lex "loiter, wait" .
[ owl:intersectionOf (:Cold :Soup) ] rdfs:subClassOf :Positive .
[ owl:intersectionOf (:Fresh :Staff) ] rdfs:subClassOf :Negative .
:Fire rdfs:subClassOf :Critical ; :lex "catch fire" .
:Undercooked rdfs:subClassOf :Critical .
[ owl:intersectionOf (:Raw :Meat) ] rdfs:subClassOf :Undercooked .
"""


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    path = tmp_path_factory.mktemp("user") / "ours.ttl"
    path.write_text(
        "@prefix : <urn:mine#> . @prefix owl: <http://www.w3.org/2002/07/owl#> ."
        "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ." + ENTRIES
    )
    return Ontology.load(bundled_files("restaurants"), [path])


@pytest.mark.parametrize(
    ("text", "aspect", "polarities", "by_user"),
    [
        pytest.param("The kottus were cold.", FOOD, {"negative"}, True, id="a dish inherits axioms"),
        pytest.param("Awful toddy.", DRINKS, {"negative"}, False, id="a word for a bundled class"),
        pytest.param("The ribs are nasty.", FOOD, {"positive"}, True, id="a corrected word"),
        pytest.param("The ribs are not nasty.", FOOD, {"negative"}, True, id="negated"),
        pytest.param("Nasty ribs, soggy fries.", FOOD, {"positive"}, True, id="only the user's cues count"),
        pytest.param("Nasty ribs, rude staff.", SERVICE, {"negative"}, False, id="other aspects are untouched"),
        pytest.param("Lovely pasta.", FOOD, set(), False, id="a silenced word"),
        pytest.param("Disappointing pasta.", FOOD, set(), False, id="silenced in every form"),
        pytest.param("Great pasta.", FOOD, {"positive"}, False, id="a taken name makes a new class"),
        pytest.param("The soup was cold.", FOOD, {"positive"}, True, id="an exception to an axiom"),
        pytest.param("The steak was cold.", FOOD, {"negative"}, False, id="the axiom holds elsewhere"),
        pytest.param("The waiter got fresh.", SERVICE, {"negative"}, True, id="an axiom on a sentiment word"),
        pytest.param("A great waiter.", SERVICE, {"positive"}, False, id="an inflection takes no target"),
        pytest.param("I'm sick of it.", FOOD, {"negative"}, False, id="a longer bundled phrase stays"),
    ],
)
def test_verdicts(ours, text, aspect, polarities, by_user):
    verdict = ours.read(text).verdict(aspect)
    assert (verdict.polarities, verdict.by_user) == (polarities, by_user)


def test_a_users_phrase_displaces_one_that_it_overlaps(ours):
    assert ours.read("An ice cold press").targets(FOOD) == [(7, 17)]


@pytest.mark.parametrize(
    ("text", "aspects"),
    [
        ("Two kottus, one toddy.", [FOOD, DRINKS]),
        ("They loitered.", [SERVICE]),
        ("The toddy is overpriced.", ["DRINKS#PRICES", DRINKS]),
        ("Great pizza.", []),
        ("Nasty.", []),
    ],
)
def test_user_aspects(ours, text, aspects):
    assert ours.read(text).user_aspects == aspects


@pytest.mark.parametrize(
    ("text", "aspects"),
    [("It was nasty.", ["RESTAURANT#GENERAL"]), ("Nasty ribs.", []), ("It was awful.", []), ("Was it nasty?", [])],
)
def test_a_users_word_without_a_target_falls_to_the_summary(ours, text, aspects):
    reading = ours.read(text)
    assert reading.user_fallback == aspects
    assert all(reading.verdict(aspect).by_user for aspect in aspects)


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("The tablecloth caught fire.", ["Fire"]),
        ("It never caught fire.", []),
        ("The chicken was raw.", ["Undercooked"]),
        ("The carrots were raw.", []),
        ("We fished for roach.", []),
        ("We had the ants in a tree.", []),
        ("It made me sick all night.", ["Illness"]),
    ],
)
def test_critical_concepts(ours, text, concepts):
    assert [cue.concept for cue in ours.read(text).critical] == concepts


def test_the_digest_follows_the_content_and_not_the_path(small_base, turtle):
    def digest(word, name):
        return Ontology.load([small_base], [turtle(f':Food :lex "{word}" .', name)]).digest

    assert digest("kottu", "a.ttl") == digest("kottu", "b.ttl") != digest("hopper", "a.ttl")


def test_a_later_file_can_move_an_aspect_to_another_theme(with_entries):
    ontology = with_entries(':Portions :theme "portions" ; :aspect "FOOD#STYLE_OPTIONS" .')
    assert (ontology.theme("FOOD#STYLE_OPTIONS"), ontology.theme(FOOD)) == ("portions", "food")


def test_a_domain_has_its_bundled_file_in_any_letter_case():
    assert [path.name for path in bundled_files("Restaurants")] == ["core.ttl", "restaurants.ttl"]


@pytest.mark.parametrize(
    ("stored", "given", "text"),
    [
        (':A rdfs:subClassOf :Negative ; :lex "wild" .', ':B rdfs:subClassOf :Positive ; :lex "wild" .', "wild soup"),
        (
            ':A rdfs:subClassOf :Negative ; :lex "zinged" .',
            ':B rdfs:subClassOf :Positive ; :verb "zing" .',
            "it zinged",
        ),
        (
            "[ owl:intersectionOf (:Cold :Food) ] rdfs:subClassOf :Negative .",
            "[ owl:intersectionOf (:Cold :Food) ] rdfs:subClassOf :Positive .",
            "cold soup",
        ),
    ],
)
def test_a_given_file_overrules_one_that_a_model_folder_keeps(small_base, turtle, stored, given, text):
    def ruling(*files):
        verdict = Ontology.load([small_base], files, stored_files=[turtle(stored, "kept.ttl")]).read(text).verdict(FOOD)
        return verdict.polarities, verdict.by_user

    assert ruling() == ({"negative"}, True)
    assert ruling(turtle(given)) == ({"positive"}, True)
