"""An ontology file as plain triples. Nothing that a file points to is fetched or run."""

from contextlib import closing, redirect_stderr
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple

import owlready2
import rdflib
from defusedxml import DefusedXmlException, ElementTree
from rdflib.plugins.parsers.notation3 import BadSyntax

from aspectstream.errors import UserError

MAX_BYTES = 5_000_000

_XML_FORMATS = {
    "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}RDF": "rdfxml",
    "{http://www.w3.org/2002/07/owl#}Ontology": "owlxml",
}
_LINKS = """
    SELECT coalesce(a.iri, '_:' || s), b.iri, coalesce(c.iri, '_:' || o) FROM objs
    LEFT JOIN resources a ON a.storid = s JOIN resources b ON b.storid = p LEFT JOIN resources c ON c.storid = o
    WHERE objs.c = ?"""
_TEXTS = """
    SELECT coalesce(a.iri, '_:' || s), b.iri, CAST(o AS TEXT) FROM datas
    LEFT JOIN resources a ON a.storid = s JOIN resources b ON b.storid = p
    WHERE datas.c = ?"""

Triple = tuple[str, str, str]


class Triples(NamedTuple):
    """Triples whose object is a node, and those whose object is a literal. Blank nodes start with `_:`."""

    links: list[Triple]
    texts: list[Triple]


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    if len(content) > MAX_BYTES:
        raise UserError(f"{path}: an ontology file may have at most {MAX_BYTES:,} bytes; split it in several")
    return content


def read_triples(path: Path, content: bytes) -> Triples:
    """Read Turtle, RDF/XML or OWL/XML. Protégé saves each of them as .owl, so the content decides."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    if content.lstrip().startswith((b"<?xml", b"<!", b"<rdf:", b"<Ontology", b"<owl:")):
        syntax = _xml_syntax(path, content)
    else:
        syntax, content = "ntriples", _turtle_as_ntriples(path, content)
    with closing(owlready2.World()) as world:
        # Ontology.load would download owl:imports, and import any Python module that the file names.
        graph = world.get_ontology("urn:file#").graph
        try:
            with redirect_stderr(StringIO()):  # owlready2 prints a traceback before it raises.
                graph.parse(BytesIO(content), format=syntax, default_base="urn:file#")
        except owlready2.OwlReadyOntologyParsingError as error:
            raise UserError(f"{path}: this is not valid OWL; open it in Protégé and save it again") from error
        return Triples(graph.execute(_LINKS, (graph.c,)).fetchall(), graph.execute(_TEXTS, (graph.c,)).fetchall())


def _xml_syntax(path: Path, content: bytes) -> str:
    try:
        # Protégé abbreviates with internal entities. Expat bounds their expansion.
        root = ElementTree.fromstring(content, forbid_entities=False)
    except DefusedXmlException as error:
        raise UserError(f"{path}: external XML entities are never fetched; write their text in the file") from error
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UserError(f"{path}: this is not valid XML: {error}") from error
    if root.tag not in _XML_FORMATS:
        raise UserError(f"{path}: this XML is not an ontology; save it as Turtle, RDF/XML or OWL/XML")
    return _XML_FORMATS[root.tag]


def _turtle_as_ntriples(path: Path, content: bytes) -> bytes:
    graph = rdflib.Graph(store="SimpleMemory", bind_namespaces="none")
    try:
        graph.parse(data=content.decode() + "\n", format="turtle", publicID="urn:file")
        return graph.serialize(format="nt", encoding="utf-8")
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: this is not UTF-8; save it in that encoding") from error
    except BadSyntax as error:
        reason = error.args[-1]
        raise UserError(
            f"{path}, line {error.lines + 1}: this is not valid Turtle ({reason}); "
            "declare each prefix, put words in double quotes, and end each entry with a full stop"
        ) from error
    except Exception as error:  # rdflib also reports bad input as IndexError, AssertionError and plain Exception.
        raise UserError(f"{path}: this is not valid Turtle; look for an open quote or bracket, or a bad IRI") from error
