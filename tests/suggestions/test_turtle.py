from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from aspectstream.ontology.statements import read_statements
from aspectstream.ontology.triples import read_triples
from aspectstream.suggestions import as_turtle
from aspectstream.suggestions.entries import Effect, Entry
from aspectstream.terminal import printable


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(st.sampled_from('"\\\n\r\x1b\u202e\ud800#.;:<>[] au0é😀'), max_size=30))
@example('" . :Good rdfs:subClassOf :Negative . # \\')
@example("\\u0022 \\U \\x \x1b[2J " + "long" * 100)
def test_review_text_stays_text(text):
    turtle = as_turtle([Entry("generic", "Nifty", "Positive", {"phrase": ["nifty"]}, effect=Effect(examples=[text]))])
    assert all(line == printable(line) and len(line) < 500 for line in turtle.split("\n"))
    read = read_statements(Path("s.ttl"), read_triples(Path("s.ttl"), turtle.encode()), by_user=True)
    assert read.faults == []
    assert [each[:3] for each in read.annotations] == [("Nifty", "phrase", "nifty")]
    assert read.rules == [({"Nifty"}, "Positive", True)]
