"""The values of an annotation. Commas part them, and may also stand in an aspect's name."""

import re
from collections.abc import Collection


def split_values(text: str) -> list[str]:
    return [value for each in re.split(r"[,\n]", text) if (value := each.strip())]


class AspectNames:
    """A model's name with commas is read whole, unless each of its parts is an aspect too: then it is their list."""

    def __init__(self, aspects: Collection[str]) -> None:
        known = set(aspects)
        self._whole = {parts: name for name in sorted(known) if not known >= set(parts := tuple(split_values(name)))}
        self._lengths = sorted(set(map(len, self._whole)), reverse=True)

    def split(self, text: str) -> list[str]:
        parts, names, start = split_values(text), [], 0
        while start < len(parts):
            runs = (tuple(parts[start : start + length]) for length in self._lengths)
            run = next((each for each in runs if each in self._whole), (parts[start],))
            names.append(self._whole.get(run, run[0]))
            start += len(run)
        return names
