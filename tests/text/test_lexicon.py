from aspectstream.text.lexicon import read_words
from aspectstream.text.valence import sentiment_terms, valences


def test_words_are_cut_as_in_treebanks():
    words = read_words("I can't, dont, cannot: it's $12.50 at 10pm... :)")
    assert " ".join(word.lower for word in words) == "i ca n't , do nt , can not : it 's $ 12.50 at 10 pm ... :)"


def test_known_and_unknown_words():
    assert [word[1:] for word in read_words("Waiters ate zorble 7")] == [
        ("waiter", "NNS", 0, 7),
        ("eat", "VBD", 8, 11),
        ("zorble", "NN", 12, 18),
        ("7", "CD", 19, 20),
    ]


def singles(text):
    return " ".join(single for single, _ in sentiment_terms(read_words(text)))


def test_negation_reaches_to_the_end_of_its_clause():
    assert singles("wasn't very good but cheap") == "was not ¬very ¬good but cheap"
    assert singles("no wait, tasty") == "no ¬wait , tasty"
    assert singles("not only tasty") == "not only tasty"


def test_valence_follows_the_words():
    def valence(text):
        return sum(valences(sentiment_terms(read_words(text))))

    assert valence("delicious") > 0 > valence("not delicious")
    assert valence("zorble") == 0
