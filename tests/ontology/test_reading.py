import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from aspectstream.ontology import Cue, Ontology, bundled_files

FOOD, PORTIONS, FOOD_PRICES = "FOOD#QUALITY", "FOOD#STYLE_OPTIONS", "FOOD#PRICES"
DRINKS, SERVICE, AMBIENCE = "DRINKS#QUALITY", "SERVICE#GENERAL", "AMBIENCE#GENERAL"
OVERALL, PRICES = "RESTAURANT#GENERAL", "RESTAURANT#PRICES"
GOOD, BAD, TORN, SILENT = {"positive"}, {"negative"}, {"positive", "negative"}, set()

THREE_KINDS_OF_WORD = [
    ("Superb.", {FOOD: GOOD, SERVICE: GOOD}),
    ("So noisy.", {AMBIENCE: BAD, FOOD: SILENT}),
    ("Cold beer and cold fries.", {DRINKS: GOOD, FOOD: BAD}),
    ("The prices are high, but so is the view.", {PRICES: BAD}),
    ("The gazpacho was cold.", {FOOD: SILENT}),
    ("The burger was tiny.", {PORTIONS: BAD, FOOD: SILENT}),
]
SURFACE_FORMS = [
    ("The tastiest dumplings.", {FOOD: GOOD}),
    ("They IGNORED us.", {SERVICE: BAD}),
    ("The creme brulee is to die for", {FOOD: GOOD, SERVICE: SILENT}),
    ("Top-notch service", {SERVICE: GOOD}),
    ("Never again.", {OVERALL: BAD}),
    ("We'll be back.", {OVERALL: GOOD}),
    ("Pizza 😍", {FOOD: GOOD}),
    ("We came for fine dining with my best friend.", {OVERALL: SILENT}),
]
NEGATION = [
    ("The pasta wasn't very good.", {FOOD: BAD}),
    ("the pasta wasnt good", {FOOD: BAD}),
    ("The pasta wasn’t good", {FOOD: BAD}),
    ("I don't think the staff are friendly.", {SERVICE: BAD}),
    ("Not bad.", {FOOD: GOOD}),
    ("The waiter was neither friendly nor helpful.", {SERVICE: BAD}),
    ("The fish was not fresh or tasty.", {FOOD: BAD}),
    ("It's not cheap, but the steak is great.", {PRICES: BAD, FOOD: GOOD}),
    ("No reservations and great food.", {FOOD: GOOD}),
    ("No complaints about the service.", {SERVICE: GOOD}),
    ("Not only delicious but cheap.", {FOOD: GOOD, PRICES: GOOD}),
    ("I can't recommend this place enough.", {OVERALL: GOOD}),
    ("I can't recommend this place.", {OVERALL: BAD}),
    ("The staff couldn't have been friendlier.", {SERVICE: GOOD}),
    ("I have never had such bad service.", {SERVICE: BAD}),
    ("We will not be back.", {OVERALL: BAD}),
    ("Nobody apologized.", {SERVICE: BAD}),
    ("The waiter apologized.", {SERVICE: SILENT}),
    ("There's not a dish I haven't enjoyed.", {FOOD: SILENT}),
    ("The cake was too sweet.", {FOOD: BAD}),
    ("The cake was not too sweet.", {FOOD: SILENT}),
    ("We had the cake too.", {FOOD: SILENT}),
]
NOT_ASSERTED = [
    ("I wish the staff were friendly and helpful.", {SERVICE: SILENT}),
    ("If the food were good, I'd tell you.", {FOOD: SILENT}),
    ("If you go, the pizza is great.", {FOOD: GOOD}),
    ("Is the food good?", {FOOD: SILENT}),
    ("Great pizza! Was the waiter rude?", {FOOD: GOOD, SERVICE: SILENT}),
    ('We had the "fresh" fish.', {FOOD: SILENT}),
    ("We expected great food.", {FOOD: SILENT}),
    ("The place next door is friendlier.", {SERVICE: SILENT}),
    ("It was more salty than delicious.", {FOOD: BAD}),
    ("The pasta was good, but it had seen a freezer.", {FOOD: SILENT}),
]
SEVERAL_ASPECTS = [
    ("Lovely pasta, but we waited an hour.", {FOOD: GOOD, SERVICE: BAD}),
    ("The food was great but the service was terrible.", {FOOD: GOOD, SERVICE: BAD, AMBIENCE: SILENT}),
    ("great food terrible service", {FOOD: GOOD, SERVICE: BAD}),
    ("Great steak, soggy fries.", {FOOD: TORN}),
    ("The food and the service were awful.", {FOOD: BAD, SERVICE: BAD}),
    ("Great food, wine and service.", {FOOD: GOOD, DRINKS: GOOD, SERVICE: GOOD}),
    ("I had the steak and the service was awful.", {FOOD: SILENT, SERVICE: BAD}),
    ("The pizza was delicious and the wine came in a jug.", {FOOD: GOOD, DRINKS: SILENT}),
    ("Excellent sushi, but overpriced.", {FOOD: GOOD, FOOD_PRICES: BAD}),
    ("Great curry and lovely staff.", {OVERALL: GOOD, AMBIENCE: SILENT}),
    ("Great curry, but never again.", {OVERALL: BAD}),
    ("Great curry, small portions.", {FOOD: GOOD, PORTIONS: BAD}),
    ("A superb wine list and an awful menu.", {"DRINKS#STYLE_OPTIONS": GOOD, PORTIONS: BAD}),
]


@pytest.mark.parametrize(
    ("text", "expected"), THREE_KINDS_OF_WORD + SURFACE_FORMS + NEGATION + NOT_ASSERTED + SEVERAL_ASPECTS
)
def test_verdicts(restaurants, text, expected):
    reading = restaurants.read(text)
    assert {aspect: reading.verdict(aspect).polarities for aspect in expected} == expected


def test_a_cue_gives_its_words_concept_and_negation(restaurants):
    verdict = restaurants.read("İİ: the pasta was not lovely").verdict(FOOD)
    assert verdict.cues == [Cue(22, 28, "Lovely", True, "negative")]
    assert not verdict.by_user


@pytest.mark.parametrize(
    ("text", "aspect", "expected"),
    [
        ("The chicken tikka masala was great, and I had naan before.", FOOD, ["chicken tikka masala"]),
        ("Loved the tacos and the salsa", FOOD, ["tacos", "salsa"]),
        ("We had pho.", FOOD, ["pho"]),
        ("The service at this place is great.", SERVICE, ["service"]),
        ("We waited an hour.", SERVICE, []),
    ],
)
def test_targets(restaurants, text, aspect, expected):
    assert [text[start:end] for start, end in restaurants.read(text).targets(aspect)] == expected


def test_a_parse_ties_a_quality_to_a_distant_target(restaurants):
    words = ["Fries", "served", "alongside", "beers", "were", "cold"]
    deps = ["nsubj", "acl", "prep", "pobj", "ROOT", "acomp"]
    doc = Doc(Vocab(), words=words, heads=[4, 0, 1, 2, 4, 4], deps=deps)
    reading = restaurants.read(doc.text, lambda _: doc)
    assert (reading.verdict(FOOD).polarities, reading.verdict(DRINKS).polarities) == (BAD, SILENT)
    assert restaurants.read(doc.text).verdict(FOOD).polarities == SILENT


@pytest.mark.parametrize("text", ["Great food and rude staff.", "The soup was cold.", "Cold beer and cold fries."])
def test_no_parse_is_made_where_position_is_enough(restaurants, text):
    assert restaurants.read(text, lambda _: pytest.fail("asked for a parse")).verdict(FOOD).polarities


def test_themes(restaurants):
    assert len(restaurants.aspects) == 12
    themes = {aspect: restaurants.theme(aspect) for aspect in restaurants.aspects}
    assert set(themes.values()) == {"food", "drinks", "service", "price", "ambience", "location", "overall"}
    assert (themes[FOOD_PRICES], themes[PORTIONS], themes[OVERALL]) == ("price", "food", "overall")
    assert restaurants.theme("BATTERY#QUALITY") == "battery"


def test_an_unknown_domain_has_only_generic_words():
    core = Ontology.load(bundled_files("../bicycles"))
    assert core.aspects == []
    assert core.read("The brakes are superb").verdict("BRAKES").polarities == GOOD
    assert core.read("The brakes were expensive").verdict("BRAKES").polarities == SILENT


WORDS = "not too the soup cold and , but ? ( if great beer sick made me hair in or no İ 's - 😍 glass found"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=14).map(" ".join))
def test_any_text_gives_spans_inside_it(restaurants, text):
    reading = restaurants.read(text)
    spans = [cue[:2] for cue in reading.critical]
    for aspect in (FOOD, DRINKS, "UNKNOWN"):
        spans += [cue[:2] for cue in reading.verdict(aspect).cues] + reading.targets(aspect)
    assert all(0 <= start < end <= len(text) and text[start:end] == text[start:end].strip() for start, end in spans)


def test_all_aspects_at_once_are_each_aspect_alone():
    ontology = Ontology.load(bundled_files("restaurants"))
    aspects = ontology.aspects
    for text, _ in [*THREE_KINDS_OF_WORD, *SURFACE_FORMS, *NEGATION, ("Lovely, but the wine list", {})]:
        reading = ontology.read(text)
        assert reading.verdicts(aspects) == {each: found for each in aspects if (found := reading.verdict(each)).cues}
        assert reading.named(aspects) == {each: found for each in aspects if (found := reading.targets(each))}
