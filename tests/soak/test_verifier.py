import json

import pytest

from soak.verifier import Output, Sent, verify


def sent(offset, kind="review", entity="north", partition=0):
    return Sent(f"r{partition}-{offset}", kind, entity, f"Text {offset}.", b"value %d" % offset, partition, offset)


FIRST, SECOND, BROKEN, ABORTED = sent(0), sent(1), sent(2, "broken"), sent(3, "aborted")
SUPERSEDED, OTHER_ENTITY, OTHER_PARTITION = sent(4, "superseded"), sent(5, entity="south"), sent(7, partition=1)
LEDGER = [FIRST, SECOND, BROKEN, ABORTED, SUPERSEDED, OTHER_ENTITY, OTHER_PARTITION]
# Out of step across entities and input partitions, which is allowed.
REVIEWS = [OTHER_PARTITION, OTHER_ENTITY, FIRST, SECOND]


def output(record, fields, partition):
    source = {"partition": record.partition, "offset": record.offset}
    event = {"review_id": record.id, "entity": record.entity, "source": source, "analyzed_at": "now"}
    return Output(partition, record.entity.encode(), json.dumps(event | fields).encode())


def opinion_fields(record):
    return {"id": f"opinion-{record.id}", "polarity": "positive", "sentence": {"text": record.text}}


def analysis(record, partition=0, **changes):
    return output(record, {"revision": "a", "opinions": [opinion_fields(record)]} | changes, partition)


def opinion(record, **changes):
    return output(record, opinion_fields(record) | changes, 0)


def dead_letter(record):
    return Output(0, record.id.encode(), record.value)


ANALYSES, OPINIONS, DEAD_LETTERS = [*map(analysis, REVIEWS)], [*map(opinion, REVIEWS)], [dead_letter(BROKEN)]


def verdict_on(analyses=ANALYSES, opinions=OPINIONS, dead_letters=DEAD_LETTERS, exactly_once=False):
    return verify(LEDGER, analyses, opinions, dead_letters, exactly_once=exactly_once)


def test_a_faultless_run_passes_and_is_counted():
    verdict = verdict_on(exactly_once=True)

    assert vars(verdict) == {"analyses": 4, "opinions": 4, "dead_letters": 1, "repeats": 0, "problems": []}


def test_a_superseded_record_may_have_been_read_before_compaction():
    assert verdict_on([*ANALYSES, analysis(SUPERSEDED)], [*OPINIONS, opinion(SUPERSEDED)]).problems == []


@pytest.mark.parametrize(
    "outputs",
    [
        {"analyses": [*ANALYSES, analysis(FIRST, analyzed_at="later")]},
        {"opinions": [*OPINIONS, opinion(FIRST)]},
        {"dead_letters": DEAD_LETTERS * 2},
    ],
)
def test_a_repeat_passes_by_default_and_fails_exactly_once(outputs):
    by_default = verdict_on(**outputs)

    assert (by_default.repeats, by_default.problems) == (1, [])
    assert [problem.kind for problem in verdict_on(**outputs, exactly_once=True).problems] == ["doubled"]


BAD_RUNS = {
    "review missing": ("lost", {"analyses": ANALYSES[1:], "opinions": OPINIONS[1:]}),
    "opinion missing": ("lost", {"opinions": OPINIONS[1:]}),
    "dead letter missing": ("lost", {"dead_letters": []}),
    "repeat with another revision": ("changed", {"analyses": [*ANALYSES, analysis(FIRST, revision="b")]}),
    "repeat with other opinions": ("changed", {"analyses": [*ANALYSES, analysis(FIRST, opinions=[])]}),
    "analyses swapped": ("out of order", {"analyses": ANALYSES[::-1]}),
    "opinions swapped": ("out of order", {"opinions": OPINIONS[::-1]}),
    "entity in two partitions": ("out of order", {"analyses": [*ANALYSES[:3], analysis(SECOND, partition=1)]}),
    "aborted record read": ("unexpected", {"analyses": [*ANALYSES, analysis(ABORTED, opinions=[])]}),
    "record never sent": ("unexpected", {"analyses": [*ANALYSES, analysis(sent(9), opinions=[])]}),
    "opinion without analysis": ("unexpected", {"opinions": [*OPINIONS, opinion(ABORTED)]}),
    "good review dead-lettered": ("unexpected", {"dead_letters": [*DEAD_LETTERS, dead_letter(FIRST)]}),
    "another entity": ("wrong", {"analyses": [*ANALYSES[:3], analysis(SECOND, entity="south2")]}),
    "another offset": ("wrong", {"analyses": [*ANALYSES[:3], analysis(SECOND, source={"partition": 0, "offset": 8})]}),
    "opinion altered": ("wrong", {"opinions": [*OPINIONS[:3], opinion(SECOND, polarity="negative")]}),
    "dead letter altered": ("wrong", {"dead_letters": [dead_letter(BROKEN)._replace(value=b"")]}),
}


@pytest.mark.parametrize(("kind", "outputs"), BAD_RUNS.values(), ids=BAD_RUNS)
def test_each_broken_promise_is_found(kind, outputs):
    assert [problem.kind for problem in verdict_on(**outputs).problems] == [kind]
