"""What a viewer asked to see: the query string of the page and of `GET /api/view`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from aspectstream.errors import UserError
from aspectstream.web.review_store import Kind

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_PERIODS = {"1h": HOUR, "24h": DAY, "7d": 7 * DAY, "30d": 30 * DAY}
# As far as a browser's dates reach.
_END_OF_TIME = 8 * 10**15
_Time = Annotated[int, Meta(ge=-_END_OF_TIME, le=_END_OF_TIME)]


class Filters(Struct, frozen=True, kw_only=True):
    """Times are epoch milliseconds. An empty `entity` stands for the reviews that have none."""

    domain: str | None = None
    entity: str | None = None
    theme: str | None = None
    period: Literal["1h", "24h", "7d", "30d", "all"] = "all"
    since: _Time | None = None
    until: _Time | None = None
    kind: Kind = "negative"
    search: str = ""
    before: Annotated[str, Meta(pattern=r"\A-?[0-9]{1,16}_[0-9]{1,18}\Z")] | None = None
    utc_offset: Annotated[int, Meta(ge=-24 * 60, le=24 * 60)] = 0

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Filters":
        try:
            return msgspec.convert(dict(query), cls, strict=False)
        except msgspec.ValidationError as error:
            raise UserError(f"invalid filter: {error}") from None

    def at(self, now: int) -> "Filters":
        """With a period that ends now turned into its start, in whole minutes."""
        if self.period == "all" or self.since is not None:
            return self
        return msgspec.structs.replace(self, since=now // MINUTE * MINUTE - _PERIODS[self.period])

    def parameters(self) -> dict[str, Any]:
        """The values that IN_PERIOD, OF_DOMAIN and OF_ENTITY name."""
        return {
            "since": -_END_OF_TIME if self.since is None else self.since,
            "until": _END_OF_TIME if self.until is None else self.until,
            "domain": self.domain,
            "entity": self.entity,
        }


IN_PERIOD = "time >= :since AND time < :until"
OF_DOMAIN = "(:domain IS NULL OR domain = :domain)"
OF_ENTITY = f"{OF_DOMAIN} AND (:entity IS NULL OR entity = :entity)"
