"""Deals the sample sentences out to reviews: weeks of steady history at once, then the last days in fast motion."""

import tomllib
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
from msgspec import Struct

from aspectstream.events import Review

# The worker takes anything over a week old for history.
LIVE = timedelta(days=6)
LIVE_SECONDS = 24

_SAMPLES = Path(__file__).with_name("samples.toml")
_OPENING_CHANCE = 0.3


class Step(NamedTuple):
    """Wait `delay` seconds, then send `review`."""

    delay: float
    review: Review


class _Rise(Struct):
    theme: str
    share: float
    days: float


class _Entity(Struct):
    name: str
    reviews_a_day: float
    complaints: dict[str, float]
    rise: _Rise | None = None


class _Incident(Struct):
    entity: str
    days_ago: float
    rating: int
    text: str


class _Sentences(Struct):
    openings: list[str]
    praise: dict[str, list[str]]
    complaints: dict[str, list[str]]


class _Samples(Struct):
    days: int
    entities: list[_Entity]
    incidents: list[_Incident]
    sentences: _Sentences


class _Draft(NamedTuple):
    age: timedelta
    entity: str
    text: str
    rating: int


def story(end: datetime, seed: int = 0) -> list[Step]:
    """The reviews in the order of their times, which run up to `end`."""
    samples = msgspec.convert(tomllib.loads(_SAMPLES.read_text(encoding="utf-8")), _Samples)
    random = Random(seed)
    writer = _Writer(samples.sentences, random)
    drafts = [_Draft(timedelta(each.days_ago), each.entity, each.text, each.rating) for each in samples.incidents]
    plans = [
        (age, entity.name, themes)
        for entity in samples.entities
        for age, themes in _complaints_over_time(entity, samples.days, random)
    ]
    # Written in the order in which they are read, so that a sentence seldom shows twice on one screen.
    drafts += [_Draft(age, name, *writer.write(themes)) for age, name, themes in sorted(plans, reverse=True)]
    steps, shown_age = [], LIVE
    for number, (age, name, text, rating) in enumerate(sorted(drafts, reverse=True), start=1):
        time = (end - age).replace(microsecond=0)
        review = Review(id=f"sample-{number}", entity=name, text=text, time=time, rating=rating, backfill=age > LIVE)
        steps.append(Step((shown_age - min(age, LIVE)) / LIVE * LIVE_SECONDS, review))
        shown_age = min(age, LIVE)
    return steps


def _complaints_over_time(entity: _Entity, days: int, random: Random) -> Iterator[tuple[timedelta, list[str]]]:
    """Each review's age and the themes it complains of. They are spread evenly, so that steady entities are steady."""
    due = {theme: random.random() for theme in entity.complaints}
    for countdown in range(round(days * entity.reviews_a_day), 0, -1):
        days_ago = (countdown - random.random()) / entity.reviews_a_day
        rise = {entity.rise.theme: entity.rise.share} if entity.rise and days_ago < entity.rise.days else {}
        due = {theme: due[theme] % 1 + share for theme, share in (entity.complaints | rise).items()}
        yield timedelta(days_ago), [theme for theme in due if due[theme] >= 1]


class _Writer:
    def __init__(self, sentences: _Sentences, random: Random) -> None:
        self._random = random
        self._openings = self._deck(sentences.openings)
        self._praise = {theme: self._deck(pool) for theme, pool in sentences.praise.items()}
        self._complaints = {theme: self._deck(pool) for theme, pool in sentences.complaints.items()}
        # A theme is praised as often as it has ways to be.
        self._praised_themes = [theme for theme, pool in sentences.praise.items() for _ in pool]

    def write(self, complained: list[str]) -> tuple[str, int]:
        """A text that complains of these themes and may praise others, and its rating."""
        random = self._random
        drawn = random.sample(self._praised_themes, 1 if complained else random.randint(1, 3))
        sentences = [next(self._openings)] if random.random() < _OPENING_CHANCE else []
        sentences += [next(self._praise[theme]) for theme in dict.fromkeys(drawn) if theme not in complained]
        sentences += [next(self._complaints[theme]) for theme in complained]
        return " ".join(sentences), max(1, random.randint(4, 5) - 2 * len(complained))

    def _deck(self, pool: list[str]) -> Iterator[str]:
        """No sentence comes again before all have come."""
        while True:
            yield from self._random.sample(pool, len(pool))
