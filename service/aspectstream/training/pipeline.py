"""From labelled files to a finished model folder, for either engine."""

import logging
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from aspectstream.analyzer import Analyzer
from aspectstream.errors import UserError
from aspectstream.evaluation.outcomes import outcomes_of
from aspectstream.evaluation.report import report_of
from aspectstream.files.labelled import LabelledFile, LabelledReview, aspects_of, labels_of
from aspectstream.files.labelled.spelling import respelled
from aspectstream.model_folder import CARD, EngineName, Manifest, ModelFolder
from aspectstream.ontology import Ontology, bundled_files
from aspectstream.policy import Policy
from aspectstream.training.card import assessment, card
from aspectstream.training.placing import by_sentence
from aspectstream.training.splits import Corpus, split_corpora
from aspectstream.training.tuning import learn_policy

log = logging.getLogger(__name__)

MOST_ASPECTS = 500


@dataclass(frozen=True, kw_only=True)
class Job:
    files: Sequence[LabelledFile]
    output: Path
    domain: str
    engine: EngineName
    ontologies: Sequence[Path] = ()
    unlabelled: Sequence[Path] = ()
    pretrained: Sequence[str] = ()
    notes: str = ""


Trainer = Callable[[Sequence[Corpus], Sequence[str], Ontology, Path], None]
"""Writes an engine's files, given the corpora, the aspects and the ontology."""


def train(job: Job, trainer: Trainer) -> str:
    """Write the model folder, whole or not at all, and say how good it is, as its card does."""
    if job.output.exists() and (job.output.is_file() or any(job.output.iterdir())):
        raise UserError(f"{job.output} is not empty: remove it, or choose another --output")
    labelled = _spelled_alike(job.files)
    corpora = split_corpora(labelled)
    aspects = aspects_of(review for corpus in corpora for review in corpus.training)
    if len(aspects) > MOST_ASPECTS:
        raise UserError(
            f"the labels have {len(aspects)} aspects, and a model at most {MOST_ASPECTS}. "
            "If those are words of the texts, name the column of their categories with --aspect-field"
        )
    development = [_within(aspects, corpus.development) for corpus in corpora]
    if not any(map(aspects_of, development)):
        raise UserError(
            "too few labels to train on some reviews and tune on the others: "
            "give at least 50 sentences, from as many reviews as you can"
        )
    base = bundled_files(job.domain)
    ontology = Ontology.load(base, job.ontologies, aspects)
    # Scores are on `development`, as it was labelled; all that is learned is learned by sentence.
    corpora = [by_sentence(Corpus(corpus.training, part)) for corpus, part in zip(corpora, development, strict=True)]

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
        base_ontology=base[-1].stem,
        ontologies=[shutil.copyfile(each, draft / f"{n}-{each.name}").name for n, each in enumerate(job.ontologies, 1)],
        policy=Policy(parse=job.engine == "classic"),
        complaint_priors=_complaint_priors(labelled[0], aspects, ontology),
    )
    log.info("learning when the ontology should decide")
    tuning = [review for corpus in corpora for review in corpus.development]
    policy = learn_policy(Analyzer(ModelFolder(draft, manifest)), tuning)
    folder = ModelFolder(draft, replace(manifest, policy=policy))
    folder.save()

    analyzer = Analyzer(folder)
    names = [Path(file.name).name for file in job.files]
    names = names if len(set(names)) == len(names) else [f"{n}: {name}" for n, name in enumerate(names, 1)]
    outcomes = [outcomes_of(analyzer, part) for part in development]
    scores = assessment(
        reports={name: report_of(analyzer, part) for name, part in zip(names, outcomes, strict=True)},
        pooled=report_of(analyzer, list(chain(*outcomes))),
        training=[review for corpus in corpora for review in corpus.training],
        aspects=aspects_of(chain(*labelled)),
    )
    sources = [f"`{name}`" for name in names] + [f"`{file.name}`, unlabelled" for file in job.unlabelled]
    sources += [f"the weights of `{name}`, and so all that those learned from" for name in job.pretrained]
    (draft / CARD).write_text(card(manifest, sources, scores, job.notes), "utf-8")
    if job.output.exists():
        job.output.rmdir()
    draft.rename(job.output)
    return scores


def _spelled_alike(files: Sequence[LabelledFile]) -> list[list[LabelledReview]]:
    """Each file's reviews, with an aspect in the letter case of the first file that has it."""
    spelled: list[list[LabelledReview]] = []
    for file in files:
        if not aspects_of(file.reviews):
            raise UserError(f"{file.name} labels only whole reviews, which can score a model but not train one")
        spelled.append(respelled(file.reviews, aspects_of(chain(*spelled))))
    return spelled


def _within(aspects: Sequence[str], reviews: Sequence[LabelledReview]) -> list[LabelledReview]:
    return [review for review in reviews if set(aspects_of([review])) <= set(aspects)]


def _complaint_priors(
    reviews: Sequence[LabelledReview], aspects: Sequence[str], ontology: Ontology
) -> dict[str, float]:
    complaining: Counter[str] = Counter()
    for review in reviews:
        complaining.update({ontology.theme(each.aspect) for each in labels_of([review]) if each.polarity == "negative"})
    # Laplace's rule: no theme's share is zero, which would make any complaint a spike.
    return {theme: round((complaining[theme] + 1) / (len(reviews) + 2), 4) for theme in map(ontology.theme, aspects)}
