"""The class and annotation names that have a meaning to the code. A name's namespace never matters."""

from aspectstream.events import Polarity

POLARITY_OF: dict[str, Polarity] = {"Positive": "positive", "Negative": "negative", "Neutral": "neutral"}
NOTHING = "Nothing"
IGNORED = "Ignored"
EXPECTED = "TakenForGranted"
TARGET = "Target"
QUALITY = "Quality"
# The names that end in Mention are the study's.
TARGETS = frozenset({TARGET, "EntityMention"})
QUALITIES = frozenset({QUALITY, "PropertyMention", "ActionMention"})

CRITICAL = "Critical"
SUSPECT = "Suspect"
CLUE = "Clue"
CLUE_BEFORE = "ClueBefore"
CLUE_AFTER = "ClueAfter"
HARMLESS = "Harmless"
UNREAL = "Unreal"
FOR_ALERTS = frozenset({CRITICAL, SUSPECT, CLUE, CLUE_BEFORE, CLUE_AFTER, HARMLESS, UNREAL})

RESERVED = FOR_ALERTS.union(POLARITY_OF, TARGETS, QUALITIES, {NOTHING, "Thing", IGNORED, EXPECTED})

WORD_ANNOTATIONS = ("lex", "noun", "verb", "adjective", "phrase")
ASPECT = "aspect"
RELATED_ASPECT = "relatedAspect"
SUMMARY_ASPECT = "summaryAspect"
THEME = "theme"
WITHIN = "within"
ASPECT_ANNOTATIONS = (ASPECT, RELATED_ASPECT, SUMMARY_ASPECT)
ANNOTATIONS = (*WORD_ANNOTATIONS, *ASPECT_ANNOTATIONS, THEME, WITHIN)
