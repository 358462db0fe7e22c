"""Labels whose target and evidence quote the text."""

import logging
from typing import Any

from aspectstream.files.labelled.labels import Label
from aspectstream.files.labelled.spelling import find_words, is_nothing, read_aspect, read_polarities
from aspectstream.intake.values import is_absent
from aspectstream.text.sentence import Range
from aspectstream.wording import NEGATED

logger = logging.getLogger(__name__)


def quoted_labels(text: str, aspect: Any, polarity: Any, target: Any, evidence: Any, place: str) -> list[Label]:
    """A quote of None marks nothing, and an empty one says that there are no such words. `|` parts several."""
    name, polarities = read_aspect(aspect), read_polarities(polarity)
    spans = _spans(target, text, place), _spans(evidence, text, place)
    return [Label(name, each, *spans) for each in polarities]


def _spans(quote: Any, text: str, place: str) -> tuple[Range, ...] | None:
    if quote is None:
        return None
    if is_absent(quote):
        return ()
    if found := find_words(str(quote), text):
        return (found,)
    if is_nothing(quote):
        return ()
    parts = [find_words(part, text) for part in str(quote).replace(NEGATED, "").split("|") if part.strip()]
    if parts and all(parts):
        return tuple(filter(None, parts))
    logger.warning("%s: the text does not have the words %.40r, so the label goes without them", place, quote)
    return None
