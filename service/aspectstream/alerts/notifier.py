"""Decides when each notice is posted, and when Alertmanager has heard all of it."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from aspectstream.alerts.alertmanager import Alertmanager
from aspectstream.alerts.notices import HISTORY_SECONDS, LIFETIME_SECONDS, Notice, Post, post

log = logging.getLogger(__name__)

# Alertmanager keeps alerts in memory only.
_RESEND_SECONDS = 60


@dataclass
class _Progress:
    offered: Post | None = None
    firing_since: float | None = None
    """When an Alertmanager first accepted the firing alert."""
    resolved: bool = False


class Notifier:
    """An alert that arrives already ended notifies nobody. So each one fires for a while first, however late."""

    def __init__(self, alertmanagers: Sequence[Alertmanager], min_firing_seconds: float) -> None:
        self._alertmanagers = alertmanagers
        self._min_firing_seconds = min_firing_seconds
        self._progress: dict[str, _Progress] = {}

    def advance(self, notices: Mapping[str, Notice], now: float) -> set[str]:
        """Offer what is due, and give the ids of the notices that are finished."""
        self._progress = {id: self._progress.get(id) or _Progress() for id in notices}
        all_down = bool(self._alertmanagers) and all(each.down for each in self._alertmanagers)
        for alertmanager in self._alertmanagers:
            alertmanager.drop_stale(notices, now)
        finished = set()
        for id, notice in notices.items():
            progress = self._progress[id]
            if all_down:
                progress.firing_since = None  # It may come back having forgotten the alert.
            if self._is_finished(notice, progress, now):
                finished.add(id)
            else:
                self._offer_if_due(notice, progress, now)
        return finished

    def accepted(self, accepted: Post, now: float) -> None:
        if progress := self._progress.get(accepted.id):
            progress.resolved |= accepted.resolves
            if progress.firing_since is None:
                progress.firing_since = now

    def _is_finished(self, notice: Notice, progress: _Progress, now: float) -> bool:
        is_critical = notice.firing.kind == "critical"
        if progress.firing_since is None and (is_critical or notice.resolved):
            if now - notice.changed_at > HISTORY_SECONDS:
                log.error("Giving up on the alert %s, which no Alertmanager has accepted in a week", notice.firing.id)
                return True
        elif is_critical and progress.firing_since is not None:
            return progress.resolved or now - progress.firing_since >= LIFETIME_SECONDS
        return progress.resolved

    def _offer_if_due(self, notice: Notice, progress: _Progress, now: float) -> None:
        since, last = progress.firing_since, progress.offered
        has_fired = since is not None and now - since >= self._min_firing_seconds
        alert = notice.resolved if notice.resolved and has_fired else notice.firing
        if last and last.alert == alert and now - last.made_at < _RESEND_SECONDS:
            return
        progress.offered = post(alert, now, since if alert.kind == "critical" and since is not None else now)
        for alertmanager in self._alertmanagers:
            alertmanager.offer(progress.offered)
        if not self._alertmanagers:
            self.accepted(progress.offered, now)
