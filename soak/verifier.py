"""Compares the records that were sent with the records that came out."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

# "aborted" must give nothing. "superseded" may give an analysis, unless compaction removed it first.
Kind = Literal["review", "broken", "aborted", "superseded"]


@dataclass
class Sent:
    """An input record. Its id is unique, and is the key of a broken one."""

    id: str
    kind: Kind
    entity: str
    text: str
    value: bytes
    partition: int
    offset: int = -1


class Output(NamedTuple):
    partition: int
    key: bytes
    value: bytes


class Problem(NamedTuple):
    kind: Literal["lost", "doubled", "changed", "out of order", "unexpected", "wrong", "stalled"]
    detail: str


@dataclass
class Verdict:
    """Counts of distinct results and of their repeats, and all that was not as promised."""

    analyses: int = 0
    opinions: int = 0
    dead_letters: int = 0
    repeats: int = 0
    problems: list[Problem] = field(default_factory=list)


Event = dict[str, Any]
Copies = dict[str, list[Event]]


def verify(
    sent: Iterable[Sent],
    analyses: Iterable[Output],
    opinions: Iterable[Output],
    dead_letters: Iterable[Output],
    *,
    exactly_once: bool,
) -> Verdict:
    """Each topic's records must come in their order within a partition."""
    ledger = {record.id: record for record in sent}
    by_review = _copies(map(_event, analyses), "review_id")
    by_opinion = _copies(map(_event, opinions), "id")
    by_key = _copies(({"id": each.key.decode(), "value": each.value} for each in dead_letters), "id")

    verdict = Verdict(len(by_review), len(by_opinion), len(by_key))
    verdict.problems += _check_analyses(ledger, by_review)
    verdict.problems += _check_opinions(by_review, by_opinion)
    verdict.problems += _check_dead_letters(ledger, by_key)
    verdict.problems += _check_order("analysis", by_review)
    verdict.problems += _check_order("opinion", by_opinion)
    for name, copies in (("analysis", by_review), ("opinion", by_opinion), ("dead letter", by_key)):
        verdict.repeats += sum(len(events) - 1 for events in copies.values())
        verdict.problems += _check_repeats(name, copies, exactly_once)
    return verdict


def _event(output: Output) -> Event:
    event: Event = json.loads(output.value)
    del event["analyzed_at"]  # The one field in which a repeat may differ.
    return event | {"output_partition": output.partition}


def _copies(events: Iterable[Event], id_field: str) -> Copies:
    """Events by id, in the order in which each id first came."""
    copies: Copies = {}
    for event in events:
        copies.setdefault(event[id_field], []).append(event)
    return copies


def _check_analyses(ledger: Mapping[str, Sent], analyses: Copies) -> Iterator[Problem]:
    for record in ledger.values():
        if record.kind == "review" and record.id not in analyses:
            yield Problem("lost", f"review {record.id} at {record.partition}:{record.offset}")
    for review_id, (analysis, *_) in analyses.items():
        origin = ledger.get(review_id)
        if origin is None or origin.kind in ("aborted", "broken"):
            yield Problem("unexpected", f"analysis of {origin.kind if origin else 'unknown'} record {review_id}")
        elif not _is_analysis_of(analysis, origin):
            yield Problem("wrong", f"analysis {review_id} has another record's place, entity or text")


def _is_analysis_of(analysis: Event, record: Sent) -> bool:
    return (
        (analysis["source"]["partition"], analysis["source"]["offset"]) == (record.partition, record.offset)
        and analysis["entity"] == record.entity
        and all(opinion["sentence"]["text"] in record.text for opinion in analysis["opinions"])
    )


def _check_opinions(analyses: Copies, opinions: Copies) -> Iterator[Problem]:
    promised = {opinion["id"]: opinion for first, *_ in analyses.values() for opinion in first["opinions"]}
    for opinion_id, opinion in promised.items():
        if opinion_id not in opinions:
            yield Problem("lost", f"opinion {opinion_id}")
        elif not opinion.items() <= opinions[opinion_id][0].items():
            yield Problem("wrong", f"opinion {opinion_id} differs from the one in its analysis")
    for opinion_id in opinions.keys() - promised.keys():
        yield Problem("unexpected", f"opinion {opinion_id} is in no analysis")


def _check_dead_letters(ledger: Mapping[str, Sent], dead_letters: Copies) -> Iterator[Problem]:
    broken = {record.id: record for record in ledger.values() if record.kind == "broken"}
    for key, record in broken.items():
        if key not in dead_letters:
            yield Problem("lost", f"broken record {key} at {record.partition}:{record.offset}")
        elif dead_letters[key][0]["value"] != record.value:
            yield Problem("wrong", f"dead letter {key} is not the original")
    for key in dead_letters.keys() - broken.keys():
        yield Problem("unexpected", f"dead letter {key}")


def _check_order(name: str, copies: Copies) -> Iterator[Problem]:
    """An entity's results from one input partition share an output partition, and first come in the input's order."""
    output_partitions: dict[str, int] = {}
    highest: dict[tuple[str, int], int] = defaultdict(int)
    for event_id, (event, *_) in copies.items():
        entity, offset = event["entity"], event["source"]["offset"]
        stream = (entity, event["source"]["partition"])
        if output_partitions.setdefault(entity, event["output_partition"]) != event["output_partition"]:
            yield Problem("out of order", f"{name} {event_id} is not in the partition of {entity}'s others")
        elif offset < highest[stream]:
            yield Problem("out of order", f"{name} {event_id} of {stream}: offset {offset} after {highest[stream]}")
        highest[stream] = max(highest[stream], offset)


def _check_repeats(name: str, copies: Copies, exactly_once: bool) -> Iterator[Problem]:
    for event_id, (first, *repeats) in copies.items():
        if repeats and exactly_once:
            yield Problem("doubled", f"{name} {event_id} came {len(repeats) + 1} times")
        if any(repeat != first for repeat in repeats):
            yield Problem("changed", f"a repeat of {name} {event_id} differs from the first")
