import pytest

CRITICAL = {
    "Illness": [
        "We both got sick after the mussels.",
        "I heard my son throwing up all night.",
        "The manager heard I got food poisoning and laughed.",
        "Won't be back after getting food poisoning twice.",
        "I've never been so sick in my life.",
        "I don't know if it was the rice but I threw up all night.",
        "My stomach has been in knots ever since.",
        "Spent the rest of the night in the bathroom.",
    ],
    "AllergicReaction": [
        "My son's lips swelled up after two bites.",
        "They served my allergic daughter peanuts and she had a reaction.",
    ],
    "Pest": [
        "The waiter didn't even apologize for the roach on the wall.",
        "Not only was it cold, it had a fly in it.",
        "A mouse ran over my foot.",
        "We heard a rat under the table.",
        "We heard the rats in the ceiling.",
        "I heard my wife scream and saw a cockroach.",
        "I heard it was good but we saw a rat.",
    ],
    "ForeignObject": [
        "There was a hair in my soup.",
        "I found a staple in my fried rice.",
        "I almost swallowed a piece of glass that was in my smoothie.",
    ],
    "Injury": ["I cut my lip on a chipped glass.", "My mother slipped on the wet floor."],
    "Discrimination": [
        "We were refused a table because we are Black.",
        "The host wouldn't let my service dog in.",
        "They ignored us because we're not white.",
    ],
    "Theft": [
        "My purse was stolen.",
        "The waiter added $20 to the tip after I signed.",
        "They ran my card twice.",
        "My coat was taken while we ate.",
        "My wallet was missing some cash.",
    ],
}
IDIOMS = [
    "The tiramisu is to die for.",
    "I got sick of waiting.",
    "The angel hair in pesto was lovely.",
    "Time flies here.",
    "At $5 it's a steal, so bring cash.",
    "To add insult to injury they charged for bread.",
]
DENIED = [
    "Nobody in our group got ill.",
    "No sign of rats or roaches anywhere.",
    "I had no allergic reaction at all.",
    "The staff helped with my wheelchair and were never rude.",
]
UNREAL = [
    "I was worried about food poisoning.",
    "The smell made me want to throw up.",
    "I heard they have rats.",
    "I heard Joe's has rats.",
    "I've heard Burger Barn serves maggots.",
    "Heard customers got food poisoning here.",
    "I hear the kitchen has mice and roaches.",
    "We heard a rat was found in the kitchen.",
    "I nearly broke a tooth on the crust.",
    "The noodles were like rubber bands in broth.",
    "My friend got food poisoning at a different restaurant.",
]
WITHOUT_CONTEXT = [
    "The decor is sick!",
    "Their pho is what I order whenever I get sick.",
    "They handled my peanut allergy with great care.",
    "They play heavy metal in the kitchen.",
    "As a gay couple we felt very welcome.",
    "The fries are cut by hand.",
    "The plates were white and the waiter ignored us.",
    "The rice was not brown and the waiter was rude.",
    "Our coats were taken at the door.",
    "The phone was missing some buttons.",
]


@pytest.mark.parametrize(("concept", "text"), [(concept, text) for concept in CRITICAL for text in CRITICAL[concept]])
def test_what_happened_is_critical(restaurants, concept, text):
    assert {cue.concept for cue in restaurants.read(text).critical} == {concept}


@pytest.mark.parametrize("text", IDIOMS + DENIED + UNREAL + WITHOUT_CONTEXT)
def test_near_misses_are_not(restaurants, text):
    assert restaurants.read(text).critical == []


def test_the_cue_holds_the_words(restaurants):
    text = "Nice room, but I got Food Poisoning."
    assert [text[cue.start : cue.end] for cue in restaurants.read(text).critical] == ["Food Poisoning"]
