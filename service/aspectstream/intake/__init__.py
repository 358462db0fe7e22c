"""The one way from a Kafka record, an HTTP body or a file's row to a Review."""

from aspectstream.intake.reviews import REASONS, Intake

__all__ = ["REASONS", "Intake"]
