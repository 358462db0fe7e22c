"""Each word's usual lemma and tag, counted from the teacher's annotations."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from aspectstream.text.lexicon import LEXICON_FILE
from aspectstream.training.english.teacher import Annotated

_FEWEST_USES = 2


def write_lexicon(sentences: Iterable[Annotated], folder: Path) -> None:
    """Words that only ever have a capital are left out: they are names."""
    readings: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    in_lower_case: set[str] = set()
    for sentence in sentences:
        for word, lemma, tag in zip(sentence.words, sentence.lemmas, sentence.tags, strict=True):
            if not word.isspace() and not word[0].isdigit():
                readings[word.lower()][lemma.lower(), tag] += 1
                in_lower_case.add(word)
    lines = [
        "\t".join((word, *counts.most_common(1)[0][0])) + "\n"
        for word, counts in sorted(readings.items())
        if word in in_lower_case and counts.total() >= _FEWEST_USES
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LEXICON_FILE).write_text("".join(lines), encoding="utf-8")
