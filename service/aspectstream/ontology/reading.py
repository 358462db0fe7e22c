"""What the ontology finds in one sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from aspectstream.events import Polarity
from aspectstream.ontology.clauses import Clause, Match, Mention, Remark, read_clauses
from aspectstream.ontology.critical import CriticalConcepts
from aspectstream.ontology.linking import Parse, link
from aspectstream.ontology.phrases import Tokens
from aspectstream.ontology.verdict import SILENT, Cue, Verdict
from aspectstream.text.sentence import Range

_MAX_BYSTANDERS = 4
_SCARE_QUOTES = ('""', "''", "“”")
_OPPOSITE: dict[Polarity | None, Polarity] = {"positive": "negative", "negative": "positive"}


class _Claim(NamedTuple):
    """A cue and what it is about. Without aspects it is about whatever the sentence is."""

    cue: Cue
    aspects: tuple[str, ...]
    related: tuple[str, ...]
    mentions: tuple[Mention, ...]
    clause: Clause
    by_user: bool


class Reading:
    """Clauses are read when first needed, so a sentence that nobody wants a verdict on never costs a parse."""

    __slots__ = ("_claims", "_clauses", "_critical", "_parse", "_summaries", "matches", "tokens")

    def __init__(
        self,
        tokens: Tokens,
        matches: list[Match],
        critical: CriticalConcepts,
        summaries: frozenset[str],
        parse: Parse | None,
    ) -> None:
        self.tokens, self.matches, self._critical, self._parse = tokens, matches, critical, parse
        self._summaries = summaries
        self._clauses: list[Clause] = []
        self._claims: list[_Claim] | None = None

    def verdict(self, aspect: str) -> Verdict:
        claims = self._bearing_on(aspect)
        if not claims:
            return SILENT
        cues = [claim.cue for claim in claims]
        polarities = frozenset([cue.polarity for cue in cues])
        if not claims[0].by_user and len(polarities) == 1 and self._is_in_doubt(claims[-1], aspect):
            return Verdict(frozenset(), cues, False)
        return Verdict(polarities, cues, claims[0].by_user)

    def targets(self, aspect: str) -> list[Range]:
        """The words that the verdict's cues are said of, or else all that name the aspect."""
        judged = (mention for claim in self._bearing_on(aspect) for mention in claim.mentions)
        mentions = [each for each in dict.fromkeys(judged) if aspect in each.aspects or aspect in each.related]
        mentions = mentions or [each for clause in self._clauses for each in clause.mentions if aspect in each.aspects]
        return sorted(self.tokens.locate(each.start, each.end) for each in mentions)

    def verdicts(self, aspects: Sequence[str]) -> dict[str, Verdict]:
        """Those that have cues. All aspects that the sentence does not touch share one, however many there are."""
        touched = self._touched()
        other = next((self.verdict(each) for each in aspects if each not in touched), SILENT)
        found = ((each, self.verdict(each) if each in touched else other) for each in aspects)
        return {aspect: verdict for aspect, verdict in found if verdict.cues}

    def named(self, aspects: Sequence[str]) -> dict[str, list[Range]]:
        """The targets of those that have any."""
        touched = self._touched()
        return {aspect: targets for aspect in aspects if aspect in touched and (targets := self.targets(aspect))}

    @property
    def user_aspects(self) -> list[str]:
        """The aspects that the user's own entries name or imply here."""
        if not any([sense.customised for _, _, sense in self.matches]):
            return []
        claims = self._read()
        named = (claim.aspects for claim in claims if claim.by_user or any(each.by_user for each in claim.mentions))
        mentioned = (each.aspects for clause in self._clauses for each in clause.mentions if each.by_user)
        return list(dict.fromkeys(aspects[0] for aspects in (*named, *mentioned) if aspects))

    @property
    def user_fallback(self) -> list[str]:
        """The summary aspects, if a user's word judges something unnamed: for a sentence that has no other aspect."""
        if not any([sense.by_user for _, _, sense in self.matches]):
            return []
        return sorted(self._summaries) if any(claim.by_user and not claim.aspects for claim in self._read()) else []

    @property
    def critical(self) -> list[Cue]:
        return self._critical.find(self.tokens, self.matches)

    def _touched(self) -> frozenset[str]:
        claims = self._read()
        mentions = [mention for clause in self._clauses for mention in clause.mentions]
        return self._summaries.union(
            *[claim.aspects + claim.related for claim in claims], *[each.aspects + each.related for each in mentions]
        )

    def _bearing_on(self, aspect: str) -> list[_Claim]:
        """The claims on this very aspect, or else those that may be. The user's displace the others."""
        claims = self._read()
        found = [claim for claim in claims if aspect in claim.aspects] or [
            claim for claim in claims if not claim.aspects or aspect in claim.related
        ]
        if not found and aspect in self._summaries:
            # A user's word on one thing is no ruling on the whole.
            return [claim._replace(by_user=False) for claim in claims]
        return [claim for claim in found if claim.by_user] or found

    def _is_in_doubt(self, last: _Claim, aspect: str) -> bool:
        """Whether the sentence takes back what it said, in words that we cannot tie to the aspect or do not know."""
        if len(self._clauses) == 1:
            return False
        claims = self._read()
        if any(not claim.aspects and claim.cue.polarity != last.cue.polarity for claim in claims):
            return True
        later = [clause for clause in self._clauses if clause.start > claims[-1].clause.start]
        contrast = next((clause for clause in later if clause.opener == "contrast" and clause.start < clause.end), None)
        return contrast is not None and all(aspect in each.aspects for each in contrast.mentions[:1])

    def _read(self) -> list[_Claim]:
        if self._claims is None:
            self._clauses = read_clauses(self.tokens.words, self.matches)
            links = link(self.tokens, self._clauses, self._parse)
            self._claims = [claim for each in links if (claim := self._claim(*each))]
        return self._claims

    def _claim(self, remark: Remark, mention: Mention | None, clause: Clause) -> _Claim | None:
        sense = remark.sense.of_target.get(mention.sense, remark.sense) if mention else remark.sense
        polarity = _OPPOSITE.get(sense.polarity) if remark.negated else sense.polarity
        if polarity is None:
            return None
        start, end = self.tokens.locate(remark.start, remark.end)
        if self.tokens.text[start - 1 : start] + self.tokens.text[end : end + 1] in _SCARE_QUOTES:
            return None
        mentions = (mention, *mention.group) if mention else ()
        aspects: tuple[str, ...] = ()
        related: tuple[str, ...] = ()
        for each in mentions:
            aspects += each.aspects
            related += each.related
        if sense.aspects:
            # The target narrows a word's scope, as in "overpriced wine", but never widens it.
            aspects = tuple([each for each in sense.aspects if each in aspects or each in related]) or sense.aspects
            related = sense.related
        elif sense is remark.sense and len(clause.mentions) > 1:
            # "A great place for sushi" says something of both.
            for each in clause.mentions[:_MAX_BYSTANDERS]:
                related += each.aspects
        cue = Cue(start, end, sense.concept, remark.negated, polarity)
        return _Claim(cue, aspects, related, mentions, clause, sense.by_user)
