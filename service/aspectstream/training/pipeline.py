"""From labelled files to a finished model folder, for either engine."""

import logging
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from aspectstream.analyzer import Analyzer
from aspectstream.errors import UserError
from aspectstream.evaluation.report import Report, evaluate
from aspectstream.files.labelled import LabelledReview, aspects_of, read_labelled
from aspectstream.model_folder import CARD, EngineName, Manifest, ModelFolder
from aspectstream.ontology import Ontology, bundled_files
from aspectstream.policy import Policy
from aspectstream.training.card import card
from aspectstream.training.splits import Corpus, split_corpora
from aspectstream.training.tuning import learn_policy

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Job:
    files: Sequence[Path]
    output: Path
    domain: str
    engine: EngineName
    ontologies: Sequence[Path] = ()
    unlabelled: Sequence[Path] = ()
    notes: str = ""


Trainer = Callable[[Sequence[Corpus], Sequence[str], Ontology, Path], None]
"""Writes an engine's files, given the corpora, the aspects and the ontology."""


def train(job: Job, trainer: Trainer) -> dict[str, Report]:
    """Write the model folder, whole or not at all, and give its scores on each file's development reviews."""
    if job.output.exists() and (job.output.is_file() or any(job.output.iterdir())):
        raise UserError(f"{job.output} is not empty: remove it, or choose another --output")
    labelled = [read_labelled(file) for file in job.files]
    corpora = split_corpora(labelled)
    aspects = aspects_of(review for corpus in corpora for review in corpus.training)
    development = [_within(aspects, corpus.development) for corpus in corpora]
    corpora = [corpus._replace(development=part) for corpus, part in zip(corpora, development, strict=True)]
    if not aspects or not any(development):
        raise UserError("too few labelled sentences to train on some and tune on the others: give at least 50")
    ontology = Ontology.load(bundled_files(job.domain), job.ontologies, aspects)

    draft = job.output.with_name(f".{job.output.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir(parents=True)
        trainer(corpora, aspects, ontology, draft)
    except OSError as error:
        raise UserError(f"training cannot write {error.filename or job.output}: {error.strerror}") from error
    manifest = Manifest(
        domain=job.domain,
        engine=job.engine,
        aspects=aspects,
        ontologies=[shutil.copyfile(each, draft / f"{n}-{each.name}").name for n, each in enumerate(job.ontologies, 1)],
        policy=Policy(parse=job.engine == "classic"),
        complaint_priors=_complaint_priors(labelled[0], aspects, ontology),
    )
    log.info("learning when the ontology should decide")
    policy = learn_policy(Analyzer(ModelFolder(draft, manifest)), [each for part in development for each in part])
    folder = ModelFolder(draft, replace(manifest, policy=policy))
    folder.save()

    analyzer = Analyzer(folder)
    names = [file.name for file in job.files]
    names = names if len(set(names)) == len(names) else [f"{n}: {name}" for n, name in enumerate(names, 1)]
    reports = {name: evaluate(analyzer, part) for name, part in zip(names, development, strict=True)}
    (draft / CARD).write_text(card(manifest, [file.name for file in job.unlabelled], reports, job.notes), "utf-8")
    if job.output.exists():
        job.output.rmdir()
    draft.rename(job.output)
    return reports


def _within(aspects: Sequence[str], reviews: Sequence[LabelledReview]) -> list[LabelledReview]:
    return [review for review in reviews if set(aspects_of([review])) <= set(aspects)]


def _complaint_priors(
    reviews: Sequence[LabelledReview], aspects: Sequence[str], ontology: Ontology
) -> dict[str, float]:
    complaining: Counter[str] = Counter()
    for review in reviews:
        labels = (label for sentence in review.sentences for label in sentence.labels)
        complaining.update({ontology.theme(label.aspect) for label in labels if label.polarity == "negative"})
    # Laplace's rule: no theme's share is zero, which would make any complaint a spike.
    return {theme: round((complaining[theme] + 1) / (len(reviews) + 2), 4) for theme in map(ontology.theme, aspects)}
