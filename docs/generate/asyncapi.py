"""The topics, as an AsyncAPI document."""

from importlib.metadata import version
from typing import Any

from aspectstream.alerts.settings import ALERTS
from aspectstream.events import Alert, Analysis, OpinionEvent, Review
from aspectstream.kafka.settings import ANALYSES, ASPECTS, DEAD_LETTERS, REVIEWS, KafkaSettings

_RESULT_KEY = "The entity, else the domain."
_DEAD_LETTER_HEADERS = {
    "reason": "A short code for the cause.",
    "message": "The cause in words. It never quotes the review.",
    "topic": "The original's topic.",
    "partition": "The original's partition.",
    "offset": "The original's offset.",
    "timestamp": "The original's timestamp, in epoch milliseconds.",
    "value_omitted": "Present when the value was too large for this topic.",
}
_OPERATIONS = [
    ("serve", "receive", REVIEWS),
    ("serve", "send", ANALYSES),
    ("serve", "send", ASPECTS),
    ("serve", "send", DEAD_LETTERS),
    ("alerts", "receive", ANALYSES),
    ("alerts", "send", ALERTS),
]


def asyncapi() -> dict[str, Any]:
    messages = {
        REVIEWS: _message(Review, "review.json", "Free, unless --id-field or another field names @key."),
        ANALYSES: _message(Analysis, "analysis.json", _RESULT_KEY),
        ASPECTS: _message(OpinionEvent, "opinion.json", _RESULT_KEY),
        DEAD_LETTERS: _dead_letter(),
        ALERTS: _message(Alert, "alert.json", _RESULT_KEY),
    }
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "aspectstream",
            "version": version("aspectstream"),
            "description": "Aspect-based sentiment for streams of reviews. Each topic's name is a setting.",
        },
        "defaultContentType": "application/json",
        "servers": {"default": {"host": KafkaSettings().broker, "protocol": "kafka"}},
        "channels": {
            topic: {"address": topic, "messages": {message["name"]: message}} for topic, message in messages.items()
        },
        "operations": {
            f"{command}-{action}-{topic}": {"action": action, "channel": {"$ref": f"#/channels/{topic}"}}
            for command, action, topic in _OPERATIONS
        },
    }


def _message(event: type, schema_file: str, key: str) -> dict[str, Any]:
    return {
        "name": event.__name__,
        "summary": event.__doc__,
        "payload": {"$ref": f"./{schema_file}"},
        "bindings": {"kafka": {"key": {"type": "string", "description": key}}},
    }


def _dead_letter() -> dict[str, Any]:
    headers = {
        f"aspectstream.error.{name}": {"type": "string", "description": description}
        for name, description in _DEAD_LETTER_HEADERS.items()
    }
    return {
        "name": "DeadLetter",
        "summary": "A record that could not be analyzed, with its key, value and headers untouched.",
        "contentType": "application/octet-stream",
        "headers": {"type": "object", "properties": headers},
    }
