from aspectstream.events import Review
from aspectstream.suggestions import judge_reviews


def test_each_sentence_of_the_domain_counts_once(analyzer):
    reviews = [
        Review(title="Great pizza", text="The waiter was rude."),
        Review(text="The waiter was rude.", domain=" Restaurants"),
        Review(text="The bed was hard.", domain="hotels"),
        Review(text="The soup was cold.", deleted=True),
    ]
    found = {text: [guess[:2] for guess in guesses] for text, guesses in judge_reviews(analyzer, reviews)}
    assert found == {
        "Great pizza": [("FOOD#QUALITY", "positive")],
        "The waiter was rude.": [("SERVICE#GENERAL", "negative")],
    }
