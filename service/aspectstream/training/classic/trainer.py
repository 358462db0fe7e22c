"""From labelled reviews to the classic engine's files."""

from collections.abc import Sequence
from pathlib import Path

from aspectstream.engines.classic.model import ClassicModel
from aspectstream.files.labelled import LabelledReview, aspects_of
from aspectstream.ontology import Ontology
from aspectstream.training.classic.detection import train_detection
from aspectstream.training.classic.examples import read_examples
from aspectstream.training.classic.polarity import train_polarity
from aspectstream.training.classic.targets import train_targets


def train_classic(corpora: Sequence[Sequence[LabelledReview]], ontology: Ontology, folder: Path, seed: int) -> None:
    """Where corpora label by different habits, the model follows the first."""
    aspects = aspects_of(review for corpus in corpora for review in corpus)
    examples = list(read_examples([corpus for corpus in corpora if aspects_of(corpus)], ontology, aspects, seed))
    detection = train_detection(examples, aspects, seed)
    polarity, accuracy = train_polarity(examples, aspects, detection.detector, seed)
    scores = detection.scores | {"polarity_accuracy": accuracy}
    ClassicModel(
        aspects=aspects,
        cooccurrence=detection.cooccurrence,
        detector=detection.detector,
        gate=detection.gate,
        polarity=polarity,
        targets=train_targets(examples, aspects, detection),
        delta=detection.delta,
        epsilon=detection.epsilon,
        cross_validation={name: round(score, 4) for name, score in scores.items()},
    ).save(folder)
