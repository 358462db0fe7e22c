"""The classic engine: gate and detector find a sentence's aspects, and the SVM judges each."""

from collections.abc import Sequence
from pathlib import Path

from aspectstream.engines.classic.detector import aspect_presence
from aspectstream.engines.classic.gate import assign_aspects, gate_predictors, gate_score, runner_up
from aspectstream.engines.classic.linear import Vector
from aspectstream.engines.classic.model import ClassicModel
from aspectstream.engines.classic.passage import Passage, read_passage, read_passages
from aspectstream.engines.classic.proposal import ClassicProposal, Judgement
from aspectstream.engines.engine import Proposal
from aspectstream.events import Polarity
from aspectstream.ontology import Ontology
from aspectstream.text.sentence import Sentence

_CLEAR_VALENCE = 1.0
_CLEAR_PRESENCE = 0.5
_CLEAR_POLARITY = 0.75


class ClassicEngine:
    def __init__(self, folder: Path, ontology: Ontology) -> None:
        self._model = ClassicModel.load(folder)
        self._ontology = ontology

    def propose(self, reviews: Sequence[Sequence[Sentence]]) -> list[list[Sequence[Proposal]]]:
        return [[self._propose(passage) for passage in self._read(sentences)] for sentences in reviews]

    def judge(
        self, reviews: Sequence[Sequence[Sentence]], aspects: Sequence[Sequence[Sequence[str]]]
    ) -> list[list[Sequence[Proposal]]]:
        return [
            [
                self._judge(passage, self._presence(passage), wanted) if wanted else []
                for passage, wanted in zip(self._read(sentences), handed, strict=True)
            ]
            for sentences, handed in zip(reviews, aspects, strict=True)
        ]

    def _read(self, sentences: Sequence[Sentence]) -> list[Passage]:
        return read_passages([sentence.text for sentence in sentences], self._ontology, self._model.aspects)

    def _presence(self, passage: Passage) -> Vector:
        return aspect_presence(passage, self._model.aspects, self._model.cooccurrence, self._model.detector)

    def _propose(self, passage: Passage) -> list[ClassicProposal]:
        model = self._model
        presence = self._presence(passage)
        is_open = gate_score(model.gate, gate_predictors(passage.words) | runner_up(presence)) > model.delta
        found = [model.aspects[column] for column in assign_aspects(presence, is_open, model.epsilon)]
        return self._judge(passage, presence, found) if found else []

    def _judge(self, passage: Passage, presence: Vector, aspects: Sequence[str]) -> list[ClassicProposal]:
        clauses = self._opposed_clauses(passage)
        proposals = []
        for aspect in aspects:
            whole = Judgement(self._model, passage, aspect)
            sides = self._sides(clauses, aspect, whole.selector)
            proposals.append(ClassicProposal(aspect, float(presence @ whole.selector), whole, sides))
        return proposals

    def _opposed_clauses(self, passage: Passage) -> list[tuple[Passage, int, Vector]]:
        """Where clauses pull both ways, each that pulls: read alone, with its offset and its aspects' presence."""
        valences = [sum(passage.valences[clause]) for clause in passage.clauses]
        if min(valences) > -_CLEAR_VALENCE or max(valences) < 0:
            return []
        clauses = []
        for clause in passage.clauses:
            words = passage.words[clause]
            if any(word.is_noun for word in words):
                alone = read_passage(passage.text[words[0].start : words[-1].end], self._ontology, self._model.aspects)
                clauses.append((alone, words[0].start, self._presence(alone)))
        return clauses

    def _sides(
        self, clauses: list[tuple[Passage, int, Vector]], aspect: str, selector: Vector
    ) -> dict[Polarity, Judgement]:
        """The clause that praises the aspect and the one that blames it, if there are both."""
        about = [
            (clause, offset)
            for clause, offset, presence in clauses
            if presence @ selector >= max(_CLEAR_PRESENCE, presence.max())
        ]
        if len(about) < 2:
            return {}
        judgements = [Judgement(self._model, clause, aspect, offset) for clause, offset in about]
        polarities: tuple[Polarity, ...] = ("positive", "negative")
        sides = {each: max(judgements, key=lambda judged: judged.probabilities[each]) for each in polarities}
        return sides if all(sides[each].probabilities[each] > _CLEAR_POLARITY for each in polarities) else {}
