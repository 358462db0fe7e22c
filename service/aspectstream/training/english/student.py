"""A narrow tagger, lemmatizer and parser over one shared encoder."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, cast

import spacy
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch
from thinc.api import Adam

from aspectstream.training.english.teacher import Annotated

WIDTH = 64
BATCH = 32
PEAK_RATE = 0.004
_SENTENCES_FOR_LABELS = 10_000

_ENCODER = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {
        "@architectures": "spacy.MultiHashEmbed.v2",
        "width": WIDTH,
        "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE"],
        "rows": [5000, 250, 1500, 250],
        "include_static_vectors": False,
    },
    "encode": {
        "@architectures": "spacy.MaxoutWindowEncoder.v2",
        "width": WIDTH,
        "depth": 3,
        "window_size": 1,
        "maxout_pieces": 2,
    },
}
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1", "width": WIDTH}
_TAGGER = {"@architectures": "spacy.Tagger.v2", "tok2vec": _LISTENER}


def new_student(sentences: Sequence[Annotated], seed: int) -> Language:
    fix_random_seed(seed)
    student = spacy.blank("en")
    student.add_pipe("tok2vec", config={"model": _ENCODER})
    student.add_pipe("tagger", config={"model": _TAGGER})
    student.add_pipe("trainable_lemmatizer", "lemmatizer", config={"model": _TAGGER, "min_tree_freq": 5})
    student.add_pipe("parser", config={"model": {"tok2vec": _LISTENER}})
    examples = [sentence.example(student.vocab) for sentence in sentences[:_SENTENCES_FOR_LABELS]]
    student.initialize(lambda: examples)
    return student


def learn(student: Language, sentences: Sequence[Annotated], epochs: int, seed: int) -> Iterator[float]:
    """Train at a falling rate, and give the share that is done after each step."""
    generator = random.Random(seed)
    order = [sentence for _ in range(epochs) for sentence in generator.sample(sentences, len(sentences))]
    batches = list(minibatch(order, BATCH))
    optimizer = Adam(PEAK_RATE, use_averages=False)
    for step, batch in enumerate(batches):
        optimizer.learn_rate = PEAK_RATE * (1 - step / len(batches))
        student.update([sentence.example(student.vocab) for sentence in batch], sgd=optimizer)
        yield (step + 1) / len(batches)


def agreement(student: Language, sentences: Sequence[Annotated]) -> dict[str, float]:
    """The share of tokens on which student and teacher agree. As usual, attachment leaves out punctuation."""
    examples = [sentence.example(student.vocab) for sentence in sentences]
    parsed = student.pipe(example.predicted for example in examples)
    examples = [Example(doc, example.reference) for doc, example in zip(parsed, examples, strict=True)]
    scores = Scorer(student).score(examples)
    return {name: round(scores[name], 4) for name in ("tag_acc", "lemma_acc", "dep_uas", "dep_las")}


def _labels(student: Language) -> Iterator[str]:
    """The strings that the components know by hash alone."""
    tagger, lemmatizer, parser = (cast(Any, student.get_pipe(name)) for name in ("tagger", "lemmatizer", "parser"))
    yield from tagger.labels
    yield from (move.partition("-")[2] for move in parser.move_names)
    yield from (edit.get(side, "") for edit in lemmatizer.label_data["trees"] for side in ("orig", "subst"))


def save(student: Language, folder: Path) -> None:
    """Write the pipeline without its vocabulary, which by now lists every word of the training reviews."""
    bare = spacy.util.load_model_from_config(student.config)
    bare.from_bytes(student.to_bytes(exclude=["vocab"]), exclude=["vocab"])
    for string in _labels(student):
        bare.vocab.strings.add(string)
    bare.to_disk(folder)
