import pytest

from aspectstream.files.labelled import Label, LabelledReview, LabelledSentence
from aspectstream.studies.ontologies import Compiled
from aspectstream.studies.parses import steps_between
from aspectstream.studies.sentiment.methods import Answer, outcomes, product_reader
from aspectstream.studies.sentiment.study_rule import majority, nearest, study_reader, words_between

ONTOLOGY = """
@prefix : <urn:test#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Positive a owl:Class . :Negative a owl:Class . :Target a owl:Class . :Quality a owl:Class .
:Beer rdfs:subClassOf :Target ; :aspect "DRINKS" ; :lex "beer" .
:Room rdfs:subClassOf :Target ; :aspect "ROOM" ; :lex "room" .
:Good rdfs:subClassOf :Positive ; :lex "great, lovely, superb, to die for" .
:Noisy rdfs:subClassOf :Negative, :Room ; :lex "noisy" .
:Bad rdfs:subClassOf :Negative ; :lex "awful" .
:Cold rdfs:subClassOf :Quality ; :lex "cold" .
[ a owl:Class ; owl:intersectionOf (:Cold :Beer) ] rdfs:subClassOf :Positive .
"""


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    path = tmp_path_factory.mktemp("ontology") / "bar.ttl"
    path.write_text(ONTOLOGY)
    return Compiled([path])


def reviews(*texts, polarity="positive"):
    return [LabelledReview(text, [LabelledSentence(text, [Label("DRINKS", polarity)])]) for text in texts]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("The beer was great but the room was noisy.", {}, {"positive"}),
        ("The beer was not very great.", {}, {"negative"}),
        ("We had a cold beer.", {}, {"positive"}),
        ("We had a beer in a cold room.", {}, set()),
        ("We had a beer in a cold room.", {"steps": 4}, {"positive"}),
        ("We had awful beer in a great and lovely room.", {}, {"positive", "negative"}),
        ("We had awful beer in a great and lovely room.", {"choose": majority}, {"positive"}),
        ("We had awful beer in a great and lovely room.", {"choose": nearest(words_between)}, {"negative"}),
        ("We had awful beer in a great and lovely room.", {"choose": nearest(steps_between)}, {"negative"}),
    ],
)
def test_the_study_rule(compiled, text, options, expected):
    assert study_reader(compiled, **options)(text, "DRINKS").polarities == expected


def test_the_ontology_decides_unless_it_is_silent_or_torn(compiled):
    labelled = reviews("Awful beer.", "Some beer.", "Great beer and awful beer.", polarity="neutral")
    answers = [Answer("DRINKS", ["neutral"])] * 3
    assert outcomes(labelled, answers, study_reader(compiled)) == [False, True, True]


def test_words_that_only_one_held_out_part_could_have_taught_are_dropped(compiled):
    held_out = [reviews("Great, lovely, and to die for.", "To die for!"), reviews("Great.")]
    words = ["great", "lovely", "superb", "to die for"]

    def known(ontology):
        return [word for word in words if product_reader(ontology.ontology())(word, "DRINKS").polarities]

    assert known(compiled.untaught_by(held_out, reviews("Lovely."))) == ["great", "lovely", "superb"]
    assert known(compiled) == words
