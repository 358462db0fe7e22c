"""The newest reviews that fit in memory, each as its last analysis."""

import zlib
from collections import defaultdict
from typing import Literal, get_args

import msgspec

from aspectstream.events import Analysis
from aspectstream.web.database import Database, to_milliseconds

Kind = Literal["negative", "positive", "neutral", "critical"]
KINDS: tuple[Kind, ...] = get_args(Kind)
WHOLE_REVIEW = ""
NO_ENTITY = ""

# A review has one tally for each theme that it judges, and one as a whole. A kind's column is 1 if it has any of it.
# A review that counts nowhere keeps its row in `reviews`, so that an earlier analysis cannot bring it back.
_SCHEMA = f"""
CREATE TABLE reviews (key INTEGER PRIMARY KEY, review_id UNIQUE, time, rank, deleted, analysis);
CREATE INDEX reviews_by_time ON reviews (time);
CREATE TABLE tallies (time, key, theme, domain, entity, {", ".join(KINDS)}, PRIMARY KEY (time, key, theme))
    WITHOUT ROWID;
"""


class ReviewStore:
    def __init__(self, max_bytes: int) -> None:
        self.database = Database(_SCHEMA, max_bytes)
        self.dropped_until: int | None = None

    def add(self, analysis: Analysis, record_time: int) -> bool:
        """False if a later analysis of the review is here already. `record_time` stands in for `received_at`."""
        received = to_milliseconds(analysis.received_at) if analysis.received_at else record_time
        analyzed = to_milliseconds(analysis.analyzed_at) if analysis.analyzed_at else record_time
        rank = [received, analysis.source.offset if analysis.source else -1, analyzed]
        query = "SELECT key, time, rank FROM reviews WHERE review_id = ?"
        if held := self.database.execute(query, [analysis.review_id]).fetchone():
            held_key, held_time, held_rank = held
            if msgspec.json.decode(held_rank) > rank:
                return False
            self._remove(held_key, held_time)
        time = _place_in_time(analysis, received)
        if self.dropped_until is None or time >= self.dropped_until:
            self._insert(analysis, time, rank)
            self._drop_oldest()
        return True

    def get(self, review_id: str) -> Analysis | None:
        row = self.database.execute("SELECT analysis FROM reviews WHERE review_id = ?", [review_id]).fetchone()
        return unpack(row[0]) if row and row[0] else None

    def is_deleted(self, review_id: str) -> bool:
        query = "SELECT 1 FROM reviews WHERE review_id = ? AND deleted"
        return self.database.execute(query, [review_id]).fetchone() is not None

    def _insert(self, analysis: Analysis, time: int, rank: list[int]) -> None:
        counts = analysis.status == "analyzed"
        packed = _pack(analysis) if counts else None
        row = (analysis.review_id, time, msgspec.json.encode(rank), analysis.status == "deleted", packed)
        key = self.database.execute("INSERT INTO reviews VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        if counts:
            tallies = [
                (time, key, theme, analysis.domain, analysis.entity or NO_ENTITY, *(kind in kinds for kind in KINDS))
                for theme, kinds in _kinds_by_theme(analysis).items()
            ]
            self.database.executemany("INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", tallies)

    def _remove(self, key: int, time: int) -> None:
        self.database.execute("DELETE FROM reviews WHERE key = ?", [key])
        self.database.execute("DELETE FROM tallies WHERE time = ? AND key = ?", [time, key])

    def _drop_oldest(self) -> None:
        """By the time of writing, not of arrival, so that what stays is one whole period."""
        query = "SELECT key, time FROM reviews ORDER BY time LIMIT 1"
        while self.database.is_overfull and (oldest := self.database.execute(query).fetchone()):
            self._remove(*oldest)
            self.dropped_until = oldest[1]


def _pack(analysis: Analysis) -> bytes:
    """Without `meta`, which may be large and which the page does not show."""
    return zlib.compress(msgspec.json.encode(msgspec.structs.replace(analysis, meta=None)), level=1)


def unpack(packed: bytes) -> Analysis:
    return msgspec.json.decode(zlib.decompress(packed), type=Analysis)


def _place_in_time(analysis: Analysis, received: int) -> int:
    """No review lies after its arrival, and a deletion lies at its own: so it outlasts whatever it withdrew."""
    if analysis.time is None or analysis.status == "deleted":
        return received
    return min(to_milliseconds(analysis.time), received)


def _kinds_by_theme(analysis: Analysis) -> dict[str, set[Kind]]:
    kinds: dict[str, set[Kind]] = defaultdict(set)
    kinds[WHOLE_REVIEW] = {"critical"} if analysis.critical else set()
    for opinion in analysis.opinions:
        kinds[opinion.theme].add(opinion.polarity)
        kinds[WHOLE_REVIEW].add(opinion.polarity)
    return kinds
