import pytest

from aspectstream.ontology import Ontology, bundled_files

PREFIXES = """\
@prefix : <urn:mine#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""


@pytest.fixture(scope="session")
def restaurants():
    return Ontology.load(bundled_files("restaurants"))


@pytest.fixture
def turtle(tmp_path):
    """Writes entries to a Turtle file, under the usual prefixes."""

    def write(entries, name="ours.ttl"):
        path = tmp_path / name
        path.write_text(PREFIXES + entries, encoding="utf-8")
        return path

    return write


@pytest.fixture
def with_entries(turtle):
    """The restaurant ontology under a user's entries."""
    return lambda entries: Ontology.load(bundled_files("restaurants"), [turtle(entries)])


@pytest.fixture
def small_base(turtle):
    """A base that loads far faster than the bundled one."""
    return turtle(
        """
        :Food :aspect "FOOD#QUALITY" ; :lex "soup" .
        :Service :aspect "SERVICE#GENERAL" ; :lex "waiter" .
        :Good rdfs:subClassOf :Positive ; :lex "good" .
        :Cold rdfs:subClassOf :Quality ; :lex "cold" .
        [ owl:intersectionOf (:Cold :Food) ] rdfs:subClassOf :Negative .
        """,
        "base.ttl",
    )
