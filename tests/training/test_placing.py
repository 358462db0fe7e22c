from aspectstream.files.labelled import Label, LabelledReview, LabelledSentence
from aspectstream.training.placing import by_sentence
from aspectstream.training.splits import Corpus


def reviews(count, text, *labels):
    return [LabelledReview(str(number), [LabelledSentence(text, list(labels))]) for number in range(count)]


def test_a_label_follows_its_quoted_words_and_its_spans_count_from_that_sentence():
    labels = Label("zip", "negative", ((13, 16),), ((17, 23),)), Label("post", "neutral", (), ((3, 7),))
    whole = reviews(6, "It came. The zip sticks. Oh well.", *labels)
    assert by_sentence(Corpus(whole[:5], whole[5:])).development[0].sentences == [
        LabelledSentence("It came.", [labels[1]]),
        LabelledSentence("The zip sticks.", [Label("zip", "negative", ((4, 7),), ((8, 14),))]),
        LabelledSentence("Oh well.", []),
    ]


def test_a_corpus_that_is_labelled_by_sentence_stays_as_it_is():
    label = Label("zip", "negative")
    corpus = Corpus(reviews(9, "The zip sticks.", label) + reviews(1, "Ugh! The zip sticks.", label), [])
    assert by_sentence(corpus) == corpus
