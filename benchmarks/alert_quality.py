"""False spikes and delays of the alerts, beside two fixed thresholds, on real reviews dealt out to simulated entities.

python -m benchmarks.alert_quality [--size 1.0]

It is seeded, so a model always gives the same tables.
"""

import argparse
import copy
import random
import statistics
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from aspectstream import Analysis
from aspectstream.alerts.monitor import Monitor
from aspectstream.alerts.priors import load_priors
from benchmarks.analyzed_reviews import analyzed_reviews

THEME = "service"
MONTH = timedelta(days=30)
PACES = {
    "5 a week": timedelta(weeks=1) / 5,
    "1,000 a month": MONTH / 1000,
    "10,000 a month": MONTH / 10_000,
    "5 a second": timedelta(seconds=0.2),
}
RULES = ("aspectstream", "5 in a day", "8 of the last 20")
PATIENCE = 100

Draw = Callable[[random.Random], Analysis]


class Fixed:
    """Fires at `limit` complaints in a window, and again once they have been down to half of that."""

    def __init__(self, limit: int, window: float) -> None:
        self.limit, self.window = limit, window
        self.complaints: dict[str, deque[float]] = defaultdict(deque)
        self.firing: set[str] = set()

    def fired(self, at: float, themes: Iterable[str]) -> list[str]:
        new = []
        for theme in themes:
            recent = self.complaints[theme]
            recent.append(at)
            while recent[0] <= at - self.window:
                recent.popleft()
            if len(recent) >= self.limit and theme not in self.firing:
                self.firing.add(theme)
                new.append(theme)
            elif len(recent) <= self.limit / 2:
                self.firing.discard(theme)
        return new


class Entity:
    def __init__(self, monitor: Monitor, gap: timedelta) -> None:
        self.monitor, self.gap = monitor, gap
        self.count, self.now = 0, datetime(2026, 1, 1, tzinfo=UTC)
        self.per_day, self.per_twenty = Fixed(5, 24 * 3600), Fixed(8, 20)

    def deal(self, draw: Draw, count: int, rng: random.Random) -> list[tuple[str, int, str]]:
        """Each spike's rule, the number of the review that set it off, and its theme."""
        analyses, spikes = [], []
        for _ in range(count):
            self.count += 1
            self.now += self.gap * rng.expovariate(1)
            analyses.append(replace(draw(rng), review_id=str(self.count), time=self.now, critical=[]))
            if themes := complaints(analyses[-1]):
                spikes += [(RULES[1], self.count, each) for each in self.per_day.fired(self.now.timestamp(), themes)]
                spikes += [(RULES[2], self.count, each) for each in self.per_twenty.fired(self.count, themes)]
        for analysis, alert in self.monitor.observe(analyses).raised:
            if alert.state == "firing" and alert.theme:
                spikes.append((RULES[0], int(analysis.review_id), alert.theme))
        return spikes


def complaints(analysis: Analysis) -> set[str]:
    return {opinion.theme for opinion in analysis.opinions if opinion.polarity == "negative"}


class Simulation:
    def __init__(self, analyses: list[Analysis], size: float) -> None:
        self.priors, self.size = load_priors(), size
        self.pools = {"Ordinary": analyses, "Always poor": [each for each in analyses if (each.rating or 5) <= 3]}
        self.complaining = [each for each in analyses if THEME in complaints(each)]
        self.content = [each for each in analyses if THEME not in complaints(each)]

    def false_spikes(self, kind: str, pace: str, entities: int, reviews: int) -> list[object]:
        entities, rng, pool = self.scaled(entities), random.Random(f"{kind} {pace}"), self.pools[kind]
        spikes, stuck = [], Counter[str]()
        for _ in range(entities):
            entity = Entity(Monitor(self.priors), PACES[pace])
            spikes += entity.deal(lambda rng: rng.choice(pool), reviews, rng)
            stuck.update({RULES[1]: bool(entity.per_day.firing), RULES[2]: bool(entity.per_twenty.firing)})
        counts, thousands = Counter(rule for rule, _, _ in spikes), entities * reviews / 1000
        worst = max(Counter(theme for rule, _, theme in spikes if rule == RULES[0]).values(), default=0)
        goal = min(1, 1000 * PACES[pace] / MONTH)
        fixed = [f"{counts[rule] / thousands:.2f} ({stuck[rule] / entities:.0%})" for rule in RULES[1:]]
        ours = f"{counts[RULES[0]] / thousands:.2f}", f"{worst / thousands:.2f}"
        return [kind, pace, f"{entities} × {reviews:,}", f"{goal:.2g}", *ours, *fixed]

    def delays(self, pace: str, history: int, histories: int, rises: int) -> list[object]:
        """Long histories are costly, so each serves several rises, a hundred steady reviews apart."""
        rng, delays = random.Random(f"{pace} {history}"), defaultdict[str, list[int]](list)
        for _ in range(self.scaled(histories)):
            steady = Entity(Monitor(self.priors), PACES[pace])
            for rise in range(rises):
                steady.deal(self.at_share(0.1), 100 if rise else history, rng)
                entity, caught = copy.deepcopy(steady) if rises > 1 else steady, dict[str, int]()
                start = entity.count
                while entity.count - start < (60 if RULES[0] in caught else PATIENCE):
                    for rule, number, theme in entity.deal(self.at_share(0.4), 20, rng):
                        if theme == THEME:
                            caught.setdefault(rule, number - start)
                for rule in RULES:
                    delays[rule].append(caught.get(rule, PATIENCE + 1))
        ours = delays[RULES[0]]
        medians = [statistics.median_high(delays[rule]) for rule in RULES]
        fixed = [median if median <= 60 else "over 60" for median in medians[1:]]
        in_time = sum(delay <= PATIENCE for delay in ours) / len(ours)
        goal = 25 if PACES[pace] >= MONTH / 1000 else 60
        return [pace, f"{history:,}", len(ours), goal, medians[0], f"{in_time:.0%}", *fixed]

    def at_share(self, share: float) -> Draw:
        return lambda rng: rng.choice(self.complaining if rng.random() < share else self.content)

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.size))


def print_table(heading: list[str], rows: Iterable[list[object]]) -> None:
    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=float, default=1, help="multiplies the number of entities")
    analyses = analyzed_reviews(5000)
    simulation = Simulation(analyses, parser.parse_args().size)
    poor = simulation.pools["Always poor"]
    shares = [sum(THEME in complaints(each) for each in pool) / len(pool) for pool in (analyses, poor)]
    print(f"With `{analyses[0].model}`, {shares[0]:.0%} of the ordinary reviews complain of {THEME},", end=" ")
    print(f"and {shares[1]:.0%} of the poor ones.\n\nFalse spikes in 1,000 reviews:\n")
    steady = [("5 a week", 400, 250), ("1,000 a month", 60, 2000), ("10,000 a month", 5, 10_000)]
    print_table(
        ["Entities", "Pace", "Entities × reviews", "Goal", "All themes", "Worst theme", *RULES[1:]],
        (simulation.false_spikes(kind, *each) for each in steady for kind in simulation.pools),
    )
    print(f"\nMedian reviews until a rise from 10% to 40% {THEME} complaints is caught:\n")
    rises = [("5 a week", 30, 1000, 1), ("5 a week", 100, 300, 1), ("1,000 a month", 500, 40, 5)]
    print_table(
        ["Pace", "Reviews before", "Rises", "Goal", RULES[0], f"Caught within {PATIENCE}", *RULES[1:]],
        (simulation.delays(*each) for each in [*rises, ("5 a second", 20_000, 1, 200)]),
    )


if __name__ == "__main__":
    main()
