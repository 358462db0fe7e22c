"""What a deletion does to the alerts that Alertmanager is still being told of."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from aspectstream.alerts.monitor import Monitor
from aspectstream.alerts.notices import Notice
from aspectstream.events import Alert, Analysis


def addressed(nameless: Sequence[Analysis], notices: Iterable[Notice], monitor: Monitor) -> list[Analysis]:
    """A tombstone names no entity, so its review is looked for among the few entities that have an alert.

    Its `source` is dropped: it came by another partition, so its offset says nothing of what an entity has seen.
    """
    alerted = dict.fromkeys((notice.firing.domain, notice.firing.entity) for notice in notices)
    review_ids = [deletion.review_id for deletion in nameless]
    found = {place: monitor.remembered(*place, review_ids) for place in alerted}
    return [
        replace(deletion, domain=domain, entity=entity, source=None)
        for (domain, entity), remembered in found.items()
        for deletion in nameless
        if deletion.review_id in remembered
    ]


def without_quotes(notices: Mapping[str, Notice], review_ids: Collection[str]) -> dict[str, Notice]:
    """Those of the notices that quote one of these reviews, without its sentences."""

    def unquoted(alert: Alert) -> Alert:
        return replace(alert, examples=[each for each in alert.examples if each.review_id not in review_ids])

    changed = {
        id: replace(notice, firing=unquoted(notice.firing), resolved=notice.resolved and unquoted(notice.resolved))
        for id, notice in notices.items()
    }
    return {id: notice for id, notice in changed.items() if notice != notices[id]}
