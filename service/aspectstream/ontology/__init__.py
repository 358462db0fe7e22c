"""OWL files compiled to lookup tables, and what those say of a sentence."""

from aspectstream.ontology.ontology import Ontology, bundled_files, find_faults
from aspectstream.ontology.reading import Reading
from aspectstream.ontology.verdict import Cue, Verdict

__all__ = ["Cue", "Ontology", "Reading", "Verdict", "bundled_files", "find_faults"]
