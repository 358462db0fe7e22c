"""Where one sentence ends and the next begins. Each decision looks at a bounded stretch of text."""

import re
from collections.abc import Iterator

from aspectstream.text import words
from aspectstream.text.emoji import EMOJI
from aspectstream.text.sentence import Range

_STOPS = ".!?…。！？"
_BULLETS = "•●▪◦‣"
_FACE = rf"(?:[{EMOJI}][\ufe0f\u200d]*|[:;]-?[()DP]+(?!\w))"
# One leading character class lets the regex engine skip ahead quickly.
_CANDIDATE = re.compile(
    rf"[{_STOPS}\n{_BULLETS}*{EMOJI})]"
    rf"(?:(?<=[{_STOPS}])(?P<stops>(?: ?[{_STOPS}])*+)(?P<closers>[\"')\]]*+(?!\w))?(?: *+{_FACE})*+"
    rf"|(?<=[{EMOJI}])(?P<emoji>[\ufe0f\u200d]*+(?: *+{_FACE})*+)"
    rf"|(?<=\n)(?P<lines>\s*+)|(?<=[{_BULLETS}])|(?<=\s\*)(?= )|(?<=\d\))(?=\s))"
)
_NEXT_WORD = re.compile(r" {0,40}[\"'(]?(\w[\w']{0,30})?")
_LONE_WORD = re.compile(rf" {{0,40}}[\w'-]{{1,30}} ?(?:[{_STOPS}\n]|$)")
_ITEM_NUMBER = re.compile(r"(?<![^\s:(])\(?(\d{1,2})$")
_ADDRESS = re.compile(r"://|www\.|@")
_ADDRESS_ENDING = re.compile(r"(?:com|net|org|edu|gov|co|uk|ca|io|de|fr|exe|pdf|jpg|png|html?)\b")
_REACH = 80
_WRAPPED_LINE = 60


def sentence_ranges(text: str) -> Iterator[Range]:
    """Stretches of cleaned text, in order, that hold a sentence at most. List numbers are left out."""
    start = 0
    next_item = 1
    for mark in _CANDIDATE.finditer(text):
        at, end = mark.span()
        before = text[max(start, at - _REACH) : at]
        if item := _list_item(mark, before, next_item):
            yield start, at - len(item[0])
            start, next_item = at + 1, int(item[1]) + 1
        elif _ends_sentence(mark, before):
            yield start, at if text[at] in f"*{_BULLETS}" else end
            start = end
    yield start, len(text)


def _list_item(mark: re.Match[str], before: str, next_item: int) -> re.Match[str] | None:
    """The number before this mark, if it counts a list's items: "Cons: 1. the wait 2) the noise"."""
    if not before[-1:].isdigit() or mark[0] not in ".)" or mark.string[mark.end() : mark.end() + 1].isdigit():
        return None
    item = _ITEM_NUMBER.search(before)
    if not item or not _following(mark):
        return None
    lead_in = before[: item.start()].strip()
    begins_list = int(item[1]) == 1 and (not lead_in or lead_in.endswith(":"))
    return item if begins_list or int(item[1]) == next_item > 1 else None


def _ends_sentence(mark: re.Match[str], before: str) -> bool:
    if mark["lines"] is not None:
        return "\n" in mark["lines"] or not _is_wrapped(before, _following(mark))
    if mark["emoji"] is not None:
        return _following(mark)[:1].isupper() and _is_complete(before)
    if mark["stops"] is None:
        return mark[0] != ")"
    following = _following(mark)
    if mark["closers"] and following[:1].islower():
        return False
    stops = mark[0][0] + mark["stops"]
    if mark.string[mark.end() : mark.end() + 1] in (",", ";") or _is_inside_word(mark, before, following):
        return False
    if stops == ".":
        return _full_stop_ends(_last_word(before), following)
    if not stops.strip(".… "):
        return _is_complete(before) and following not in words.CONTINUING and not _lone_word_follows(mark)
    return True


def _following(mark: re.Match[str]) -> str:
    found = _NEXT_WORD.match(mark.string, mark.end())
    return (found and found[1]) or ""


def _lone_word_follows(mark: re.Match[str]) -> bool:
    return _LONE_WORD.match(mark.string, mark.end()) is not None


def _last_word(before: str) -> str:
    return before.rstrip().rpartition(" ")[2].lstrip("(\"'").lower()


def _is_complete(before: str) -> bool:
    """Whether these words can stand alone, as "the bill" and "it was" cannot."""
    said = before.lower().split()
    return len(said) > 1 and said[-1] not in words.DANGLING and not (len(said) == 2 and said[0] in words.DETERMINERS)


def _is_wrapped(line: str, following: str) -> bool:
    """Whether a line broke in the middle of its sentence."""
    unfinished = len(line) >= _WRAPPED_LINE or line.rstrip().endswith(",") or _last_word(line) in words.DANGLING
    return unfinished and following[:1].islower()


def _is_inside_word(mark: re.Match[str], before: str, following: str) -> bool:
    """Whether the mark belongs to a number, an address, initials or a masked swearword."""
    text, end = mark.string, mark.end()
    if len(mark[0]) > 1 or mark[0] not in ".!?" or end == len(text) or text[end].isspace():
        return False
    token = before.rpartition(" ")[2]
    if text[end].isdigit():
        return not token[-1:].isalpha() or len(token) < 3
    is_letter = len(following) == 1 and following not in "IiAa"
    is_initial = len(following) == 1 and text[end + 1 : end + 2] == "."
    return is_letter or is_initial or bool(_ADDRESS.search(token) or _ADDRESS_ENDING.match(text, end))


def _full_stop_ends(word: str, following: str) -> bool:
    if word in words.PREFIX_ABBREVIATIONS or (word == "no" and following[:1].isdigit()):
        return False
    word = word.lstrip("0123456789:")
    if word in words.ABBREVIATIONS:
        return following[:1].isupper()
    if word in words.NAME_ABBREVIATIONS or (word[-1:].isalpha() and word[-2:-1] in ("", ".")):
        return following[:1].isupper() and following.lower() in words.OPENERS
    return True
