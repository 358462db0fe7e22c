"""The way of a review: language, sentences, engine, ontology, hybrid."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path

import msgspec

from aspectstream.bundled import MODELS
from aspectstream.engines.engine import Proposal
from aspectstream.engines.loading import load_engine
from aspectstream.errors import UserError
from aspectstream.events import Analysis, Review, Status
from aspectstream.hybrid import decide
from aspectstream.intake.values import read_text
from aspectstream.model_folder import DEFAULT_DOMAIN, ModelFolder, bundled_domains, weights_digest
from aspectstream.ontology import Ontology, Reading, bundled_files
from aspectstream.results import Quoter, digest, verdicts
from aspectstream.text.language import is_foreign
from aspectstream.text.parsing import parse
from aspectstream.text.sentence import Sentence
from aspectstream.text.sentences import split_sentences
from aspectstream.user_aspects import with_user_aspect

_REVIEWS_AT_ONCE = 32

Location = str | PathLike[str]


class Analyzer:
    """Finds the opinions in reviews. A review's result never depends on the others in its batch."""

    def __init__(self, folder: ModelFolder, user_ontologies: Sequence[Path] = ()) -> None:
        manifest = folder.manifest
        self.domain = manifest.domain
        self.policy = manifest.policy
        self.complaint_priors = manifest.complaint_priors
        domain_files = bundled_files(self.domain)
        trained_with = self.ontology = Ontology.load(domain_files, folder.ontologies, manifest.aspects)
        if user_ontologies:
            self.ontology = Ontology.load(domain_files, [*folder.ontologies, *user_ontologies], manifest.aspects)
        self.engine = load_engine(folder, trained_with)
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
            raise TypeError("analyze_many takes several reviews; for one text, call analyze")
        remaining = iter(reviews)
        batches = iter(lambda: list(islice(remaining, _REVIEWS_AT_ONCE)), [])
        return (analysis for batch in batches for analysis in self.analyze_batch(batch))

    def analyze_batch(self, batch: Sequence[str | Review]) -> list[Analysis]:
        reviews = [_as_review(each) for each in batch]
        statuses, sentences = zip(*map(_sentences, reviews), strict=True) if reviews else ((), ())
        proposals = self.engine.propose(sentences)
        return [self._analysis(*each) for each in zip(reviews, statuses, sentences, proposals, strict=True)]

    def read(self, sentence: Sentence) -> Reading:
        """What the ontology finds in a sentence."""
        return self.ontology.read(sentence.text, parse if self.policy.parse else None)

    def _analysis(
        self, review: Review, status: Status, sentences: Sequence[Sentence], proposed: Sequence[Sequence[Proposal]]
    ) -> Analysis:
        analysis = self._without_opinions(review, status)
        readings = [self.read(sentence) for sentence in sentences]
        if any(reading.user_aspects for reading in readings):
            proposed = self._with_user_aspects(sentences, readings, proposed)
        for sentence, reading, proposals in zip(sentences, readings, proposed, strict=True):
            quoter = Quoter(review, sentence)
            analysis.critical += quoter.critical(reading.critical)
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
        named = [sorted(self.themes.keys() & reading.user_aspects) for reading in readings]
        corrected = list(proposed)
        for index, views in enumerate(self.engine.judge([sentences], [named])[0]):
            for judged in views:
                corrected[index] = with_user_aspect(corrected[index], judged, readings[index], self.themes)
        return corrected

    def _without_opinions(self, review: Review, status: Status) -> Analysis:
        return Analysis(
            review_id=review.id or digest(review.title, review.text, review.entity, str(review.time), length=16),
            revision=digest(review.title, review.text, self.model, length=8),
            entity=review.entity,
            domain=self.domain,
            time=review.time,
            backfill=review.backfill,
            rating=review.rating,
            meta=review.meta,
            model=self.model,
            status=status,
        )


def _as_review(given: str | Review) -> Review:
    if isinstance(given, str):
        return Review(text=read_text(given))
    if not isinstance(given, Review):
        raise TypeError(f"a review is a str or a Review, not {type(given).__name__}")
    title, text = (read_text(each) if each else None for each in (given.title, given.text))
    return msgspec.structs.replace(given, title=title, text=text)


def _sentences(review: Review) -> tuple[Status, list[Sentence]]:
    if review.deleted:
        return "deleted", []
    title, text = review.title or "", review.text or ""
    if is_foreign(f"{title}\n{text}"):
        return "unsupported_language", []
    sentences = split_sentences(title, "title") + split_sentences(text, "text")
    return "analyzed" if sentences else "empty", sentences
