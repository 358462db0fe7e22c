"""From labelled reviews to the classic engine's files."""

from pathlib import Path

from aspectstream.engines.classic.model import ClassicModel
from aspectstream.files.labelled import LabelledReview
from aspectstream.ontology import Ontology
from aspectstream.training.classic.detection import train_detection
from aspectstream.training.classic.examples import read_examples
from aspectstream.training.classic.polarity import train_polarity
from aspectstream.training.classic.targets import train_targets


def train_classic(training: list[LabelledReview], ontology: Ontology, folder: Path, seed: int) -> None:
    """Thresholds and probabilities are fitted on answers for reviews that each model had not seen."""
    aspects = sorted({label.aspect for review in training for each in review.sentences for label in each.labels})
    examples = read_examples(training, ontology, aspects, seed)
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
