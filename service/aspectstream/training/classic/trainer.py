"""From labelled reviews to the classic engine's files."""

from collections.abc import Sequence
from pathlib import Path

from aspectstream.engines.classic.focus import focus
from aspectstream.engines.classic.linear import Features
from aspectstream.engines.classic.model import ClassicModel
from aspectstream.engines.classic.passage import Passage
from aspectstream.engines.classic.polarity import polarity_features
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

    def features(passage: Passage, aspect: str) -> Features:
        return polarity_features(passage, aspect, focus(passage, aspect, detection.detector, aspects))

    polarity, accuracy = train_polarity(examples, features, seed)
    ClassicModel(
        aspects=aspects,
        cooccurrence=detection.cooccurrence,
        detector=detection.detector,
        gate=detection.gate,
        polarity=polarity,
        targets=train_targets(examples, aspects, detection),
        delta=detection.delta,
        epsilon=detection.epsilon,
        cross_validation={"aspect_f1": round(detection.f1, 4), "polarity_accuracy": round(accuracy, 4)},
    ).save(folder)
