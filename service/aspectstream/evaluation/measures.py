"""Each score of a report, for all opinions and for parts of them, as a ratio."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from aspectstream.evaluation.outcomes import Judgement, Outcome, SentenceOutcome
from aspectstream.evaluation.ratios import Ratio, f1_ratio, share_ratio
from aspectstream.events import Opinion, Polarity

Ratios = dict[str, Ratio]
Item = TypeVar("Item")


class Pair(NamedTuple):
    review: int
    sentence: int
    aspect: str
    polarity: Polarity


class Found(NamedTuple):
    pair: Pair
    opinion: Opinion


class Judged(NamedTuple):
    pair: Pair
    judgement: Judgement


class PartRatios(NamedTuple):
    labels: int
    found: int
    ratios: Ratios


class Measures:
    def __init__(self, outcomes: Sequence[Outcome]) -> None:
        self.outcomes = outcomes
        self.found = [
            Found(Pair(review, sentence.offset, each.aspect, each.polarity), each)
            for review, sentence in self._sentences()
            for each in sentence.opinions
        ]
        self.judged = [
            Judged(Pair(review, sentence.offset, each.label.aspect, each.label.polarity), each)
            for review, sentence in self._sentences()
            for each in sentence.judgements
        ]
        self.found_pairs = {each.pair for each in self.found}
        self.gold_pairs = {each.pair for each in self.judged}

    def overall(self) -> Ratios:
        pairs, kinds = (self.found_pairs, self.gold_pairs), self.by_kind()
        return {
            **_pair_scores(self.found_pairs if self.judged else set(), self.gold_pairs),
            "polarity_accuracy": _polarity_accuracy(self.judged),
            "complaint_f1": f1_ratio(*({each for each in some if each.polarity == "negative"} for some in pairs)),
            **{f"{kind}_recall": kinds[kind].ratios["recall"] if kinds else Ratio() for kind in ("named", "implicit")},
            "target_f1": self._target_f1(),
            **self._verdict_scores(),
            "ontology_share": share_ratio((pair.review, each.decided_by != "classifier") for pair, each in self.found),
        }

    def by_name(self, name_of: Callable[[str], str]) -> dict[str, PartRatios]:
        """By aspect or by theme. Between aspects that get the same name, a mix-up is no mistake."""
        found, gold = (
            _grouped({pair._replace(aspect=name_of(pair.aspect)) for pair in pairs}, lambda pair: pair.aspect)
            for pairs in (self.found_pairs, self.gold_pairs)
        )
        judged = _grouped(self.judged, lambda each: name_of(each.pair.aspect))
        names = sorted({*found, *gold} if gold else (), key=lambda name: (-len(gold[name]), name))
        return {
            name: PartRatios(
                len(gold[name]),
                len(found[name]),
                _pair_scores(set(found[name]), set(gold[name]))
                | {"polarity_accuracy": _polarity_accuracy(judged[name])},
            )
            for name in names
        }

    def by_kind(self) -> dict[str, PartRatios]:
        """Opinions whose target words name, and implicit ones. None where the corpus marks no targets."""
        marked = [each for each in self.judged if each.judgement.label.targets is not None]
        judged = _grouped(marked, lambda each: "named" if each.judgement.label.targets else "implicit")
        found = _grouped(self.found, lambda each: "implicit" if each.opinion.implicit else "named")
        parts = {kind: self._part(found[kind], judged[kind]) for kind in ("named", "implicit") if marked}
        for kind, part in parts.items():
            part.ratios["recall"] = share_ratio((pair.review, pair in self.found_pairs) for pair, _ in judged[kind])
        return parts

    def by_decider(self) -> dict[str, PartRatios]:
        """With what the engine alone would have said of the same labels, since the ontology gets the easier ones."""
        judged = _grouped(self.judged, lambda each: each.judgement.decided_by or "")
        found = _grouped(self.found, lambda each: each.opinion.decided_by)
        deciders = [each for each in ("ontology", "user_rule", "classifier") if judged[each] or found[each]]
        parts = {decider: self._part(found[decider], judged[decider]) for decider in deciders if self.judged}
        for decider, part in parts.items():
            alone = ((pair.review, each.engine_polarity == pair.polarity) for pair, each in judged[decider])
            part.ratios["engine_accuracy"] = share_ratio(alone)
        return parts

    def _part(self, found: Sequence[Found], judged: Sequence[Judged]) -> PartRatios:
        precision = share_ratio((pair.review, pair in self.gold_pairs) for pair, _ in found)
        ratios = {"precision": precision, "polarity_accuracy": _polarity_accuracy(judged)}
        return PartRatios(len(judged), len(found), ratios)

    def _sentences(self) -> Iterator[tuple[int, SentenceOutcome]]:
        return ((review, each) for review, outcome in enumerate(self.outcomes) for each in outcome.sentences)

    def _target_f1(self) -> Ratio:
        return f1_ratio(
            {(pair.review, span.start, span.end) for pair, opinion in self.found for span in opinion.targets},
            {
                (pair.review, pair.sentence + start, pair.sentence + end)
                for pair, judgement in self.judged
                for start, end in judgement.label.targets or ()
            },
        )

    def _verdict_scores(self) -> Ratios:
        """Accuracy on the aspects that both name, and F1 over (aspect, verdict) with nothing given."""
        numbered = list(enumerate(self.outcomes))
        gold = {(review, *verdict) for review, each in numbered for verdict in each.review.verdicts.items()}
        found = {(review, *verdict) for review, each in numbered for verdict in each.verdicts.items()}
        named = {each[:2] for each in found}
        accuracy = share_ratio((each[0], each in found) for each in gold if each[:2] in named)
        return {"verdict_accuracy": accuracy, "verdict_f1": f1_ratio(found, gold)}


def _pair_scores(found: set[Pair], gold: set[Pair]) -> Ratios:
    return {
        "aspect_f1": f1_ratio({pair[:3] for pair in found}, {pair[:3] for pair in gold}),
        "pair_f1": f1_ratio(found, gold),
        "precision": share_ratio((pair.review, pair in gold) for pair in found),
        "recall": share_ratio((pair.review, pair in found) for pair in gold),
    }


def _polarity_accuracy(judged: Iterable[Judged]) -> Ratio:
    return share_ratio((pair.review, judgement.polarity == pair.polarity) for pair, judgement in judged)


def _grouped(items: Iterable[Item], key: Callable[[Item], str]) -> Mapping[str, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
