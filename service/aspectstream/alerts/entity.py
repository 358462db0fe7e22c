"""Everything known of one entity, and what a review, an edit or a deletion does to it."""

from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from functools import partial

from msgspec import Struct, field

from aspectstream.alerts.cusum import LEARNING_REVIEWS
from aspectstream.alerts.examples import complaint_example, critical_examples
from aspectstream.alerts.pace import Pace
from aspectstream.alerts.recent import Raised, RecentReviews, Seen
from aspectstream.alerts.theme import Moment, ThemeWatch
from aspectstream.alerts.wording import critical_alert, spike_alert, withdrawn_alert
from aspectstream.events import Alert, AlertExample, Analysis

# A review's mark: whether it counts, whether it was watched or only taught the baseline, then a bit for each theme.
_COUNTED, _WATCHED, _FIRST_THEME = 1, 2, 4
_MAX_THEMES = 60
_UNKNOWN_PRIOR = 0.1
_MIN_MEMORY = 500.0
_BUSY_PER_MONTH = 1000


class EntityWatch(Struct, array_like=True):
    counted: int = 0
    themes: dict[str, ThemeWatch] = {}
    pace: Pace = field(default_factory=Pace)
    recent: RecentReviews = field(default_factory=RecentReviews)
    seen: Seen = field(default_factory=Seen)

    def observe(self, analysis: Analysis, priors: Mapping[str, float], reviews_per_false_spike: int) -> list[Alert]:
        # Without any time, as from a file, a review is as recent as the one before it.
        time = analysis.time or analysis.received_at or datetime.fromtimestamp(self.pace.latest, UTC)
        received = (analysis.received_at or time).timestamp()
        if analysis.source and not self.seen.is_new_record(analysis.source, received):
            return []
        number = self.recent.find(analysis.review_id)
        if number is not None and self.recent.is_newer_than(number, received):
            return []

        mark = self._mark(analysis, priors)
        seconds = min(time.timestamp(), received)
        # Stars alone that have now got a text, or a review that was deleted and is back, count from here.
        if number is None or (mark & _COUNTED and not self.recent.mark(number) & _COUNTED):
            mark = self._remember(analysis, mark, received, seconds)
            now = self._moment(analysis, time, seconds, reviews_per_false_spike)
            alerts = list(self._count(analysis, mark, priors, now)) if mark & _COUNTED else []
        else:
            now = self._moment(analysis, time, seconds, reviews_per_false_spike)
            old_mark = self.recent.mark(number)
            self.recent.replace(number, received, mark | old_mark & _WATCHED)
            alerts = list(self._recount(analysis, number, old_mark, priors, now))
        if analysis.status == "deleted":
            withdrawn = self.seen.withdraw(analysis.review_id)
            return alerts + [withdrawn_alert(analysis, each, time) for each in withdrawn]
        return alerts + self._criticals(analysis, time) if analysis.critical else alerts

    def remembers(self, review_id: str) -> bool:
        is_standing = any(each.review_id == review_id for each in self.seen.standing)
        return is_standing or self.recent.find(review_id) is not None

    def _mark(self, analysis: Analysis, priors: Mapping[str, float]) -> int:
        if analysis.status != "analyzed":
            return 0
        complaints = {opinion.theme for opinion in analysis.opinions if opinion.polarity == "negative"}
        for name in (*priors, *sorted(complaints)):
            if name not in self.themes and len(self.themes) < _MAX_THEMES:
                self.themes[name] = ThemeWatch(usual_reviews=float(self.counted), settled=self.recent.end)
        return _COUNTED + sum(_FIRST_THEME << place for place, name in enumerate(self.themes) if name in complaints)

    def _remember(self, analysis: Analysis, mark: int, received: float, seconds: float) -> int:
        if mark & _COUNTED:
            if not analysis.backfill and self.counted >= LEARNING_REVIEWS:
                mark |= _WATCHED
            # History without times arrives as fast as it can be sent, which is not the entity's pace.
            if analysis.time or not analysis.backfill:
                self.pace.add(seconds, history=analysis.backfill)
            self.counted += 1
        self.recent.append(analysis.review_id, received, mark)
        return mark

    def _moment(self, analysis: Analysis, time: datetime, seconds: float, reviews_per_false_spike: int) -> Moment:
        per_month = self.pace.per_month
        budget = reviews_per_false_spike * max(1, per_month / _BUSY_PER_MONTH)
        memory = max(_MIN_MEMORY, per_month)
        return Moment(self.recent.end, analysis.backfill, time, seconds, budget, len(self.themes), memory)

    def _count(self, analysis: Analysis, mark: int, priors: Mapping[str, float], now: Moment) -> Iterator[Alert]:
        for place, (name, theme) in enumerate(self.themes.items()):
            complains = bool(mark & _FIRST_THEME << place)
            if not mark & _WATCHED:
                theme.teach(1, complains)
            elif turn := theme.watch(_example(analysis, name, complains), priors.get(name, _UNKNOWN_PRIOR), now):
                yield spike_alert(analysis, name, theme.spikes, turn, now.time)
            theme.forget(now.memory)

    def _recount(
        self, analysis: Analysis, number: int, old_mark: int, priors: Mapping[str, float], now: Moment
    ) -> Iterator[Alert]:
        mark = self.recent.mark(number)
        self.counted += (reviews := (mark & _COUNTED) - (old_mark & _COUNTED))
        for place, (name, theme) in enumerate(self.themes.items()):
            bit = _FIRST_THEME << place
            change = reviews, bool(mark & bit) - bool(old_mark & bit)
            if not mark & _WATCHED:
                theme.teach(*change)
            elif number >= theme.settled:
                theme.quote_anew(number, _example(analysis, name, bool(mark & bit)))
                prior = priors.get(name, _UNKNOWN_PRIOR)
                if any(change) and (turn := theme.correct(number, change, self._watched(theme, bit), prior, now)):
                    yield spike_alert(analysis, name, theme.spikes, turn, now.time)

    def _watched(self, theme: ThemeWatch, bit: int) -> list[tuple[int, bool]]:
        marks = self.recent.since(theme.settled)
        return [(number, bool(mark & bit)) for number, mark in marks if mark & _WATCHED and mark & _COUNTED]

    def _criticals(self, analysis: Analysis, time: datetime) -> list[Alert]:
        alerts, returns = [], self.seen.withdrawn.count(analysis.review_id)
        for concept in dict.fromkeys(each.concept for each in analysis.critical):
            alert = critical_alert(analysis, concept, critical_examples(analysis, concept), time, returns)
            if self.seen.is_new_critical(alert.id) and not analysis.backfill:
                self.seen.keep_standing(Raised(analysis.review_id, concept, time, returns))
                alerts.append(alert)
        return alerts


def _example(analysis: Analysis, theme: str, complains: bool) -> Callable[[], AlertExample] | None:
    return partial(complaint_example, analysis, theme) if complains else None
