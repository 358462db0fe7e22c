"""SetFit, trained on the same labels as the bundled model: python -m benchmarks.setfit_peer OUTPUT FILE...

It has one output for each (aspect, polarity). Needs `pip install setfit`.
"""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit
from sentence_transformers import SentenceTransformer

from aspectstream.evaluation.scores import f1
from aspectstream.files.labelled import LabelledReview, LabelledSentence, read_labelled
from aspectstream.training.splits import split_corpora

BODY = "sentence-transformers/all-MiniLM-L6-v2"
# SetFit lists every pair of its sentences, so the contrastive stage gets a sample. The head learns from all.
CONTRASTIVE_SENTENCES = 1500
CONTRASTIVE_STEPS = 200


def sentences_of(reviews: Sequence[LabelledReview]) -> list[LabelledSentence]:
    return [sentence for review in reviews for sentence in review.sentences]


def pairs_of(sentence: LabelledSentence) -> set[str]:
    return {f"{label.aspect} {label.polarity}" for label in sentence.labels}


class SetFitPeer:
    """SetFit's body and logistic head, kept as arrays because its own files are pickles."""

    def __init__(self, folder: Path) -> None:
        self._body = SentenceTransformer(str(folder / "body"))
        self.head = json.loads((folder / "head.json").read_text())

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        return expit(self._body.encode(list(texts)) @ np.array(self.head["weights"]).T + self.head["biases"])

    def pairs(self, texts: Sequence[str]) -> set[tuple[int, str]]:
        return self.above(self.probabilities(texts), self.head["threshold"])

    def above(self, probabilities: np.ndarray, threshold: float) -> set[tuple[int, str]]:
        return {(row, self.head["pairs"][column]) for row, column in np.argwhere(probabilities > threshold).tolist()}

    def pair_f1(self, corpus: Path) -> float | None:
        sentences = sentences_of(read_labelled(corpus))
        return f1(self.pairs([sentence.text for sentence in sentences]), gold_of(sentences))


def gold_of(sentences: Sequence[LabelledSentence]) -> set[tuple[int, str]]:
    return {(number, pair) for number, sentence in enumerate(sentences) for pair in pairs_of(sentence)}


def train(output: Path, files: Sequence[Path]) -> None:
    from setfit import SetFitModel, Trainer, TrainingArguments

    corpora = split_corpora([read_labelled(file) for file in files])
    sentences = [sentence for corpus in corpora for sentence in sentences_of(corpus.training)]
    names = sorted(set().union(*map(pairs_of, sentences)))
    rows = [(each.text, [int(name in pairs_of(each)) for name in names]) for each in sentences]
    sample = random.Random(0).sample([row for row in rows if any(row[1])], CONTRASTIVE_SENTENCES)

    model = SetFitModel.from_pretrained(BODY, multi_target_strategy="one-vs-rest", head_params={"C": 10})
    arguments = TrainingArguments(
        output_dir=str(output), max_steps=CONTRASTIVE_STEPS, body_learning_rate=5e-5, save_strategy="no"
    )
    trainer = Trainer(model=model, args=arguments)
    trainer.train_embeddings(*map(list, zip(*sample, strict=True)))
    trainer.train_classifier(*map(list, zip(*rows, strict=True)))
    model.model_body.save(str(output / "body"))
    heads = model.model_head.estimators_
    head = {"pairs": names, "weights": [each.coef_[0].tolist() for each in heads]}
    head["biases"] = [float(each.intercept_[0]) for each in heads]
    (output / "head.json").write_text(json.dumps(head))

    peer, development = SetFitPeer(output), sentences_of(corpora[0].development)
    found = peer.probabilities([sentence.text for sentence in development])
    head["threshold"] = max(
        (0.2, 0.25, 0.3, 0.35, 0.4, 0.5), key=lambda t: f1(peer.above(found, t), gold_of(development))
    )
    (output / "head.json").write_text(json.dumps(head))


if __name__ == "__main__":
    train(Path(sys.argv[1]), [Path(each) for each in sys.argv[2:]])
