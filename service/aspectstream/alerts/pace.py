"""How many reviews an entity gets, from the reviews' own times."""

from math import exp, expm1

from msgspec import Struct

HOUR = 3600
DAY = 24 * HOUR
MONTH = 30 * DAY


class Pace(Struct, array_like=True):
    """A count of reviews that fades over a day. Times are epoch seconds, and may come in any order."""

    count: float = 0.0
    earliest: float = 0.0
    latest: float = 0.0

    def add(self, time: float, *, history: bool) -> None:
        if not self.count:
            self.earliest = self.latest = time
        if time > self.latest:
            self.count *= exp((self.latest - time) / DAY)
            self.latest = time
        self.earliest = min(self.earliest, time)
        # A live review that a slow feed brings late is still one of today's chances of a false spike.
        self.count += exp((time - self.latest) / DAY) if history else 1

    @property
    def per_month(self) -> float:
        # A few seconds of reviews say nothing of a month.
        watched = max(self.latest - self.earliest, HOUR)
        return self.count / -expm1(-watched / DAY) * MONTH / DAY
