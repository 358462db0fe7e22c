"""What an entity remembers, so that no review counts twice. All of it is bounded."""

from collections.abc import Iterator
from datetime import datetime
from hashlib import blake2b

from msgspec import Struct, field

from aspectstream.events import Source

REMEMBERED_REVIEWS = 256
_REMEMBERED_SOURCES = 256
_REMEMBERED_CRITICALS = 128

_WIDTH = 4
_MAX_SECONDS = 2 ** (8 * _WIDTH) - 1


class RecentReviews(Struct, array_like=True):
    """The last reviews, numbered in order of arrival: a hash of each id, when it was received, and a mark."""

    first: int = 0
    ids: bytearray = field(default_factory=bytearray)
    stamps: bytearray = field(default_factory=bytearray)
    marks: list[int] = []

    @property
    def end(self) -> int:
        return self.first + len(self.marks)

    def find(self, review_id: str) -> int | None:
        wanted = _hashed(review_id)
        at = self.ids.rfind(wanted)
        while at > 0 and at % _WIDTH:
            at = self.ids.rfind(wanted, 0, at + _WIDTH - 1)
        return None if at < 0 else self.first + at // _WIDTH

    def append(self, review_id: str, received: float, mark: int) -> None:
        self.ids += _hashed(review_id)
        self.stamps += _stamp(received)
        self.marks.append(mark)
        if len(self.marks) > REMEMBERED_REVIEWS:
            del self.ids[:_WIDTH], self.stamps[:_WIDTH], self.marks[0]
            self.first += 1

    def replace(self, number: int, received: float, mark: int) -> None:
        self.stamps[self._place(number)] = _stamp(received)
        self.marks[number - self.first] = mark

    def mark(self, number: int) -> int:
        return self.marks[number - self.first]

    def is_newer_than(self, number: int, received: float) -> bool:
        return self.stamps[self._place(number)] > _stamp(received)

    def since(self, number: int) -> Iterator[tuple[int, int]]:
        """Each review's number and mark."""
        start = max(number, self.first)
        return enumerate(self.marks[start - self.first :], start)

    def _place(self, number: int) -> slice:
        start = (number - self.first) * _WIDTH
        return slice(start, start + _WIDTH)


class Raised(Struct, array_like=True):
    """A critical alert that has fired, as much of it as its withdrawal needs."""

    review_id: str
    concept: str
    time: datetime
    returns: int = 0


class Seen(Struct, array_like=True):
    """How far each input partition has been read, and which critical alerts have been raised."""

    sources: dict[str, tuple[int, int]] = {}
    criticals: list[str] = []
    standing: list[Raised] = []
    withdrawn: list[str] = []
    """A review's id, for each time that its deletion resolved critical alerts."""

    def is_new_record(self, source: Source, received: float) -> bool:
        """Remembers the record. A low offset with a later time is no repeat: its topic was made anew."""
        name, received_ms = f"{source.topic}:{source.partition}", round(received * 1000)
        if name in self.sources:
            offset, latest_ms = self.sources[name]
            if source.offset <= offset and received_ms <= latest_ms:
                return False
            received_ms = max(received_ms, latest_ms)
        elif len(self.sources) >= _REMEMBERED_SOURCES:
            del self.sources[min(self.sources, key=lambda each: self.sources[each][1])]
        self.sources[name] = source.offset, received_ms
        return True

    def is_new_critical(self, alert_id: str) -> bool:
        """Remembers the alert."""
        if alert_id in self.criticals:
            return False
        self.criticals = [*self.criticals, alert_id][-_REMEMBERED_CRITICALS:]
        return True

    def keep_standing(self, raised: Raised) -> None:
        self.standing = [*self.standing, raised][-_REMEMBERED_CRITICALS:]

    def withdraw(self, review_id: str) -> list[Raised]:
        """Forgets the review's critical alerts, and gives them."""
        withdrawn = [each for each in self.standing if each.review_id == review_id]
        self.standing = [each for each in self.standing if each.review_id != review_id]
        if withdrawn:
            self.withdrawn = [*self.withdrawn, review_id][-_REMEMBERED_CRITICALS:]
        return withdrawn


def _hashed(review_id: str) -> bytes:
    return blake2b(review_id.encode(), digest_size=_WIDTH).digest()


def _stamp(seconds: float) -> bytes:
    """Big-endian, so that stamps compare as bytes."""
    return min(max(int(seconds), 0), _MAX_SECONDS).to_bytes(_WIDTH, "big")
