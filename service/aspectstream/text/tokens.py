"""Words and marks, cut as English treebanks cut them, by one pattern that takes linear time."""

import re

from aspectstream.text.sentence import Range

AUXILIARY = "do|does|did|is|are|was|were|has|have|had|could|would|should|must|need|ca|wo|ai"
_TOKEN = re.compile(
    rf"""
      (?:{AUXILIARY})(?=n'?t\b) | can(?=not\b)
    | n't\b | (?<=\w)'(?:s|m|d|re|ve|ll)\b
    | \d++(?:[.,:/]\d++)*+(?:st|nd|rd|th|s)?(?![^\W\d_])
    | \d++(?:[.,:/]\d++)*+
    | [^\W\d_][^\W_]*+
    | [:;]-?[()DP](?!\w)
    | \.\.++ | --++ | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)


def tokenize(text: str) -> list[Range]:
    return [token.span() for token in _TOKEN.finditer(text)]
