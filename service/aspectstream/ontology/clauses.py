"""One pass over a sentence's phrases, which sorts them into clauses and keeps only what is asserted."""

from collections.abc import Iterable

from aspectstream.ontology.grammar import (
    ALTERNATIVES,
    ARTICLES,
    COPULAS,
    DEGREE_AFTER,
    DEGREE_BEFORE,
    FILLERS,
    INABILITY,
    PREPOSITIONS,
    RENEWING,
    SPEAKERS,
)
from aspectstream.ontology.senses import Role, Sense

Match = tuple[int, int, Sense]

NEGATION_REACH = 2
"""How many words, fillers aside, may stand between a negator and what it flips."""
_LOOKAROUND = 8
_EXCESS = Sense("sentiment", "Excess", polarity="negative")
_NOT_AN_EXCESS = PREPOSITIONS | ARTICLES | SPEAKERS | COPULAS | {"and", "but", "so", "as", "it", "they", "if", "good"}


class Mention:
    """Adjacent target words, such as "wine list". The last is the head, and the others narrow its aspects."""

    __slots__ = ("aspects", "by_user", "end", "group", "related", "sense", "start")

    def __init__(self, start: int, end: int, sense: Sense) -> None:
        self.start, self.end, self.sense = start, end, sense
        self.aspects, self.related, self.by_user = sense.aspects, sense.related, sense.by_user
        self.group: tuple[Mention, ...] = ()
        """The mentions that "and" or commas join to this one."""

    def extend(self, end: int, head: Sense) -> None:
        reach, modified = self.aspects + self.related, self.aspects
        self.aspects = tuple([each for each in head.aspects if each in reach]) or head.aspects
        self.related = tuple(dict.fromkeys(head.related + modified))
        self.end, self.sense = end, head
        self.by_user |= head.by_user


class Remark:
    """An asserted sentiment word or quality, with the mentions around it in its clause."""

    __slots__ = ("end", "following", "negated", "sense", "start", "subject")

    def __init__(self, start: int, end: int, sense: Sense, negated: bool, subject: Mention | None) -> None:
        self.start, self.end, self.sense, self.negated, self.subject = start, end, sense, negated, subject
        self.following: Mention | None = None


class Clause:
    __slots__ = ("end", "mentions", "opener", "remarks", "start")

    def __init__(self, start: int, end: int, opener: Role) -> None:
        self.start, self.end, self.opener = start, end, opener
        self.mentions: list[Mention] = []
        self.remarks: list[Remark] = []


def read_clauses(words: list[str], matches: Iterable[Match]) -> list[Clause]:
    clause = Clause(0, len(words), "stop")
    clauses = [clause]
    subject: Mention | None = None
    waiting: list[Remark] = []
    negator: tuple[int, int] | None = None
    supposed = False
    statement = 0
    for start, end, sense in matches:
        role = sense.role
        if role == "target":
            if clause.mentions and clause.mentions[-1].end == start:
                clause.mentions[-1].extend(end, sense)
                continue
            mention = Mention(start, end, sense)
            clause.mentions.append(mention)
            if subject is None or PREPOSITIONS.isdisjoint(words[max(subject.end, start - 3) : start]):
                subject = mention
            while waiting:
                waiting.pop().following = mention
        elif role == "sentiment" or role == "quality" or role == "excess":
            if role == "excess":
                if negator or not _is_excess(words, end):
                    continue
                sense, end = _EXCESS, end + 1
            elif clause.remarks and clause.remarks[-1].end > start:
                if sense.polarity != "negative" and not sense.by_user:
                    continue
                clause.remarks.pop()
            negated = _negation(words, negator, start, end, sense) if negator else None if sense.comparative else False
            if supposed or negated is None or (sense.needs_negation and not negated):
                continue
            remark = Remark(start, end, sense, negated, subject)
            clause.remarks.append(remark)
            waiting.append(remark)
            if negator and negated and end < len(words) and words[end] in ALTERNATIVES:
                negator = negator[0], end + 1
        elif role == "negator":
            # Two negators on one word, as in "nothing I didn't like", are more than we can read.
            if (
                negator
                and words[start] not in RENEWING
                and not (clause.remarks and clause.remarks[-1].end >= negator[1])
            ):
                supposed = True
            negator = start, end
        elif role == "supposition":
            supposed = True
        elif role != "none":
            if role == "question":
                for asked in clauses[statement:]:
                    asked.remarks.clear()
            if role != "and" and role != "subordinator":
                supposed = False
                if role != "comma":
                    statement = len(clauses)
            subject, negator, waiting = None, None, []
            if clause.start < start:
                clause.end = start
                clause = Clause(end, len(words), role)
                clauses.append(clause)
            else:
                statement = min(statement, len(clauses) - 1)
                clause.start = end
                clause.opener = clause.opener if role == "comma" or clause.opener == "contrast" else role
    return clauses


def _is_excess(words: list[str], following: int) -> bool:
    """As in "too sweet", and unlike "the cake too"."""
    return following < len(words) and words[following].isalpha() and words[following] not in _NOT_AN_EXCESS


def _negation(words: list[str], negator: tuple[int, int], start: int, end: int, sense: Sense) -> bool | None:
    """Whether a negator earlier in the clause flips these words; None if there is no telling."""
    if start - negator[1] > _LOOKAROUND:
        return None
    between = words[negator[1] : start]
    # "Couldn't be happier", "never had such bad service" and "can't recommend it enough" stress the word.
    if words[negator[0]] in INABILITY and (
        sense.comparative or DEGREE_BEFORE.intersection(between) or DEGREE_AFTER.intersection(words[end : end + 5])
    ):
        return False
    if sense.comparative or sum([word not in FILLERS for word in between]) > NEGATION_REACH:
        return None
    return True
