"""Text without its markup, and the place that each remaining character had."""

import html
import re

from aspectstream.text.sentence import Range
from aspectstream.text.tokens import AUXILIARY

_BLOCK_TAGS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|tbody|blockquote|body|html|section|article"
_INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|img|small|big|sub|sup|mark|code|wbr"
_ATTRIBUTES = r"(?:\s[^<>=]*=[^<>]*|\s*/?\s*)"
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
# UTF-8 that was read as Latin-1 or Windows-1252, as in "didnâ€™t".
_WINDOWS_BYTES = {ord(bytes([byte]).decode("cp1252", "replace")): byte for byte in range(0x80, 0xA0)}
_TRAILING = f"[\x80-\xbf{''.join(map(chr, _WINDOWS_BYTES))}]"
# Whatever an export made of the apostrophe in "didn't", the negation must not be lost: "didn?t", "didn t".
_AFTER_AUXILIARY = "|".join(rf"(?<=\b{auxiliary}n)" for auxiliary in AUXILIARY.split("|"))
_GARBLED = r"(?!’t)(?-i:(?:[^\x00-\x7f]{1,9}|\?{1,3}|\\{1,3}'|''|\\u2019)(?=[tT]\b)| (?=t(?![\w-])))"
_MARKUP = re.compile(
    # Exports often hold line breaks as a backslash and a letter, and escape their HTML a second time.
    rf"(?P<line_break></?(?:{_BLOCK_TAGS})(?>{_ATTRIBUTES})>|&lt;br ?/?&gt;|(?:\\r)?(?-i:\\n))"
    rf"|(?P<entity>&(?:amp;)?(?:[a-z][a-z0-9]{{1,30}}|#[0-9]{{1,7}}|#x[0-9a-f]{{1,6}});)"
    rf"|(?<=n)(?={_GARBLED})(?:{_AFTER_AUXILIARY})(?P<apostrophe>{_GARBLED})"
    rf"|(?P<misread>(?-i:[ÂÃ]{_TRAILING}|[âï]{_TRAILING}{{2}}|ð{_TRAILING}{{3}}))"
    rf"|</?(?:{_INLINE_TAGS})(?>{_ATTRIBUTES})>|[{_INVISIBLE}]",
    re.IGNORECASE,
)
_MAY_START_MARKUP = re.compile(rf"[<&\\ÂÃâïð{_INVISIBLE}]|[nN]{_GARBLED}")

_UNUSUAL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\xa0`´‘’ʼ“”\u2000-\u200a\u2028\u2029\u202f\u3000\ud800-\udfff]")
_PLAIN = {
    **dict.fromkeys("`´‘’ʼ\x92", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n"),
}


def clean(text: str) -> tuple[str, list[Range] | None]:
    """The plain text, and each of its characters' place in `text`, or None where all stayed in place."""
    origins = None
    if _MAY_START_MARKUP.search(text) and _MARKUP.search(text):
        text, origins = _without_markup(text)
    return _UNUSUAL.sub(_plain_character, text.replace("\r\n", " \n")), origins


def readable(text: str) -> str:
    """For a person: without markup and with misread characters mended, but otherwise as typed."""
    return _MARKUP.sub(_meaning, text)


def _without_markup(text: str) -> tuple[str, list[Range]]:
    pieces: list[str] = []
    origins: list[Range] = []
    position = 0
    for markup in _MARKUP.finditer(text):
        meaning = _meaning(markup)
        if meaning != markup[0]:
            pieces += text[position : markup.start()], meaning
            origins += _unmoved(position, markup.start()) + [markup.span()] * len(meaning)
            position = markup.end()
    return "".join(pieces) + text[position:], origins + _unmoved(position, len(text))


def _unmoved(start: int, end: int) -> list[Range]:
    return [(offset, offset + 1) for offset in range(start, end)]


def _meaning(markup: re.Match[str]) -> str:
    if markup["entity"]:
        return html.unescape(html.unescape(markup[0])).strip(_INVISIBLE)
    if markup["apostrophe"]:
        return "'"
    if markup["misread"]:
        return markup[0].translate(_WINDOWS_BYTES).encode("latin-1").decode(errors="replace").strip(_INVISIBLE)
    return "\n" if markup["line_break"] else ""


def _plain_character(unusual: re.Match[str]) -> str:
    return _PLAIN.get(unusual[0], "\ufffd" if "\ud800" <= unusual[0] <= "\udfff" else " ")
