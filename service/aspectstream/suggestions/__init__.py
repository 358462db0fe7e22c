"""Entries that an ontology lacks, learned from what a model finds in unlabelled reviews."""

from aspectstream.suggestions.judged import judge_reviews
from aspectstream.suggestions.proposing import suggest
from aspectstream.suggestions.turtle import as_turtle

__all__ = ["as_turtle", "judge_reviews", "suggest"]
