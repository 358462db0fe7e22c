"""The models that are timed, and real reviews of their domains that they never learned from."""

import time
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from aspectstream import Analysis, Analyzer, Review
from aspectstream.bundled import MODELS
from aspectstream.model_folder import DEFAULT_DOMAIN, ENGINES, ModelFolder, bundled_domains
from aspectstream.ontology import Ontology, bundled_files
from aspectstream.settings import Limits
from aspectstream.text.sentences import split_sentences
from benchmarks.analyzed_reviews import real_reviews

SHORT = "It looked lovely, but we waited an hour."
LIMIT = Limits().max_text_chars
ENTITIES = 200


class Model(NamedTuple):
    domain: str
    engine: str
    path: Path

    @classmethod
    def at(cls, path: Path) -> "Model":
        manifest = ModelFolder.open(path).manifest
        return cls(manifest.domain, manifest.engine, path)

    @property
    def name(self) -> str:
        return f"{self.domain}/{self.engine}"

    @property
    def flags(self) -> list[str]:
        return ["--model", str(self.path)]


def bundled_models() -> list[Model]:
    """The default one first."""
    found = [Model(name, engine, MODELS / name / engine) for engine in ENGINES for name in bundled_domains(engine)]
    return sorted(found, key=lambda model: (model.domain != DEFAULT_DOMAIN, model.domain))


@cache
def _unseen(domain: str) -> list[str]:
    reserved = tomllib.loads((MODELS / domain / "recipe.toml").read_text())["reserved_for_benchmarks"]
    return [review.text for review in real_reviews(reserved, domain)]


def texts(domain: str, count: int) -> list[str]:
    """Past the number that the recipe keeps out of training, they come round again. No cache holds that many."""
    return list(islice(cycle(_unseen(domain)), count))


def long_texts(domain: str, count: int, length: int = LIMIT) -> list[str]:
    """Real reviews, joined and cut to `length`."""
    joined = " ".join(_unseen(domain))
    joined *= count * length // len(joined) + 1
    return [joined[number * length : (number + 1) * length] for number in range(count)]


@cache
def warm_up(domain: str) -> list[str]:
    """Loads what is loaded on first use, which belongs to neither the start nor the steady rate."""
    ontology, asked = Ontology.load(bundled_files(domain)), []

    def note(text: str) -> NoReturn:
        asked.append(text)
        raise InterruptedError

    with suppress(InterruptedError):
        # Until a sentence needs the parser.
        for text in reversed(_unseen(domain)):
            for sentence in split_sentences(text, "text"):
                ontology.read(sentence.text, parse=note).verdict("")
    return [*_unseen(domain)[-12:], *asked, "Ce repas était vraiment décevant."]


def as_rows(given: Sequence[str]) -> list[dict[str, str]]:
    return [{"id": f"r{n}", "entity": f"entity-{n % ENTITIES}", "text": text} for n, text in enumerate(given)]


class Bare:
    """A newly loaded analyzer. Like the process that it is compared with, it has not seen the reviews' words yet."""

    def __init__(self, model: Model) -> None:
        self.analyzer = Analyzer.load(model.path)
        self.analyzer.analyze_batch(warm_up(model.domain))

    def cpu_seconds(self, given: Sequence[str]) -> float:
        """From reviews that are already read to analyses that go nowhere."""
        return cpu_seconds_of(self.analyzer.analyze_admitted([Review(**row) for row in as_rows(given)]))


def cpu_seconds_of(analyses: Iterator[Analysis]) -> float:
    before = time.process_time()
    for _ in analyses:
        pass
    return time.process_time() - before
