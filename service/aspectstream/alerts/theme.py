"""One theme of one entity: its baseline, the run under test, and the spike if one is firing."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from aspectstream.alerts import cusum
from aspectstream.alerts.examples import MAX_EXAMPLES
from aspectstream.alerts.pace import MONTH
from aspectstream.events import AlertExample, Resolution

_NEW_USUAL_REVIEWS = 200
_MIN_LONGEST_RUN = 100


class Moment(NamedTuple):
    """The entity's circumstances when a review arrives."""

    end: int
    """One more than the number of the newest review."""
    history: bool
    time: datetime
    seconds: float
    """`time`, but no later than the review was received."""
    budget: float
    """Reviews for each false spike."""
    themes: int
    memory: float
    """The most reviews that a baseline rests on."""


class Tally(Struct, array_like=True):
    """The watched reviews from the one numbered `start`."""

    start: int
    reviews: int = 0
    complaints: int = 0

    def add(self, reviews: int, complaints: int) -> None:
        self.reviews += reviews
        self.complaints += complaints


class Spike(Struct, array_like=True):
    tally: Tally
    usual: float
    time: datetime
    seconds: float


class Turn(NamedTuple):
    """A spike fires, or resolves if there is a `resolution`. `tally` has the reviews that show it."""

    spike: Spike
    tally: Tally
    examples: list[AlertExample]
    resolution: Resolution | None = None


class ThemeWatch(Struct, array_like=True):
    """A watched review is in the run first. When the run ends, it joins the baseline, or the spike if there is one.

    Without a spike the run tests for a rise, and with one for a recovery.
    """

    usual_reviews: float = 0.0
    usual_complaints: float = 0.0
    settled: int = 0
    """Watched reviews before this number belong to spikes that are over, or came before those."""
    spikes: int = 0
    run: Tally | None = None
    spike: Spike | None = None
    examples: list[tuple[int, AlertExample]] = []

    def teach(self, reviews: int, complaints: int) -> None:
        self.usual_reviews += reviews
        self.usual_complaints += complaints

    def forget(self, memory: float) -> None:
        if self.usual_reviews > memory:
            self.usual_complaints *= memory / self.usual_reviews
            self.usual_reviews = memory

    def watch(self, example: Callable[[], AlertExample] | None, prior: float, now: Moment) -> Turn | None:
        """Take a live review, which has an example if it complains."""
        if example is None and self.run is None and self.spike is None:
            self.usual_reviews += 1
            return None
        number = now.end - 1
        self._extend_run(number, example is not None)
        if self.spike:
            if example:
                self._keep(number, example())
            return self._test_recovery(self.spike, now)
        score = self._score_run(prior)
        if self.run is None:
            self.examples = []
        elif example:
            # Sentences would be most of the state, so they are kept only when a spike is a few complaints away.
            if score + (MAX_EXAMPLES - 1) * cusum.largest_step(self._usual(prior)) >= self._threshold(prior, now):
                self._keep(number, example())
            return self._fire_if_risen(score, prior, now)
        return None

    def quote_anew(self, number: int, example: Callable[[], AlertExample] | None) -> None:
        """A watched review was edited or deleted, so its old sentence must not be shown."""
        self.examples = [each for each in self.examples if each[0] != number]
        if example:
            self._keep(number, example())

    def correct(
        self, number: int, change: tuple[int, int], watched: Sequence[tuple[int, bool]], prior: float, now: Moment
    ) -> Turn | None:
        """Change a watched review's counts. `watched` has those remembered since `settled`, as they are now."""
        if self.run and number >= self.run.start:
            self.run.add(*change)
        elif self.spike and number >= self.spike.tally.start:
            self.spike.tally.add(*change)
        else:
            self.teach(*change)
            if not self.spike:
                self._test_again(watched, prior)
        if spike := self.spike:
            if change[1] < 0 and not cusum.looks_raised(spike.tally.reviews, spike.tally.complaints, spike.usual):
                return self._resolve(spike, spike.tally, "withdrawn", now)
        elif self.run and not now.history:
            return self._fire_if_risen(self._score_run(prior), prior, now)
        return None

    def _test_again(self, watched: Sequence[tuple[int, bool]], prior: float) -> None:
        """Take the reviews back from the baseline, and go through them as if they had always read as they do now."""
        taught = [complains for number, complains in watched if self.run is None or number < self.run.start]
        self.teach(-len(taught), -sum(taught))
        self.run = None
        for number, complains in watched:
            self._extend_run(number, complains)
            self._score_run(prior)

    def _extend_run(self, number: int, complains: bool) -> None:
        self.run = self.run or Tally(number)
        self.run.add(1, complains)

    def _score_run(self, prior: float) -> float:
        """Ends a run that shows no rise, or has outgrown the baseline that it is compared with."""
        assert self.run
        usual, weight = cusum.baseline(self.usual_reviews, self.usual_complaints, prior)
        score = cusum.rise_score(self.run.reviews, self.run.complaints, usual, weight)
        if score <= 0 or self.run.reviews > max(weight, _MIN_LONGEST_RUN):
            self.teach(self.run.reviews, self.run.complaints)
            self.run = None
        return score

    def _usual(self, prior: float) -> float:
        return cusum.baseline(self.usual_reviews, self.usual_complaints, prior)[0]

    def _threshold(self, prior: float, now: Moment) -> float:
        return cusum.rise_threshold(now.budget, now.themes, self._usual(prior), self.usual_reviews)

    def _keep(self, number: int, example: AlertExample) -> None:
        self.examples = sorted([*self.examples, (number, example)], key=lambda each: -each[0])[:MAX_EXAMPLES]

    def _fire_if_risen(self, score: float, prior: float, now: Moment) -> Turn | None:
        run = self.run
        if run is None or run.complaints < cusum.MIN_COMPLAINTS or score <= self._threshold(prior, now):
            return None
        self.spike, self.run = Spike(run, self._usual(prior), now.time, now.seconds), None
        self.spikes += 1
        return Turn(self.spike, run, self._examples_of(self.spike))

    def _test_recovery(self, spike: Spike, now: Moment) -> Turn | None:
        assert self.run
        run, tally = self.run, spike.tally
        score = cusum.recovery_score(run.reviews, run.complaints, spike.usual, tally.reviews, tally.complaints)
        if score > cusum.recovery_threshold(now.budget):
            return self._resolve(spike, run, "recovered", now)
        is_new_usual = now.seconds - spike.seconds >= MONTH and tally.reviews + run.reviews >= _NEW_USUAL_REVIEWS
        if score <= 0 or is_new_usual:
            tally.add(run.reviews, run.complaints)
            self.run = None
        if is_new_usual:
            self.usual_reviews, self.usual_complaints = float(tally.reviews), float(tally.complaints)
            return self._resolve(spike, tally, "new_usual", now)
        return None

    def _resolve(self, spike: Spike, tally: Tally, resolution: Resolution, now: Moment) -> Turn:
        turn = Turn(spike, tally, self._examples_of(spike), resolution)
        self.spike, self.run, self.examples, self.settled = None, None, [], now.end
        return turn

    def _examples_of(self, spike: Spike) -> list[AlertExample]:
        return [example for number, example in self.examples if number >= spike.tally.start]
