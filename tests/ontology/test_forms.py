import pytest

from aspectstream.ontology.forms import INFLECTIONS, spellings
from aspectstream.ontology.phrases import Phrases


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Top-notch", {"top notch"}),
        ("worth (every) penny|cent", {"worth penny", "worth cent", "worth every penny", "worth every cent"}),
        ("can't fault", {"can't fault", "cant fault", "can not fault", "cannot fault"}),
        ("crêpe", {"crêpe", "crepe"}),
        ("chef's table", {"chef 's table", "chefs table"}),
        ("***", set()),
        ("a|b|c|d " * 12, set()),
    ],
)
def test_spellings(entry, expected):
    assert set(spellings(entry)) == expected


@pytest.mark.parametrize(
    ("kind", "phrase", "expected"),
    [
        ("noun", "fish curry", {"fish curries"}),
        ("noun", "sandwich", {"sandwiches"}),
        ("verb", "rip off", {"rips off", "ripped off", "ripping off"}),
        ("verb", "take ages", {"takes ages", "took ages", "taken ages", "taking ages"}),
        ("verb", "enjoy", {"enjoys", "enjoyed", "enjoying"}),
        ("adjective", "tasty", {"tastier", "tastiest", "tastily"}),
        ("adjective", "terrible", {"terribly"}),
    ],
)
def test_inflections(kind, phrase, expected):
    assert {form for inflect in INFLECTIONS[kind] for form in inflect(phrase)} == expected


def test_the_longest_phrase_wins_and_a_near_miss_hides_nothing():
    phrases = Phrases({"ice": 1, "ice cream": 2, "ice cold beer": 3, "cold": 4})
    assert phrases.find(["ice", "cream", "ice", "cold", "tea"]) == [(0, 2, 2), (2, 3, 1), (3, 4, 4)]


def test_a_contraction_keeps_the_apostrophe_that_tells_it_from_another_word():
    assert spellings("we're|i'm|we'll") == ["we 're", "i 'm", "im", "we 'll"]
