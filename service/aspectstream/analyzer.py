"""The way of a review: language, sentences, engine, ontology, hybrid."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from aspectstream.bundled import MODELS
from aspectstream.engines.engine import Proposal
from aspectstream.engines.loading import load_engine, load_ontology
from aspectstream.errors import InvalidReview, UserError
from aspectstream.events import Analysis, Review, Status
from aspectstream.hybrid import decide
from aspectstream.intake.reviews import with_fields_read
from aspectstream.intake.values import is_absent
from aspectstream.model_folder import DEFAULT_DOMAIN, ModelFolder, bundled_domains, weights_digest
from aspectstream.ontology import Reading
from aspectstream.results import Quoter, digest, verdicts
from aspectstream.text.language import english_sentences
from aspectstream.text.parsing import parse
from aspectstream.text.sentence import Sentence
from aspectstream.user_aspects import with_user_aspect

REVIEWS_AT_ONCE = 128
"""Enough for many sentences to have the same length, which the neural engine reads together."""
_CHARACTERS_AT_ONCE = 100_000

Location = str | PathLike[str]


class Analyzer:
    """Finds the opinions in reviews. A review's result never depends on the others in its batch."""

    def __init__(self, folder: ModelFolder, user_ontologies: Sequence[Path] = ()) -> None:
        manifest = folder.manifest
        self.domain = manifest.domain
        self.policy = manifest.policy
        self.complaint_priors = manifest.complaint_priors
        self.ontology = load_ontology(folder, user_ontologies)
        self.engine = load_engine(folder, None if user_ontologies else self.ontology)
        self._has_user_entries = bool(user_ontologies or folder.ontologies)
        self.themes = {aspect: self.ontology.theme(aspect) for aspect in manifest.aspects}
        weights = [folder.path, MODELS / "english"] if self.policy.parse else [folder.path]
        version = digest(*map(weights_digest, weights), self.ontology.digest, length=8)
        self.model = f"{self.domain}/{manifest.engine}@{version}"

    @classmethod
    def load(
        cls,
        model: Location = DEFAULT_DOMAIN,
        *,
        engine: str | None = None,
        ontology: Location | Sequence[Location] | None = None,
    ) -> "Analyzer":
        """Load a bundled domain or a model folder. `ontology` is laid over the model's own, and always wins."""
        if isinstance(model, str) and (model in bundled_domains() or not Path(model).exists()):
            folder = ModelFolder.bundled(model, engine)
        else:
            folder = ModelFolder.open(Path(model))
        if engine not in (None, folder.manifest.engine):
            raise UserError(f"{model} is a {folder.manifest.engine} model, not a {engine} one")
        files = [ontology] if isinstance(ontology, str | PathLike) else ontology or []
        return cls(folder, [Path(file) for file in files])

    def analyze(self, review: str | Review) -> Analysis:
        return self.analyze_batch([review])[0]

    def analyze_many(self, reviews: Iterable[str | Review]) -> Iterator[Analysis]:
        """Analyze lazily, in order."""
        if isinstance(reviews, str):
            raise TypeError("this takes several reviews; for one text, call analyze")
        return self.analyze_admitted(map(self._admit, reviews))

    def analyze_batch(self, batch: Sequence[str | Review]) -> list[Analysis]:
        return list(self.analyze_many(batch))

    def analyze_admitted(self, reviews: Iterable[Review]) -> Iterator[Analysis]:
        """For reviews of this domain that come from `Intake`, whose fields need no second reading."""
        for batch in _batches(reviews):
            statuses, sentences = zip(*map(_sentences, batch), strict=True)
            proposals = self.engine.propose(sentences)
            readings = [list(map(self.read, each)) for each in sentences]
            yield from list(map(self._analysis, batch, statuses, sentences, readings, proposals))

    def read(self, sentence: Sentence) -> Reading:
        """What the ontology finds in a sentence."""
        return self.ontology.read(sentence.text, parse if self.policy.parse else None)

    def _admit(self, given: str | Review) -> Review:
        review = Review(text=given) if isinstance(given, str) else given
        if not isinstance(review, Review):
            raise TypeError(f"a review is a str or a Review, not {type(given).__name__}")
        review = with_fields_read(review)
        if review.domain and review.domain.strip().casefold() != self.domain.casefold():
            message = f"the review's `domain` is not {self.domain}: load that domain's analyzer, or leave the field out"
            raise InvalidReview("unknown_domain", message)
        return review

    def _analysis(
        self,
        review: Review,
        status: Status,
        sentences: Sequence[Sentence],
        readings: Sequence[Reading],
        proposed: Sequence[Sequence[Proposal]],
    ) -> Analysis:
        analysis = self._without_opinions(review, status)
        if self._has_user_entries:
            proposed = self._with_user_aspects(sentences, readings, proposed)
        for sentence, reading, proposals in zip(sentences, readings, proposed, strict=True):
            quoter = Quoter(review, sentence)
            if critical := reading.critical:
                analysis.critical += quoter.critical(critical)
            for proposal in proposals:
                for decision in decide(proposal, reading.verdict(proposal.aspect), self.policy):
                    theme, confidence = self.themes[decision.aspect], decision.confidence(self.policy.calibration)
                    opinion = quoter.opinion(decision, theme, confidence, analysis.review_id, analysis.revision)
                    analysis.opinions.append(opinion)
        analysis.aspects = verdicts(analysis.opinions)
        return analysis

    def _with_user_aspects(
        self, sentences: Sequence[Sentence], readings: Sequence[Reading], proposed: Sequence[Sequence[Proposal]]
    ) -> list[Sequence[Proposal]]:
        corrected = list(proposed)
        named = [
            [each for each in reading.user_aspects or (() if found else reading.user_fallback) if each in self.themes]
            for reading, found in zip(readings, proposed, strict=True)
        ]
        if not any(named):
            return corrected
        for index, views in enumerate(self.engine.judge([sentences], [named])[0]):
            for judged in views:
                corrected[index] = with_user_aspect(corrected[index], judged, readings[index], self.themes)
        return corrected

    def _without_opinions(self, review: Review, status: Status) -> Analysis:
        text = None if is_absent(review.text) else review.text
        return Analysis(
            review_id=review.id or digest(review.title, text, review.entity, str(review.time), length=16),
            revision=digest(review.title, text, self.model, length=8),
            entity=review.entity,
            domain=self.domain,
            time=review.time,
            backfill=review.backfill,
            rating=review.rating,
            meta=review.meta,
            model=self.model,
            status=status,
        )


def _batches(reviews: Iterable[Review]) -> Iterator[list[Review]]:
    """Bounded in length too, since the engine holds its scores for a whole batch."""
    batch, characters = [], 0
    for review in reviews:
        batch.append(review)
        characters += len(review.title or "") + len(review.text or "")
        if len(batch) == REVIEWS_AT_ONCE or characters >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _sentences(review: Review) -> tuple[Status, list[Sentence]]:
    if review.deleted:
        return "deleted", []
    sentences = english_sentences(review.title or "", review.text or "")
    if sentences is None:
        return "unsupported_language", []
    return "analyzed" if sentences else "empty", sentences
