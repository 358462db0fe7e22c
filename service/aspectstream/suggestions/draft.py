"""An ontology with suggestions laid over it, and what it leaves free for more."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from aspectstream.ontology import Ontology
from aspectstream.ontology.critical_tables import CriticalTables
from aspectstream.ontology.grammar import function_words
from aspectstream.ontology.knowledge import display_name
from aspectstream.ontology.ontology import Compilation, Sources
from aspectstream.ontology.vocabulary import RESERVED
from aspectstream.suggestions.entries import Entry
from aspectstream.suggestions.turtle import as_turtle


class Draft:
    """Loaded from the very text that the user would get, so what is measured here is what that file does."""

    def __init__(self, sources: Sources, entries: Sequence[Entry]) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, "suggested.ttl")
            path.write_text(as_turtle(entries), encoding="utf-8")
            compilation = Compilation(sources._replace(user_files=(*sources.user_files, path)))
        self.ontology = Ontology(compilation)
        self.knowledge, self.tables = compilation.knowledge, compilation.tables
        self.targets = [sense for sense in self.tables.senses.values() if sense.role == "target"]
        files = (*self.knowledge.base, *self.knowledge.user)
        self._names = {display_name(name) for file in files for name in file.defined} | RESERVED

    def claim(self, phrases: Iterable[str]) -> bool:
        """Take the forms of a new entry, unless one has a meaning already, which the entry would displace."""
        forms = set(phrases)
        if not forms or not self._phrases.isdisjoint(forms):
            return False
        self._phrases.update(forms)
        return True

    def new_name(self, words: str) -> str:
        stem = "".join(re.findall("[A-Za-z0-9]+", words.replace("'", "").title())) or "Word"
        name = next(name for n in count(1) if (name := f"{stem}{n if n > 1 else ''}") not in self._names)
        self._names.add(name)
        return name

    @cached_property
    def _phrases(self) -> set[str]:
        # A user's aspect word would silence an alert on the same word.
        return {*self.tables.meanings, *function_words(), *CriticalTables(self.knowledge, self.tables).suspects}
