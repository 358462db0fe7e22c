"""Teacher, its labels, student, export, thresholds. Run again, each stage goes on from its checkpoint."""

import hashlib
import logging
import random
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import msgspec
import torch
import transformers
from msgspec.structs import replace

from aspectstream.engines.neural.encoder import Encoder, stage_file
from aspectstream.engines.neural.engine import THRESHOLDS
from aspectstream.engines.neural.outputs import Layout
from aspectstream.events import Review
from aspectstream.files.labelled import LabelledReview, fingerprint
from aspectstream.training.neural.batches import Timed, in_batches
from aspectstream.training.neural.examples import Example, from_labels
from aspectstream.training.neural.export import export
from aspectstream.training.neural.fitting import fit
from aspectstream.training.neural.lessons import labelled_lessons, student_lessons
from aspectstream.training.neural.network import Network
from aspectstream.training.neural.plan import TEACHER, NetworkPlan, Plan
from aspectstream.training.neural.pretrained import model_folder
from aspectstream.training.neural.ranges import fix_ranges
from aspectstream.training.neural.thresholds import learn_thresholds
from aspectstream.training.neural.transfer import choose_sentences, label
from aspectstream.training.splits import Corpus

log = logging.getLogger(__name__)

WEIGHTS = "weights.safetensors"

_SENTENCES_FOR_RANGES = 600


def train_neural(
    corpora: Sequence[Corpus],
    aspects: Sequence[str],
    unlabelled: Sequence[Review],
    plan: Plan,
    checkpoints: Path,
    folder: Path,
) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    layout = Layout(len(aspects))
    training = [_examples(corpus.training, aspects, number) for number, corpus in enumerate(corpora)]
    development = [[_examples([review], aspects, 0) for review in corpus.development] for corpus in corpora]

    def trained(name: str, sizes: NetworkPlan, lessons: list[Timed], rng: random.Random) -> tuple[Network, Path]:
        torch.manual_seed(plan.seed)
        network = Network(sizes, aspects, len(corpora))
        batches = in_batches(lessons, network, sizes.batch_size, rng)
        own = checkpoints / f"{name}-{_digest(sizes, aspects, lessons)}"
        own.mkdir(parents=True, exist_ok=True)
        fit(network, batches, sizes, own / WEIGHTS)
        return network, own

    transfer: list[Example] = []
    sizes = plan.student
    if unlabelled or sizes.encoder == TEACHER:
        rng = random.Random(plan.seed)
        lessons = labelled_lessons(training, plan.teacher, plan.least_steps, rng)
        teacher, own = trained("teacher", plan.teacher, lessons, rng)
        export(teacher, own)
        known = {fingerprint(example.text) for examples in chain(training, *development) for example in examples}
        texts = choose_sentences(unlabelled, known, plan.transfer_sentences, random.Random(plan.seed))
        transfer = list(label(Encoder(own, torch.get_num_threads()), texts, layout, own))
        if sizes.encoder == TEACHER:
            sizes = replace(sizes, encoder=str(own))

    rng = random.Random(plan.seed)
    student, _ = trained("student", sizes, student_lessons(training, transfer, plan, rng), rng)
    export(student, folder)
    seen = [example.text for corpus in training for example in corpus]
    fix_ranges(folder, seen[:: len(seen) // _SENTENCES_FOR_RANGES + 1])
    log.info("learning thresholds")
    thresholds = learn_thresholds(Encoder(folder), development, layout, plan.tolerated_loss)
    (folder / THRESHOLDS).write_bytes(msgspec.json.format(msgspec.json.encode(thresholds)) + b"\n")


def _examples(reviews: Iterable[LabelledReview], aspects: Sequence[str], corpus: int) -> list[Example]:
    return [from_labels(sentence, aspects, corpus) for review in reviews for sentence in review.sentences]


def _digest(sizes: NetworkPlan, aspects: Sequence[str], lessons: Iterable[Timed]) -> str:
    """Names a checkpoint, so that training with other data, sizes or seed never resumes from it."""
    if folder := model_folder(sizes.encoder):
        sizes = replace(sizes, encoder=hashlib.sha256((folder / stage_file(0)).read_bytes()).hexdigest())
    digest = hashlib.sha256(msgspec.json.encode([sizes, aspects]))
    for time, example in lessons:
        digest.update(msgspec.json.encode([time, example.corpus, example.text]) + example.pairs.tobytes())
        for key in sorted(example.spans):
            digest.update(msgspec.json.encode(key) + example.spans[key].tobytes())
    return digest.hexdigest()[:8]
