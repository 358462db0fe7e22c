"""Turns analyses into alerts. No clock and no Kafka: the same analyses in the same order give the same alerts."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from aspectstream.alerts.entity import EntityWatch
from aspectstream.alerts.priors import Priors
from aspectstream.alerts.settings import REVIEWS_PER_FALSE_SPIKE
from aspectstream.alerts.stored import pack, unpack
from aspectstream.events import Alert, Analysis


class Observed(NamedTuple):
    raised: list[tuple[Analysis, Alert]]
    changed: dict[str, bytes]
    """The new state of each entity that has changed."""

    @property
    def alerts(self) -> list[Alert]:
        return [alert for _, alert in self.raised]


class Monitor:
    """`states` holds each entity packed, which takes a fraction of the memory of its objects."""

    def __init__(self, priors: Priors, reviews_per_false_spike: int = REVIEWS_PER_FALSE_SPIKE) -> None:
        self.states: dict[str, bytes] = {}
        self._priors = priors
        self._reviews_per_false_spike = reviews_per_false_spike

    def observe(self, analyses: Iterable[Analysis]) -> Observed:
        """Entities do not affect each other, so only one is unpacked at a time. Each one's alerts are in order."""
        by_entity: dict[tuple[str, str | None], list[Analysis]] = {}
        for analysis in analyses:
            by_entity.setdefault((analysis.domain, analysis.entity), []).append(analysis)
            # A deletion that names no domain has been given the default one, which may not be its review's.
            if analysis.status == "deleted" and analysis.entity:
                for place in ((domain, analysis.entity) for domain in self._priors if domain != analysis.domain):
                    if place in by_entity or entity_key(*place) in self.states:
                        by_entity.setdefault(place, []).append(analysis)
        observed = Observed([], {})
        for (domain, entity), own in by_entity.items():
            key, priors = entity_key(domain, entity), self._priors.get(domain, {})
            watch = self._watch(key)
            for analysis in own:
                if analysis.domain != domain:
                    if not watch.remembers(analysis.review_id):
                        continue
                    analysis = replace(analysis, domain=domain)
                for alert in watch.observe(analysis, priors, self._reviews_per_false_spike):
                    observed.raised.append((analysis, alert))
            if (packed := pack(watch)) != self.states.get(key):
                self.states[key] = observed.changed[key] = packed
        return observed

    def remembered(self, domain: str, entity: str | None, review_ids: Iterable[str]) -> set[str]:
        return set(filter(self._watch(entity_key(domain, entity)).remembers, review_ids))

    def _watch(self, key: str) -> EntityWatch:
        return unpack(self.states[key], EntityWatch) if key in self.states else EntityWatch()


def entity_key(domain: str, entity: str | None) -> str:
    return blake2b(msgspec.json.encode([domain, entity]), digest_size=12).hexdigest()
