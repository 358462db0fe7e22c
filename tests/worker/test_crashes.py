"""A review that ends the process is given up, and no other is."""

import asyncio
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

from aiokafka import TopicPartition, errors
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectstream.events import Review
from aspectstream.kafka.records import Slice
from aspectstream.kafka.watchdog import ending_if_frozen
from aspectstream.worker.crashes import DEATHS, Crashes
from tests.worker.pipeline import SHORT_SESSION, headers_of, review

PARTITION = TopicPartition("reviews", 0)


class Death(Exception):
    pass


class Partition:
    """One slice and its note, which outlive the processes that try it."""

    def __init__(self, *texts, note=""):
        self.note, self.progress = note, 0
        self._texts = texts

    def process(self, is_fatal, after_note=lambda: None):
        """Gives a function that resumes and tries the slice, and returns the offsets given up."""

        async def leave_note(partition, note):
            self.note = note
            after_note()

        async def analyze(review):
            if is_fatal(review.text):
                raise Death

        def note_progress():
            self.progress += 1

        crashes = Crashes(leave_note, lambda record: Review(text=self._texts[record.offset]), analyze, note_progress)

        async def attempt():
            crashes.resume({PARTITION: self.note})
            records = [SimpleNamespace(offset=offset) for offset in range(len(self._texts))]
            deadly = await crashes.deadly_offsets(Slice(PARTITION, records, len(records)))
            for offset, text in enumerate(self._texts):
                if offset not in deadly:
                    await analyze(Review(text=text))
            return deadly

        return lambda: asyncio.run(attempt())

    def restarts(self, is_fatal, most=30):
        """How many processes died, and what the survivor gave up."""
        for deaths in range(most):
            with suppress(Death):
                return deaths, self.process(is_fatal)()
        return most, None


def test_each_deadly_review_of_a_slice_is_found():
    assert Partition("a", "fatal", "b", "fatal", "c").restarts(lambda text: text == "fatal") == (1 + 2 * DEATHS, {1, 3})


def test_nobody_is_blamed_when_memory_is_too_small_for_any_long_review():
    partition = Partition("short", "long " * 200, "short")
    assert partition.restarts(lambda text: len(text) > 500) == (30, None)
    assert partition.restarts(lambda text: False) == (0, set())


def test_a_broker_that_takes_notes_but_fails_to_say_so_blames_nobody():
    partition = Partition("a", "b", note='{"deaths": {}}')

    notes = count()

    def time_out_on_every_other():
        if next(notes) % 2:
            raise errors.KafkaTimeoutError

    attempt = partition.process(lambda text: False, time_out_on_every_other)
    for _ in range(2 * DEATHS):
        with suppress(errors.KafkaTimeoutError):
            attempt()
    assert partition.restarts(lambda text: False) == (0, set())


def test_each_review_that_passes_is_progress_but_only_once():
    partition = Partition("a", "b", note='{"deaths": {}}')
    attempt = partition.process(lambda text: False)
    assert (attempt(), attempt(), partition.progress) == (set(), set(), 2)


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(0, 8), max_size=12))
def test_kills_blame_a_review_only_if_three_in_a_row_meet_its_own_analysis(lifetimes):
    partition, met = Partition("0", "1", "2", note="another tool's"), dict.fromkeys("012", 0)
    for lifetime in lifetimes:
        calls = count()

        def is_killed(text, calls=calls, lifetime=lifetime):
            killed = next(calls) == lifetime
            if met.get(text, DEATHS) < DEATHS:
                met[text] = met[text] + 1 if killed else 0
            return killed

        with suppress(Death):
            partition.process(is_killed)()
    assert partition.restarts(lambda text: False)[1] <= {int(text) for text in met if met[text] == DEATHS}


def test_restarts_under_either_guarantee_get_past_a_review_that_kills_the_worker(pipeline):
    pipeline.produce([review("before"), review("deadly", "KILL"), review("after")])
    for start in range(1 + DEATHS):
        flags = ["--exactly-once"] * (start % 2)
        assert pipeline.start(*SHORT_SESSION, *flags).wait() == -signal.SIGKILL

    pipeline.start()
    pipeline.wait_for_commit(3)
    assert pipeline.analyzed_ids(2) == ["before", "after"]
    [letter] = pipeline.kafka.read(pipeline.dead_letters, 1)
    assert letter.value() == review("deadly", "KILL")
    assert headers_of(letter)["aspectstream.error.reason"] == "analysis_crashed"


def test_a_stall_timeout_that_means_never_still_lets_work_run():
    with ending_if_frozen(9_999_999_999):
        ran = True
    assert ran


def test_a_hang_that_holds_pythons_lock_ends_the_process():
    script = (
        "import re; from aspectstream.kafka.watchdog import ending_if_frozen\n"
        "with ending_if_frozen(0.1): re.match('(a+)+$', 'a' * 99 + 'b')"
    )
    frozen = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert frozen.returncode == 1 and frozen.stderr.startswith("Timeout")
