import socket
import sys

import pytest

from aspectstream.errors import UserError
from aspectstream.ontology import Ontology, bundled_files

FOOD = "FOOD#QUALITY"

RDF_XML = """<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [ <!ENTITY mine "urn:mine#"> {entities} ]>
<rdf:RDF xmlns="urn:mine#" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#">
  <owl:Class rdf:about="&mine;Praise">
    <rdfs:subClassOf rdf:resource="&mine;Positive"/>
    <lex xml:lang="en">{word}</lex>
  </owl:Class>
</rdf:RDF>"""

OWL_XML = """<?xml version="1.0"?>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.org/mine">
  <Declaration><Class IRI="#Praise"/></Declaration>
  <SubClassOf><Class IRI="#Praise"/><Class IRI="#Quality"/></SubClassOf>
  <SubClassOf>
    <ObjectIntersectionOf><Class IRI="#Praise"/><Class IRI="#Food"/></ObjectIntersectionOf><Class IRI="#Positive"/>
  </SubClassOf>
  <AnnotationAssertion><AnnotationProperty IRI="#lex"/><IRI>#Praise</IRI><Literal>süperb</Literal></AnnotationAssertion>
</Ontology>"""

TURTLE = '''\ufeff@prefix : <http://example.org/mine/> .
<http://example.org/mine/Praise> <http://www.w3.org/2000/01/rdf-schema#subClassOf> :Positive ; :lex """ace
    süperb, 美味""" .'''


@pytest.fixture
def load(small_base, tmp_path):
    def load(content):
        path = tmp_path / "ours.owl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Ontology.load([small_base], [path])

    return load


@pytest.fixture
def listener():
    """The address of a local port, at which the test must cause no connection."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield f"http://127.0.0.1:{server.getsockname()[1]}/other.owl"
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("content", [RDF_XML.format(entities="", word="süperb"), OWL_XML, TURTLE], ids=range(3))
def test_every_syntax_is_read_whatever_the_suffix(load, content):
    verdict = load(content).read("Süperb soup").verdict(FOOD)
    assert (verdict.polarities, verdict.by_user) == ({"positive"}, True)


def test_an_import_is_refused_and_not_fetched(small_base, turtle, listener):
    with pytest.raises(UserError, match="never fetched"):
        Ontology.load([small_base], [turtle(f"<urn:mine> a owl:Ontology ; owl:imports <{listener}> .")])


def test_an_external_entity_is_refused_and_not_fetched(load, listener):
    with pytest.raises(UserError, match="never fetched"):
        load(RDF_XML.format(entities=f'<!ENTITY word SYSTEM "{listener}">', word="&word;"))


def test_a_file_cannot_make_owlready2_import_a_module(small_base, turtle, tmp_path, monkeypatch):
    (tmp_path / "named_by_an_ontology.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    python_module = "<http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#python_module>"
    with pytest.raises(UserError, match="unknown annotation python_module"):
        Ontology.load([small_base], [turtle(f'<urn:mine> a owl:Ontology ; {python_module} "named_by_an_ontology" .')])
    assert "named_by_an_ontology" not in sys.modules


LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(RDF_XML.format(entities=LAUGHS, word="&e9;"), "not valid XML", id="entity bomb"),
        pytest.param(OWL_XML[:-20], "not valid XML: .* line", id="cut off"),
        pytest.param(OWL_XML.replace('<Class IRI="#Quality"/>', ""), "not valid OWL", id="half an axiom"),
        pytest.param('<?xml version="1.0"?><html/>', "not an ontology", id="other XML"),
        pytest.param(TURTLE.encode("utf-16"), "not UTF-8", id="UTF-16"),
        pytest.param(b" " * 5_000_001, "at most 5,000,000 bytes", id="too large"),
    ],
)
def test_a_broken_file_gets_one_line(load, capsys, content, message):
    with pytest.raises(UserError, match=rf"ours\.owl: .*{message}"):
        load(content)
    assert capsys.readouterr().err == ""


def test_a_missing_file_is_named(small_base, tmp_path):
    with pytest.raises(UserError, match=r"gone\.ttl: No such file"):
        Ontology.load([small_base], [tmp_path / "gone.ttl"])


def test_the_studys_ontology_is_read_alone_and_over_ours(corpora):
    study = corpora / "reference" / "restaurant-ontology.owl"
    for ontology in Ontology.load([study]), Ontology.load(bundled_files("restaurants"), [study]):
        reading = ontology.read("Amazing service, but the prices are high.")
        assert reading.verdict("SERVICE#GENERAL").polarities == {"positive"}
        assert reading.verdict("RESTAURANT#PRICES").polarities == {"negative"}
