"""Ontologies with some of their words taken out."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from pathlib import Path

from aspectstream.ontology import Ontology, bundled_files
from aspectstream.ontology.ontology import Compilation, Sources
from aspectstream.ontology.phrases import Phrases, Tokens
from aspectstream.studies.corpora import DOMAIN, Reviews, sentences_of


class Compiled(Compilation):
    def __init__(self, files: Iterable[Path]) -> None:
        super().__init__(Sources(tuple(files), (), None))

    def keeping(self, is_kept: Callable[[str], bool]) -> "Compiled":
        kept = copy(self)
        kept.tables = copy(self.tables)
        kept.tables.meanings = {phrase: each for phrase, each in self.tables.meanings.items() if is_kept(phrase)}
        return kept

    def untaught_by(self, held_out: Sequence[Reviews], others: Reviews) -> "Compiled":
        """Without each phrase that occurs in just one held-out part and in none of the other reviews.

        Such a phrase may have been written with that very part in view.
        """
        phrases = Phrases({phrase: phrase for phrase in self.tables.meanings})

        def found_in(reviews: Reviews) -> set[str]:
            sentences = (Tokens(sentence.text).words for sentence in sentences_of(reviews))
            return {phrase for words in sentences for _, _, phrase in phrases.find_all(words)}

        parts = Counter(phrase for part in held_out for phrase in found_in(part))
        elsewhere = found_in(others)
        return self.keeping(lambda phrase: parts[phrase] != 1 or phrase in elsewhere)

    def ontology(self) -> Ontology:
        return Ontology(self)


def ours() -> Compiled:
    return Compiled(bundled_files(DOMAIN))
