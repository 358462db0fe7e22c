import pytest

from aspectstream.ontology import Ontology, find_faults
from aspectstream.ontology.ontology import Sources
from aspectstream.suggestions import as_turtle, suggest

ASPECTS = BRAKES, SEAT, SHOP, WHOLE = "BRAKES", "SEAT", "SHOP", "WHOLE"
CORE = """
@prefix : <urn:core#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:Good rdfs:subClassOf :Positive ; :lex "good" .
:Bad rdfs:subClassOf :Negative ; :lex "bad" .
:Saddle rdfs:subClassOf :Ignored ; :phrase "back in the saddle" .
:Service rdfs:subClassOf :Target ; :noun "staff" .
:Rude rdfs:subClassOf :Service, :Negative ; :lex "rude" .
:Injury rdfs:subClassOf :Critical ; :noun "splinter" .
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    core = tmp_path_factory.mktemp("suggestions") / "core.ttl"
    core.write_text(CORE)
    return Sources((core,), (), ASPECTS)


@pytest.fixture(scope="module")
def sentences(judged):
    return [
        *judged("The [levers] *squeal*.", BRAKES, "negative", times=12),
        *judged("*Good* [calipers].", BRAKES, "positive"),
        *judged("The [calipers] are *soft*.", BRAKES, "negative"),
        *judged("The [saddle] is *soft*.", SEAT, "positive"),
        *judged("A *bad* [cushion].", SEAT, "negative"),
        *judged("A *bad* [splinter].", SEAT, "negative"),
        *judged("The [staff] were *rude*.", SHOP, "negative"),
        *judged("Just *spiffy*.", WHOLE, "positive", times=3),
        *judged("A *spiffy* [saddle].", SEAT, "positive", times=3),
        *judged("Such *spiffy* [levers].", BRAKES, "positive", times=3),
        *judged("The [staff] are *spiffy*.", SHOP, "positive", times=3),
        *judged("It is *bee's* *knees* stuff, *tickety* *boo*.", WHOLE, "positive"),
        *judged("*Wicked*.", WHOLE, "positive"),
        *judged("So *wicked*.", WHOLE, "negative"),
        *judged("*Absolutely* *good*.", WHOLE, "positive"),
        *judged("Twice *naff*.", WHOLE, "negative", times=2),
        *judged("We rode on Tuesday."),
    ]


@pytest.fixture(scope="module")
def entries(sources, sentences):
    return suggest(sources, sentences, most=100)


def written(sources, text):
    path = sources.files[0].with_name("suggested.ttl")
    path.write_text(text, encoding="utf-8")
    return sources.files, [path], ASPECTS


@pytest.fixture(scope="module")
def grown(sources, entries):
    return Ontology.load(*written(sources, as_turtle(entries)))


@pytest.mark.parametrize(
    ("text", "aspect", "polarities"),
    [
        ("Bad levers but a good cushion.", BRAKES, {"negative"}),
        ("Bad levers but a good cushion.", SEAT, {"positive"}),
        ("A spiffy cushion.", SEAT, {"positive"}),
        ("They squeal.", BRAKES, {"negative"}),
        ("They squeal.", SEAT, set()),
        ("Soft levers.", BRAKES, {"negative"}),
        ("A soft cushion.", SEAT, {"positive"}),
        ("Rude.", SHOP, {"negative"}),
        ("Rude.", SEAT, set()),
        ("Tickety-boo.", WHOLE, {"positive"}),
        ("Boo.", WHOLE, set()),
        ("Wicked.", WHOLE, set()),
        ("Absolutely.", WHOLE, set()),
        ("Naff.", WHOLE, set()),
    ],
)
def test_what_is_learned(grown, text, aspect, polarities):
    assert grown.read(text).verdict(aspect).polarities == polarities


def test_each_kind_is_named_and_ranked_by_what_it_settles(entries):
    kinds = {entry.concept: entry.kind for entry in entries}
    expected = {"Saddle2": "aspect word", "Spiffy": "generic", "Squeal": "scoped", "Soft": "context-dependent"}
    assert expected.items() <= kinds.items()
    settled = {entry.concept: entry.effect.settled for entry in entries}
    assert (settled["Squeal"], settled["Soft"], settled["Cushion"]) == (12, 12, 0)
    assert list(settled.values()) == sorted(settled.values(), reverse=True)


def test_no_alert_is_silenced(grown):
    assert [cue.concept for cue in grown.read("I got a splinter.").critical] == ["Injury"]


def test_a_word_that_would_add_opinions_is_left_out(sources, sentences, judged):
    entries = suggest(sources, sentences + judged("Children squeal in the park.", times=13), most=100)
    assert "Squeal" not in [entry.concept for entry in entries]


def test_the_file_has_no_fault_whole_or_without_any_one_entry(sources, entries):
    head, *paragraphs = as_turtle(entries).split("\n\n")
    assert len(paragraphs) > 8
    for deleted in [None, *paragraphs]:
        text = "\n\n".join([head, *(each for each in paragraphs if each != deleted)])
        assert find_faults(*written(sources, text)) == []


@pytest.mark.parametrize("most", [1, 3, 5])
def test_a_short_list_has_no_fault(sources, sentences, most):
    entries = suggest(sources, sentences, most)
    assert 0 < sum(entry.kind != "aspect" for entry in entries) <= most
    assert find_faults(*written(sources, as_turtle(entries))) == []


def test_a_second_round_repeats_nothing(sources, sentences, entries):
    _, files, _ = written(sources, as_turtle(entries))
    assert suggest(sources._replace(user_files=tuple(files)), sentences, most=100) == []


def test_aspect_words_come_from_a_model_that_marks_no_targets(sources, judged):
    sentences = judged("*Good* levers.", BRAKES, "positive") + judged("A *bad* cushion.", SEAT, "negative")
    sentences += judged("A *bad* lever.", BRAKES, "negative", times=1)
    homes = {entry.concept: entry.superclass for entry in suggest(sources, sentences, most=100)}
    assert (homes["Lever"], homes["Cushion"]) == ("Brakes", "Seat")
