"""`aspectstream` with a stand-in for the model, which starts at once and fails on request.

Each sentence gives one opinion. A review that is `POISON` makes it raise, `BREAK` does so for every review from then
on, `HANG` never returns, `KILL` kills the process, and `SLOW` takes a twentieth of a second.
"""

import re
import signal
import sys
import time

from aspectstream.cli.main import main
from aspectstream.domains import Domains
from aspectstream.events import Analysis, Opinion, SentenceSpan


class StandIn:
    domain = "tests"
    model = "tests/stand-in@0"

    def __init__(self):
        self.themes = {"THING#GENERAL": "thing"}
        self._broken = False

    def analyze_admitted(self, reviews):
        return [self._analyze(review) for review in reviews]

    def _analyze(self, review):
        text = review.text or ""
        self._broken |= text == "BREAK"
        if self._broken or text.startswith("POISON"):
            raise ValueError(f"cannot read {text}")
        if text == "KILL":
            signal.raise_signal(signal.SIGKILL)
        time.sleep({"HANG": 3600, "SLOW": 0.05}.get(text, 0))
        opinions = [
            Opinion(
                id=f"{review.id}/{match.start()}",
                aspect="THING#GENERAL",
                theme="thing",
                polarity="positive",
                confidence=1,
                implicit=True,
                decided_by="classifier",
                sentence=SentenceSpan("text", match[0], *match.span()),
                targets=[],
                evidence=[],
            )
            for match in re.finditer(r"[^.]+", text)
        ]
        return Analysis(
            review_id=review.id,
            revision="0",
            entity=review.entity,
            domain=self.domain,
            time=review.time,
            backfill=review.backfill,
            meta=review.meta,
            model=self.model,
            status="deleted" if review.deleted else "analyzed" if opinions else "empty",
            opinions=opinions,
        )


if __name__ == "__main__":
    Domains.from_settings = lambda settings: Domains(StandIn())
    sys.exit(main())
