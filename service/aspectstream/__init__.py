"""Aspect-based sentiment for streams of reviews."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aspectstream.errors import UserError
from aspectstream.events import Analysis, Opinion, Review

if TYPE_CHECKING:
    from aspectstream.analyzer import Analyzer

__all__ = ["Analysis", "Analyzer", "Opinion", "Review", "UserError"]


def __getattr__(name: str) -> Any:
    # Commands that analyze nothing should not wait for the ontology's libraries.
    if name == "Analyzer":
        return import_module("aspectstream.analyzer").Analyzer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
