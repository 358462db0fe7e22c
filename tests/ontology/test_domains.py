"""The hotel and laptop ontologies."""

import tomllib
from functools import cache

import pytest

from aspectstream.bundled import MODELS
from aspectstream.ontology import Ontology, bundled_files
from aspectstream.ontology.ontology import Compilation, Sources, find_faults
from aspectstream.ontology.vocabulary import ASPECT, RELATED_ASPECT, THEME

THEMES = {
    "hotels": "cleanliness comfort facilities food location overall price rooms service",
    "laptops": "battery design display hardware overall performance price software support",
}
VERDICTS = {
    "hotels": [
        ("The room was small but spotless.", "ROOMS#DESIGN_FEATURES", "negative"),
        ("The room was small but spotless.", "ROOMS#CLEANLINESS", "positive"),
        ("It is a small hotel.", "HOTEL#DESIGN_FEATURES", None),
        ("The shower was hot.", "ROOMS_AMENITIES#QUALITY", "positive"),
        ("The room was hot.", "ROOMS#COMFORT", "negative"),
        ("The walls are thin.", "ROOMS#COMFORT", "negative"),
        ("We heard no noise.", "HOTEL#COMFORT", "positive"),
        ("The heating didn't work.", "ROOMS_AMENITIES#QUALITY", "negative"),
        ("The wifi was slow.", "FACILITIES#QUALITY", "negative"),
        ("The wifi was slow.", "SERVICE#GENERAL", None),
        ("It is within walking distance of the old town.", "LOCATION#GENERAL", "positive"),
        ("We had a superior room at the Best Western.", "HOTEL#GENERAL", None),
        ("I would not stay here again.", "HOTEL#GENERAL", "negative"),
    ],
    "laptops": [
        ("The battery life is long.", "BATTERY#OPERATION_PERFORMANCE", "positive"),
        ("The boot time is long.", "LAPTOP#OPERATION_PERFORMANCE", "negative"),
        ("The speakers are loud.", "MULTIMEDIA_DEVICES#QUALITY", "positive"),
        ("The fan is loud.", "FANS_COOLING#QUALITY", "negative"),
        ("It is cheap.", "LAPTOP#PRICE", "positive"),
        ("The hinge is cheap.", "LAPTOP#QUALITY", "negative"),
        ("The trackpad is slow.", "MOUSE#OPERATION_PERFORMANCE", "negative"),
        ("The trackpad is slow.", "SUPPORT#QUALITY", None),
        ("Tech support was slow.", "SUPPORT#QUALITY", "negative"),
        ("It never crashes.", "LAPTOP#OPERATION_PERFORMANCE", "positive"),
        ("I will be returning it.", "LAPTOP#GENERAL", "negative"),
        ("I got it at Best Buy.", "LAPTOP#GENERAL", None),
    ],
}
CRITICAL = {
    "hotels": [
        ("The room was infested with bed bugs.", "BedBugs"),
        ("I woke up with bites on both arms.", "BedBugs"),
        ("There were ants in the sink.", "Pest"),
        ("We all caught a stomach bug.", "Illness"),
        ("Three of us got sick after the buffet.", "Illness"),
        ("A stranger opened our door at midnight.", "Intruder"),
        ("The balcony door would not lock.", "Intruder"),
        ("The maid took my earrings.", "Theft"),
        ("The fire door was padlocked.", "FireSafety"),
        ("The kitchenette smelled of gas.", "FireSafety"),
        ("The receptionist harassed my sister.", "Harassment"),
        ("There was blood on the towels.", "Biohazard"),
        ("My father slipped on the wet stairs.", "Injury"),
    ],
    "laptops": [
        ("The battery swelled within a year.", "SwollenBattery"),
        ("The case is bulging.", "SwollenBattery"),
        ("My Kindle Fire caught fire.", "Fire"),
        ("The adapter melted.", "Fire"),
        ("I heard a pop and then smelled burning.", "Fire"),
        ("The charger gave me a shock.", "ElectricShock"),
        ("It burned my leg.", "Injury"),
        ("I cut my thumb on the lid.", "Injury"),
    ],
}
NEAR_MISSES = {
    "hotels": [
        "We saw no bed bugs.",
        "I checked for bedbugs first.",
        "I was afraid of cockroaches.",
        "Other reviews mention rats.",
        "I woke up with mosquito bites.",
        "There are insects in the garden.",
        "We got sick of the food.",
        "Someone came into our room to repair the lamp.",
        "My phone was stolen at the airport.",
        "This suite is a steal.",
        "We had drinks by the fire.",
        "The bed was pushed against the wall.",
    ],
    "laptops": [
        "It is blazing fast.",
        "I love my Kindle Fire.",
        "Just fire up the browser.",
        "This laptop is a steal.",
        "The battery never swelled.",
        "I was worried the battery might explode.",
        "I read that the charger melts.",
        "My old laptop caught fire.",
        "The Dragon Touch shocked me with its quality.",
        "It slipped from my hands and cracked.",
        "This iPad is disabled and I was told to wait.",
        "My laptop was stolen.",
    ],
}


@cache
def bundled(domain):
    return Ontology.load(bundled_files(domain))


def cases(by_domain):
    return [(domain, *case) for domain, listed in by_domain.items() for case in listed]


@pytest.mark.parametrize("domain", THEMES)
def test_each_aspect_of_the_recipe_is_in_exactly_one_theme(domain):
    recipe = tomllib.loads((MODELS / domain / "recipe.toml").read_text())
    aspects = sorted(f"{entity}#{each}" for entity, attributes in recipe["aspects"].items() for each in attributes)
    knowledge = Compilation(Sources(tuple(bundled_files(domain)), (), None)).knowledge
    themed = [aspect for theme in knowledge.annotated(THEME) for aspect in knowledge.values(ASPECT, [theme.concept])]
    assert sorted(themed) == aspects == bundled(domain).aspects
    assert {each.value for each in knowledge.annotated(RELATED_ASPECT)} <= set(aspects)
    assert set(map(bundled(domain).theme, aspects)) == set(THEMES[domain].split())


@pytest.mark.parametrize("domain", THEMES)
def test_it_passes_the_checks_on_a_users_file(domain):
    core, own = bundled_files(domain)
    assert find_faults([core], [own]) == []


@pytest.mark.parametrize(("domain", "text", "aspect", "polarity"), cases(VERDICTS))
def test_verdicts(domain, text, aspect, polarity):
    assert bundled(domain).read(text).verdict(aspect).polarities == {polarity} - {None}


@pytest.mark.parametrize(("domain", "text", "concept"), cases(CRITICAL))
def test_what_happened_is_critical(domain, text, concept):
    assert {cue.concept for cue in bundled(domain).read(text).critical} == {concept}


@pytest.mark.parametrize(("domain", "text"), [(domain, text) for domain in NEAR_MISSES for text in NEAR_MISSES[domain]])
def test_near_misses_are_not(domain, text):
    assert bundled(domain).read(text).critical == []
