"""Praise and complaints over a whole file, by theme and by entity. Everything is counted in reviews."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aspectstream.events import Analysis, Opinion, Polarity

MOST_ENTITIES = 10_000
_READABLE_LENGTHS = range(25, 141)
_LEAST_CONFIDENCE = 0.7


@dataclass
class Counts:
    reviews: int = 0
    praising: int = 0
    complaining: int = 0
    praise: Counter[str] = field(default_factory=Counter)
    """By theme, as are `complaints`."""
    complaints: Counter[str] = field(default_factory=Counter)

    def add(self, praised: list[str], faulted: list[str]) -> None:
        self.reviews += 1
        self.praising += bool(praised)
        self.complaining += bool(faulted)
        self.praise.update(praised)
        self.complaints.update(faulted)


class Summary:
    def __init__(self) -> None:
        self.statuses: Counter[str] = Counter()
        self.opinions = 0
        self.domains: dict[str, Counts] = defaultdict(Counts)
        self.entities: dict[str, Counts] = defaultdict(Counts)
        self.critical: Counter[str] = Counter()
        self.critical_examples: dict[str, tuple[str, str]] = {}
        """By concept, the first review's id and sentence."""
        self._telling: dict[tuple[str, str, Polarity], tuple[tuple[float, ...], str]] = {}

    def add(self, analysis: Analysis) -> None:
        self.statuses[analysis.status] += 1
        if analysis.status != "analyzed":
            return
        self.opinions += len(analysis.opinions)
        praised, faulted = (
            sorted({opinion.theme for opinion in analysis.opinions if opinion.polarity == polarity})
            for polarity in ("positive", "negative")
        )
        self.domains[analysis.domain].add(praised, faulted)
        if analysis.entity and (analysis.entity in self.entities or len(self.entities) < MOST_ENTITIES):
            self.entities[analysis.entity].add(praised, faulted)
        self.critical.update(sorted({each.concept for each in analysis.critical}))
        for each in analysis.critical:
            self.critical_examples.setdefault(each.concept, (analysis.review_id, each.sentence.text))
        in_sentence = Counter((opinion.sentence.field, opinion.sentence.start) for opinion in analysis.opinions)
        for opinion in analysis.opinions:
            if opinion.confidence >= _LEAST_CONFIDENCE and not opinion.sentence.text.endswith("?"):
                is_alone = in_sentence[opinion.sentence.field, opinion.sentence.start] == 1
                self._consider(analysis.domain, opinion, is_alone)

    def telling_sentence(self, domain: str, theme: str, polarity: Polarity) -> str | None:
        found = self._telling.get((domain, theme, polarity))
        return found[1] if found else None

    def _consider(self, domain: str, opinion: Opinion, is_alone: bool) -> None:
        """A telling sentence fits on a line, says one thing, names what it judges, and is the surest of those."""
        sentence = opinion.sentence.text
        merit = len(sentence) in _READABLE_LENGTHS, is_alone, not opinion.implicit, opinion.confidence
        best = self._telling.get((domain, opinion.theme, opinion.polarity))
        if best is None or merit > best[0]:
            self._telling[domain, opinion.theme, opinion.polarity] = merit, sentence
