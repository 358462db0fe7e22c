"""Makes Alert events, each with an id that depends on the reviews alone and a sentence that reads well by itself."""

import re
from datetime import datetime
from hashlib import blake2b

import msgspec

from aspectstream.alerts.examples import shortened
from aspectstream.alerts.recent import Raised
from aspectstream.alerts.theme import Turn
from aspectstream.events import Alert, AlertExample, Analysis

_MAX_NAME_CHARS = 120
_WORD_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_NEWS = {
    None: "have risen",
    "recovered": "are back to usual",
    "new_usual": "have stayed high for over 30 days, and now count as the new usual",
    "withdrawn": "were edited or deleted, and no longer show a rise",
}


def spike_alert(analysis: Analysis, theme: str, count: int, turn: Turn, time: datetime) -> Alert:
    """`count` is how many spikes the theme has had, this one included."""
    spike, tally, examples, resolution = turn
    share = tally.complaints / tally.reviews if tally.reviews else 0.0
    counted = f"{tally.complaints:,} of the last {tally.reviews:,} reviews ({share:.0%})"
    usual = f"{spike.usual:.0%}" if spike.usual >= 0.01 else "under 1%"
    before = "before" if resolution == "new_usual" else "usually"
    figures = "" if resolution == "withdrawn" else f": {counted}, against {usual} {before}"
    return Alert(
        id=_alert_id(analysis, "spike", theme, count, spike.seconds),
        kind="spike",
        state="resolved" if resolution else "firing",
        domain=analysis.domain,
        entity=analysis.entity,
        theme=theme,
        time=spike.time,
        reviews=tally.reviews,
        complaint_share=round(share, 4),
        usual_share=round(spike.usual, 4),
        examples=examples,
        summary=f"{_words(theme).capitalize()} complaints {_where(analysis)} {_NEWS[resolution]}{figures}.",
        resolution=resolution,
        resolved_at=time if resolution else None,
    )


def unfollowed_alert(firing: Alert, now: datetime) -> Alert:
    """It has no `resolution`, since nothing is known of the complaints."""
    summary = (
        f"{_words(firing.theme or '').capitalize()} complaints {_where(firing)} are no longer followed, and may still "
        "be high: the topic of analyses has got more partitions."
    )
    return msgspec.structs.replace(firing, state="resolved", summary=summary, examples=[], resolved_at=now)


def critical_alert(
    analysis: Analysis, concept: str, examples: list[AlertExample], time: datetime, returns: int = 0
) -> Alert:
    """`returns` is how often the review has come back after a deletion. An id that has resolved never fires again."""
    return Alert(
        id=_alert_id(analysis, "critical", concept, analysis.review_id, *([returns] if returns else [])),
        kind="critical",
        state="firing",
        domain=analysis.domain,
        entity=analysis.entity,
        concept=concept,
        time=time,
        reviews=1,
        examples=examples,
        summary=f"A review {_where(analysis)} needs attention now: {_words(concept)}.",
    )


def withdrawn_alert(deletion: Analysis, raised: Raised, time: datetime) -> Alert:
    summary = f"A review {_where(deletion)} that needed attention has been deleted: {_words(raised.concept)}."
    firing = critical_alert(deletion, raised.concept, [], raised.time, raised.returns)
    return msgspec.structs.replace(firing, state="resolved", summary=summary, resolution="withdrawn", resolved_at=time)


def _alert_id(analysis: Analysis, *parts: object) -> str:
    return blake2b(msgspec.json.encode([analysis.domain, analysis.entity, *parts]), digest_size=8).hexdigest()


def _where(event: Analysis | Alert) -> str:
    return f"at {shortened(event.entity, _MAX_NAME_CHARS)}" if event.entity else f"in {event.domain}"


def _words(name: str) -> str:
    return _WORD_BOUNDARY.sub(" ", name).lower()
