"""Model-written reviews of each kind that trips up other tools. None of them is in the training data.

A model is right only most of the time, so each kind may miss one case; `+` is praise, `-` a complaint, and `!` forbids.
"""

import pytest

NARRATION = "we drove over after the game and met my cousins outside and went in and "

KINDS = {
    "end of a long review": [
        ("We met near the station around six. " * 1300 + "The hostess was very rude.", "service-"),
        ("My aunt was in town that week. " * 200 + "My chicken was raw in the middle.", "food-"),
        ("It was a Thursday.\n" * 500 + "Far too expensive.", "price-"),
    ],
    "run-on": [
        (NARRATION * 30 + "the bartender was really rude", "service-"),
        (NARRATION * 7 + "the noodles were cold and soggy", "food-"),
        (NARRATION * 3 + "the cake was amazing and " + NARRATION * 3, "food+"),
    ],
    "foreign dishes": [
        ("Bibimbap, japchae, tteokbokki: superb!", "food+"),
        ("Cacio e pepe, vitello tonnato, both excellent", "food+"),
        ("Mole poblano y tamales, so bland.", "food-"),
    ],
    "no space after a full stop": [
        ("Fantastic ribs.Waitress forgot us twice.", "food+ service-"),
        ("Dry burger.Lovely garden though.", "food- ambience+"),
        ("The wine was great!Service was painfully slow.", "drinks+ service-"),
    ],
    "abbreviations and prices": [
        ("Lunch on Mt. Vernon Ave. was only $8.95, a steal.", "price+"),
        ("They want $6.50 for a Dr. Pepper, a total rip-off.", "price-"),
        ("The branch on Oak Ln. charges a very fair $9.", "price+"),
        ("At $42.00 the 8 oz. fillet is overpriced.", "price-"),
    ],
    "runs of digits": [
        ("Ticket " + "31" * 300 + " came and the rice was stale.", "food-"),
        ("Friendly staff " + "9" * 2000, "service+"),
        ("0" * 900 + " the brownie was divine", "food+"),
    ],
    "curly apostrophes, capitals and markup": [
        ("The manager wasn’t helpful.", "service- !service+"),
        ("THE WINGS WERE GREASY AND COLD!!!!", "food-"),
        ("<p>Superb oysters.</p><p>The host wasn&#39;t polite.</p>", "food+ service- !service+"),
    ],
    "negated complaints": [
        ("Nothing bad to say about the waiters.", "service+ !service-"),
        ("The calamari was not rubbery in the least.", "food+ !food-"),
        ("We never had to wait for a refill.", "service+ !service-"),
        ("No issues with the food whatsoever.", "!food-"),
    ],
    "negation stays in its clause": [
        ("The decor isn't pretty but the dumplings are great.", "ambience- food+ !food-"),
        ("Not cheap, but the staff are lovely.", "price- service+ !service-"),
        ("I didn't like the coffee, but the croissant was perfect.", "drinks- food+ !food-"),
    ],
    "opposite aspects": [
        ("Wonderful sushi, dreadful service.", "food+ service- !food- !service+"),
        ("Our server was a delight, but the lasagna was inedible.", "service+ food- !service- !food+"),
        ("The cocktails were weak although the rooftop is gorgeous.", "drinks- !drinks+"),
    ],
    "both polarities of one aspect": [
        ("The lamb was superb but the potatoes were burnt.", "food+ food-"),
        ("Awful soup, excellent bread.", "food+ food-"),
        ("The host was charming, but our waiter was rude.", "service+ service-"),
    ],
    "wishes and conditionals": [
        ("I wish the waiters were friendlier.", "service- !service+"),
        ("The curry would have been good if it had any spice.", "food- !food+"),
        ("If only the music were quieter.", "ambience- !ambience+"),
        ("If you want fresh fish, go somewhere else.", "!food+"),
    ],
    "comparisons": [
        ("The diner next door has much better pancakes.", "food- !food+"),
        ("Their ramen is better than any I had in Tokyo.", "food+ !food-"),
        ("I get friendlier service at the post office.", "service- !service+"),
    ],
    "sarcasm": [
        ("Wonderful, it only took two hours to get our check.", "service- !service+"),
        ("Thanks for ignoring us all evening, guys.", "service- !service+"),
        ("Nothing says fine dining like a frozen lasagna.", "!food+"),
    ],
    "fragments": [
        ("yummy tacos slow waiter too pricey", "food+ service- price-"),
        ("cozy room bland soup", "ambience+ food-"),
        ("nice staff stale bagels great coffee", "service+ food- drinks+"),
    ],
    "rare words": [
        ("The polenta was claggy.", "food- !service- !ambience-"),
        ("The brisket was leathery.", "food- !service- !ambience-"),
        ("Our waiter was supercilious.", "service- !food-"),
    ],
    "context decides": [
        ("The lemonade was ice cold.", "!drinks-"),
        ("Warm bread and warm white wine.", "drinks-"),
        ("Prices are low and so is the quality.", "price+"),
        ("The beer list is long, and so was the delay before we could order.", "drinks+ service-"),
    ],
    "idioms": [
        ("The pork belly is to die for.", "food+"),
        ("The chowder really hit the spot.", "food+"),
        ("Our waiter really dropped the ball that night.", "service-"),
    ],
    "implied aspects": [
        ("It took half an hour for anybody to bring menus.", "service-"),
        ("We had to shout to hear each other.", "ambience-"),
        ("I had to ask three times for a fork.", "service-"),
    ],
    "no opinion": [
        ("My brother picked the date.", ""),
        ("We got there at seven on Friday.", ""),
        ("I ordered the salmon and she had the penne.", ""),
    ],
}


def is_right(analyzer, text, expected):
    signs = {"positive": "+", "negative": "-", "neutral": "0"}
    found = {opinion.theme + signs[opinion.polarity] for opinion in analyzer.analyze(text).opinions}
    if not expected:
        return not found
    return all((each.lstrip("!") in found) != each.startswith("!") for each in expected.split())


@pytest.mark.parametrize("kind", KINDS)
def test_kind(analyzer, kind):
    missed = [text[-80:] for text, expected in KINDS[kind] if not is_right(analyzer, text, expected)]
    assert len(missed) <= 1, missed
