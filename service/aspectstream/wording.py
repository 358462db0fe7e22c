"""Evidence as people read it. An ontology word is quoted without its negator, so that has to be said."""

from aspectstream.events import Evidence

NEGATED = " (negated)"


def evidence_words(evidence: Evidence, quote: str = "") -> str:
    return f"{quote}{evidence.text}{quote}{NEGATED if evidence.negated else ''}"
