import re
from collections import Counter

import pytest

from aspectstream.cli.main import main
from aspectstream.errors import UserError
from aspectstream.ontology import Ontology, bundled_files, find_faults

FAULTS = {
    "two polarities": (
        ':Odd rdfs:subClassOf :Positive, :Negative ; :lex "odd" .',
        "Odd: it is both Positive and Negative",
    ),
    "against the base": (":Good rdfs:subClassOf :Negative .", "Good: it is both .* a class of your own"),
    "one word twice": (
        ':A rdfs:subClassOf :Positive ; :lex "odd" . :B rdfs:subClassOf :Negative ; :lex "odd" .',
        '"odd": under A and B it is both',
    ),
    "disjoint": (
        ':Food owl:disjointWith :Service . :Odd rdfs:subClassOf :Food, :Service ; :lex "odd" .',
        "Odd: it is in classes that are disjoint",
    ),
    "axioms that disagree": (
        "[ owl:intersectionOf (:Cold :Service) ] rdfs:subClassOf :Positive, :Negative .",
        "Cold and Service: the axioms on them disagree",
    ),
    "unknown aspect": (
        ':Dish :aspect "FOOD#QUALTY" ; :lex "kottu" .',
        r"Dish: unknown aspect .*did you mean FOOD#QUALITY",
    ),
    "unknown class": (':Slow rdfs:subClassOf :Negative, :Servce ; :lex "slow" .', "Slow: .* no class Servce .*Service"),
    "unreachable": (':Dish :lex "kottu" .', "Dish.*: its words lead nowhere"),
    "unknown annotation": (':Food :lexx "kottu" .', r"Food: unknown annotation lexx \(did you mean lex"),
    "misspelt subClassOf": (":Food rdfs:subclassOf :Target .", "Food: cannot apply .*did you mean subClassOf"),
    "restriction": (
        ":Food rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :has ; owl:someValuesFrom :Good ] .",
        "Food: cannot apply its subClassOf",
    ),
    "union on the right": (":Food rdfs:subClassOf [ owl:unionOf (:Good :Cold) ] .", "Food: cannot apply"),
    "complement": (
        "[ owl:complementOf :Good ] rdfs:subClassOf :Negative .",
        "the axiom on Good, Negative: cannot apply",
    ),
    "circular expression": (
        "_:x owl:intersectionOf (_:x :Good) ; rdfs:subClassOf :Negative .",
        "the axiom on Good, Negative: cannot apply",
    ),
    "individual": (":Good a :Food .", "Good: only classes are read"),
    "word without quotes": (":Food :lex :kottu .", 'Food: lex takes a text; write "kottu"'),
    "no word": (':Food :lex "***" .', r'Food: "\*\*\*" cannot be matched'),
    "bad reach": (':Near rdfs:subClassOf :Clue ; :within "far" ; :lex "in" .', "Near: within is far"),
    "axiom on two targets": (
        "[ owl:intersectionOf (:Food :Service) ] rdfs:subClassOf :Negative .",
        "Food and Service: .* never applies",
    ),
    "axiom on two qualities": (
        "[ owl:intersectionOf (:Cold :Good :Food) ] rdfs:subClassOf :Negative .",
        "Cold and Food and Good: .* never applies",
    ),
    "syntax": (':Food :lex "a" .\n:Food :lex kottu .', "line 5: this is not valid Turtle"),
    "open quote": (':Food :lex """kottu', "line 5: this is not valid Turtle"),
}


@pytest.mark.parametrize(("entries", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_stops_the_load_and_names_the_entry(small_base, turtle, entries, message):
    with pytest.raises(UserError, match=rf"ours\.ttl[:,] {message}") as refusal:
        Ontology.load([small_base], [turtle(entries)])
    assert "\n" not in str(refusal.value)


def test_a_users_aspects_are_checked_against_the_models(small_base, turtle):
    files = [small_base], [turtle(':Garden :aspect "GARDEN" ; :lex "lawn" .')]
    assert "GARDEN" in Ontology.load(*files, aspects=["GARDEN"]).aspects
    assert len(find_faults(*files)) == 1


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (":Kottu rdfs:subClassOf :Food .", "Kottu: no word leads to it"),
        (':Chewy rdfs:subClassOf :Quality ; :lex "chewy" .', "Chewy: no axiom is about it"),
        (':Smoke rdfs:subClassOf :Suspect ; :lex "smoke" .', "Smoke: no axiom is about it"),
    ],
)
def test_a_class_that_does_nothing_is_warned_of(small_base, turtle, caplog, entries, message):
    files = [small_base], [turtle(entries)]
    Ontology.load(*files)
    assert caplog.messages == find_faults(*files)
    assert message in caplog.text


@pytest.mark.parametrize("domain", ["restaurants", "unknown"])
def test_the_bundled_files_have_none(domain):
    assert find_faults(bundled_files(domain)) == []


def test_check_lists_them_all(turtle, capsys):
    path = turtle(
        FAULTS["two polarities"][0] + FAULTS["unknown aspect"][0] + FAULTS["unknown class"][0].replace("Slow", "S")
    )
    assert main(["ontology", "check", str(path)]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert sorted(line.split(": ")[1] for line in lines) == ["Dish", "Odd", "S"]


def test_check_passes_a_sound_file(turtle, capsys):
    assert main(["ontology", "check", "--ontology", str(turtle(':Food :lex "kottu" .'))]) == 0
    assert capsys.readouterr().out == "No faults in core.ttl, restaurants.ttl, ours.ttl.\n"


@pytest.mark.parametrize("domain", ["restaurants", "hotels", "laptops"])
def test_no_two_bundled_classes_share_a_name_by_accident(domain):
    turtle = "".join(path.read_text() for path in bundled_files(domain))
    declared = Counter(re.findall(r"^:(\w+) a owl:Class", turtle, re.MULTILINE))
    assert [name for name, count in declared.items() if count > 1] == []
