"""The sentences that an alert quotes, cut to a size that the state can hold."""

from typing import Any

import msgspec

from aspectstream.events import AlertExample, Analysis, SentenceSpan

MAX_EXAMPLES = 3
_MAX_TEXT_CHARS = 600
_MAX_META_BYTES = 2048


def complaint_example(analysis: Analysis, theme: str) -> AlertExample:
    complaints = (each for each in analysis.opinions if each.theme == theme and each.polarity == "negative")
    surest = max(complaints, key=lambda each: each.confidence)
    return _example(analysis, surest.sentence, surest.aspect)


def critical_examples(analysis: Analysis, concept: str) -> list[AlertExample]:
    sentences = {each.sentence.text: each.sentence for each in analysis.critical if each.concept == concept}
    return [_example(analysis, sentence) for sentence in list(sentences.values())[:MAX_EXAMPLES]]


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _example(analysis: Analysis, sentence: SentenceSpan, aspect: str | None = None) -> AlertExample:
    text, meta = shortened(sentence.text, _MAX_TEXT_CHARS), analysis.meta and _fields_that_fit(analysis.meta)
    return AlertExample(review_id=analysis.review_id, aspect=aspect, text=text, meta=meta)


def _fields_that_fit(meta: dict[str, Any]) -> dict[str, Any]:
    kept, room = {}, _MAX_META_BYTES
    for name, value in _storable(meta).items():
        if (size := len(msgspec.json.encode({name: value}))) <= room:
            kept[name] = value
            room -= size
    return kept


def _storable(value: Any) -> Any:
    """The state is MessagePack, which has no integer past 64 bits. Such a one becomes a string of its digits."""
    if isinstance(value, dict):
        return {name: _storable(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_storable(each) for each in value]
    return str(value) if isinstance(value, int) and not -(2**63) <= value < 2**64 else value
