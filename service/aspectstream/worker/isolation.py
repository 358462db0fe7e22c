"""Tells a review that breaks the analyzer from an analyzer that is broken."""

import logging
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from aspectstream.errors import InvalidReview, UserError
from aspectstream.events import Analysis, Review
from aspectstream.kafka.failures import CannotContinue

log = logging.getLogger(__name__)

ANALYSIS_FAILED = "analysis_failed"

AnalyzeBatch = Callable[[list[Review]], Sequence[Analysis | InvalidReview]]

_PLAIN_TEXT = "Everything was excellent, and I would recommend it. Last time it was terrible and far too expensive."


class Isolation:
    """When a review fails alone, the model must pass reviews known to be sound before the review takes the blame."""

    def __init__(self, analyze_batch: AnalyzeBatch) -> None:
        self._analyze_batch = analyze_batch
        self._last_sound: dict[str, Review] = {}

    def analyze(self, reviews: list[Review]) -> Sequence[Analysis | InvalidReview]:
        try:
            results = self._analyze_batch(reviews)
        except Exception as error:
            if len(reviews) > 1:
                return [result for review in reviews for result in self.analyze([review])]
            self._check_model(reviews[0].domain)
            log.warning("The analyzer raised %s on one review", describe(error))
            return [InvalidReview(ANALYSIS_FAILED, f"the analyzer raised {describe(error)}")]
        for review, result in zip(reviews, results, strict=True):
            if isinstance(result, Analysis) and result.opinions:
                self._last_sound[_spelling(review.domain)] = review
        return results

    def _check_model(self, domain: str | None) -> None:
        sound = [sound_review(domain)]
        if last := self._last_sound.get(_spelling(domain)):
            sound.append(last)
        try:
            self._analyze_batch(sound)
        except Exception as error:
            cause = str(error) if isinstance(error, UserError) else describe(error)
            raise CannotContinue(f"the model is broken: it also fails on a sound review, with {cause}") from None


def sound_review(domain: str | None, length: int = 0) -> Review:
    """Plain sentences, of `length` characters or a little more."""
    return Review(text=" ".join([_PLAIN_TEXT] * (length // len(_PLAIN_TEXT) + 1)), domain=domain)


def _spelling(domain: str | None) -> str:
    return (domain or "").strip().casefold()


def describe(error: Exception) -> str:
    """The kind of error and where it was raised. Its message is left out, since it may quote a review."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}:{frame.lineno})"
