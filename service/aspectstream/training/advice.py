"""What the labels lack, in words that tell a user what to label next."""

from collections import Counter
from collections.abc import Iterator, Sequence

from aspectstream.evaluation.table import as_markdown
from aspectstream.files.labelled import LabelledReview

FEWEST_EXAMPLES = 20

_FEWEST_TO_SCORE = 100
_LEAST_SHARE_WITHOUT_OPINIONS = 0.02
_CONSEQUENCES = {"negative": "complaints", "positive": "praise"}


def examples_by_aspect(reviews: Sequence[LabelledReview], aspects: Sequence[str]) -> dict[str, int]:
    """How many sentences have each aspect, the commonest first."""
    sentences = (sentence for review in reviews for sentence in review.sentences)
    counts = Counter(aspect for sentence in sentences for aspect in {label.aspect for label in sentence.labels})
    return {aspect: counts[aspect] for aspect in sorted(aspects, key=lambda aspect: -counts[aspect])}


def advice(training: Sequence[LabelledReview], examples: dict[str, int], held_out_sentences: int) -> Iterator[str]:
    """Each piece is a paragraph of Markdown."""
    if few := [f"{as_markdown(aspect)} ({count})" for aspect, count in examples.items() if 0 < count < FEWEST_EXAMPLES]:
        yield (
            f"Too few examples, under {FEWEST_EXAMPLES} sentences each: {', '.join(few)}. "
            "Label more of these, or merge each into a broader aspect."
        )
    if unseen := [as_markdown(aspect) for aspect, count in examples.items() if not count]:
        yield f"Too few examples to be in the model at all, since every one was held out: {', '.join(unseen)}."
    sentences = [sentence for review in training for sentence in review.sentences]
    for polarity, meaning in _CONSEQUENCES.items():
        count = sum(any(label.polarity == polarity for label in sentence.labels) for sentence in sentences)
        if count < FEWEST_EXAMPLES:
            yield f"Too few {polarity} examples ({count}) to learn what {meaning} can sound like. Label more."
    if sum(not sentence.labels for sentence in sentences) < _LEAST_SHARE_WITHOUT_OPINIONS * len(sentences):
        yield (
            "Next to no sentences are without an opinion, so the model will find opinions in plain statements too. "
            "Add some with an empty aspect."
        )
    if held_out_sentences < _FEWEST_TO_SCORE:
        yield f"Only {held_out_sentences} texts were held out, so the scores and each opinion's confidence are rough."
