"""Loading an ontology, and reading sentences with it."""

import hashlib
import logging
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from aspectstream.bundled import CORE, ONTOLOGIES
from aspectstream.errors import UserError
from aspectstream.ontology.clauses import Match
from aspectstream.ontology.critical import CriticalConcepts
from aspectstream.ontology.critical_tables import CriticalTables
from aspectstream.ontology.faults import faults_of, warnings_of
from aspectstream.ontology.grammar import function_words
from aspectstream.ontology.knowledge import Knowledge
from aspectstream.ontology.linking import Parse
from aspectstream.ontology.phrases import Phrases, Tokens
from aspectstream.ontology.reading import Reading
from aspectstream.ontology.statements import Statements, read_statements
from aspectstream.ontology.tables import Tables
from aspectstream.ontology.triples import read_bytes, read_triples
from aspectstream.ontology.vocabulary import ASPECT, SUMMARY_ASPECT

Files = Iterable[Path | str]


def bundled_files(domain: str) -> list[Path]:
    """The shared core, and the domain's own file if there is one."""
    core = ONTOLOGIES / f"{CORE}.ttl"
    return [core, *(path for path in ONTOLOGIES.glob("*.ttl") if path.stem == domain.casefold() and path != core)]


def find_faults(
    files: Files, user_files: Files = (), aspects: Collection[str] | None = None, stored_files: Files = ()
) -> list[str]:
    """Everything that would make `Ontology.load` refuse these files, or warn of them."""
    compilation = Compilation(Sources(tuple(files), tuple(user_files), aspects, tuple(stored_files)))
    return compilation.faults + warnings_of(compilation.knowledge)


class Sources(NamedTuple):
    """What an ontology is compiled from."""

    files: tuple[Path | str, ...]
    user_files: tuple[Path | str, ...]
    aspects: Collection[str] | None
    stored_files: tuple[Path | str, ...] = ()
    """A user's files that a model folder keeps. They lie between the other two kinds."""


class Compilation:
    """Files with all their classes and faults, of which an `Ontology` keeps only what reading needs."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.faults: list[str] = []
        self.digest = hashlib.sha256()
        base = self._read(sources.files, by_user=False)
        stored = self._read(sources.stored_files, by_user=True)
        self.knowledge = Knowledge(base, stored, self._read(sources.user_files, by_user=True))
        self.tables = Tables(self.knowledge)
        self.faults += faults_of(self.knowledge, self.tables, sources.aspects)

    def _read(self, paths: Files, by_user: bool) -> list[Statements]:
        files = []
        for path in map(Path, paths):
            try:
                content = read_bytes(path)
                files.append(read_statements(path, read_triples(path, content), by_user, self.sources.aspects or ()))
                self.digest.update(b"%d %d " % (by_user, len(content)) + content)
            except UserError as error:
                self.faults.append(str(error))
        return files


class Ontology:
    """Lookup tables compiled from OWL files. It does not change once loaded, so threads may share it."""

    def __init__(self, compilation: Compilation) -> None:
        if faults := compilation.faults:
            more = f" (and {len(faults) - 1} more: `aspectstream ontology check` lists them)" if faults[1:] else ""
            raise UserError(faults[0] + more)
        knowledge, tables = compilation.knowledge, compilation.tables
        self.sources = compilation.sources
        self.digest = compilation.digest.hexdigest()
        self.aspects = sorted({each.value for each in knowledge.annotated(ASPECT)})
        self._summaries = frozenset(each.value for each in knowledge.annotated(SUMMARY_ASPECT))
        self._themes = knowledge.themes()
        grammar, phrases = function_words(), tables.phrases()
        self._phrases = Phrases(grammar | phrases)
        users = {phrase: phrases[phrase] for phrase, meaning in tables.meanings.items() if meaning.by_user}
        self._user_phrases = Phrases(users) if users else None
        self._critical = CriticalConcepts(CriticalTables(knowledge, tables), knowledge.reasoner, Phrases(grammar))

    @classmethod
    def load(
        cls, files: Files, user_files: Files = (), aspects: Collection[str] | None = None, stored_files: Files = ()
    ) -> "Ontology":
        """Lay `user_files` over `stored_files` over `files`. They may name only `aspects`, by default the latter's."""
        compilation = Compilation(Sources(tuple(files), tuple(user_files), aspects, tuple(stored_files)))
        ontology = cls(compilation)
        for warning in warnings_of(compilation.knowledge):
            logging.getLogger(__name__).warning(warning)
        return ontology

    def theme(self, aspect: str) -> str:
        """The ontology's theme for an aspect, or else the first part of its name."""
        return self._themes.get(aspect) or re.split("[#/]", aspect)[0].lower() or aspect.lower()

    def read(self, text: str, parse: Parse | None = None) -> Reading:
        """Read one sentence. `parse` is called only if a context-dependent word could be about several targets."""
        tokens = Tokens(text)
        matches = self._phrases.find(tokens.words)
        if self._user_phrases and (own := self._user_phrases.find(tokens.words)):
            matches = _overlay(own, matches)
        return Reading(tokens, matches, self._critical, self._summaries, parse)


def _overlay(own: list[Match], others: list[Match]) -> list[Match]:
    """A user's phrase displaces any that it overlaps, unless that one holds it whole."""
    end_at = {position: end for start, end, _ in others for position in range(start, end)}
    winners = [match for match in own if end_at.get(match[0], 0) < match[1]]
    covered = {position for start, end, _ in winners for position in range(start, end)}
    kept = [match for match in others if covered.isdisjoint(range(match[0], match[1]))]
    return sorted(kept + winners, key=lambda match: match[0])
