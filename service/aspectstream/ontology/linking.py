"""Which mention each remark is about: by position and clause, or for a quality by a parse if there is one."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from aspectstream.ontology.clauses import Clause, Mention, Remark
from aspectstream.ontology.grammar import ARTICLES, COPULAS, PREPOSITIONS, SPEAKERS
from aspectstream.ontology.phrases import Tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

Parse = Callable[[str], "Doc"]

_LISTING = ("and", "comma")
_NOT_MODIFIERS = PREPOSITIONS | COPULAS | ARTICLES | SPEAKERS
_MAX_GROUP = 8
_MAX_STEPS = 4


def link(tokens: Tokens, clauses: list[Clause], parse: Parse | None) -> list[tuple[Remark, Mention | None, Clause]]:
    words = tokens.words
    if len(clauses) > 1:
        _group_lists(words, clauses)
    links = []
    topic: Mention | None = None
    by_parse: _ParsedLinks | None = None
    for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
        if topic and _changes_subject(words, clause):
            topic = None
        for remark in clause.remarks:
            if remark.following and _modifies(words, remark.end, remark.following):
                mention: Mention | None = remark.following
            else:
                mention = remark.subject or remark.following or topic or _shared_head(words, remark, clause, following)
                if parse and remark.sense.role == "quality":
                    by_parse = by_parse or _ParsedLinks(tokens, clauses, parse)
                    mention = by_parse.mention(remark) or mention
            links.append((remark, mention, clause))
        if clause.mentions:
            topic = links[-1][1] if clause.remarks else clause.mentions[0]
    return links


def _changes_subject(words: list[str], clause: Clause) -> bool:
    """Unlike ", but it was cold", ", and very fresh" and ", and I loved it"."""
    if clause.start >= clause.end:
        return False
    if words[clause.start] in SPEAKERS:
        return words[clause.end - 1] not in ("it", "them")
    return words[clause.start] == "the"


def _modifies(words: list[str], end: int, mention: Mention) -> bool:
    """As in "great pizza" or "great little place"."""
    return mention.start - end <= 2 and _NOT_MODIFIERS.isdisjoint(words[end : mention.start])


def _shared_head(words: list[str], remark: Remark, clause: Clause, following: Clause | None) -> Mention | None:
    """The noun of "fresh and tasty sushi", for "fresh"."""
    if following and following.opener in _LISTING and following.remarks and remark.end == clause.end:
        second = following.remarks[0]
        if second.start == following.start and second.following and _modifies(words, second.end, second.following):
            return second.following
    return None


def _group_lists(words: list[str], clauses: list[Clause]) -> None:
    """Join the mentions of "great food and service" and of "the food and the service were great"."""
    members: tuple[Mention, ...] = ()
    is_object = False
    for before, after in pairwise(clauses):
        if not (after.mentions and before.mentions and after.opener in _LISTING):
            members = ()
            continue
        left, right = before.mentions[-1], after.mentions[0]
        if not members:
            is_object = bool(before.remarks)
        joins = left.end == before.end and len(members) < _MAX_GROUP and _leads(words, after, right)
        if is_object:
            joins = joins and not after.remarks and (right.end == after.end or words[right.end] in PREPOSITIONS)
        else:
            joins = joins and not before.remarks and _leads(words, before, left)
        members = (*(members or (left,)), right) if joins else ()
        for member in members:
            member.group = tuple([other for other in members if other is not member])


def _leads(words: list[str], clause: Clause, mention: Mention) -> bool:
    if clause.remarks and clause.remarks[0].start < mention.start:
        return False
    lead = mention.start - clause.start
    return lead == 0 or (lead <= 2 and words[clause.start] in ARTICLES)


class _ParsedLinks:
    """The study's rule, that a quality is said of the target one dependency step away."""

    def __init__(self, tokens: Tokens, clauses: list[Clause], parse: Parse) -> None:
        self._tokens, self._parse = tokens, parse
        self._mentions = [mention for clause in clauses for mention in clause.mentions]
        self._senses = {mention.sense for mention in self._mentions}
        self._doc: Doc | None = None
        self._mention_at: dict[int, Mention] = {}

    def mention(self, remark: Remark) -> Mention | None:
        if len(self._mentions) < 2 or self._senses.isdisjoint(remark.sense.of_target):
            return None
        if self._doc is None:
            self._doc = self._parse(self._tokens.text)
            for each in self._mentions:
                self._mention_at |= dict.fromkeys(range(*self._tokens.locate(each.start, each.end)), each)
        span = self._doc.char_span(*self._tokens.locate(remark.start, remark.end), alignment_mode="expand")
        described = _described(span.root) if span else ()
        return next((self._mention_at[token.idx] for token in described if token.idx in self._mention_at), None)


def _described(word: "Token") -> Iterator["Token"]:
    """The noun that a word modifies, or the subject that it is said of, looking through "and" and "to be"."""
    for _ in range(_MAX_STEPS):
        subjects = [child for child in word.children if child.dep_.startswith("nsubj")]
        if subjects or word.dep_ in ("amod", "compound"):
            yield from subjects or [word.head]
            return
        word = word.head
