"""The spellings and inflections of an entry, so that reading a sentence needs no lemmatizer."""

import re
import unicodedata
from collections.abc import Callable
from itertools import product
from math import prod

from aspectstream.ontology.phrases import Tokens

MAX_SPELLINGS = 2000
MAX_WORDS = 12

_VOWELS = "aeiou"
_DOUBLES_LAST = re.compile(r"[^aeiou]*[aeiou][bdgmnprt]|.*(?:regret|forget|forgot|prefer|excel|appal)")
# Contractions that are another word without their apostrophe.
_OTHER_WORDS = frozenset({"were", "well", "ill", "hell", "shell", "shed", "wed"})
_CONJUGATIONS = """be is are was were been being, beat beats beaten beating, bite bites bit bitten biting,
    bleed bleeds bled bleeding, blow blows blew blown blowing, break breaks broke broken breaking,
    bring brings brought bringing, burn burns burned burnt burning, catch catches caught catching,
    come comes came coming, cut cuts cutting, dig digs dug digging, do does did done doing,
    draw draws drew drawn drawing, drink drinks drank drunk drinking, eat eats ate eaten eating,
    fall falls fell fallen falling, feel feels felt feeling, find finds found finding, fly flies flew flying,
    forget forgets forgot forgotten forgetting, get gets got gotten getting, give gives gave given giving,
    go goes went gone going, hang hangs hung hanging, have has had having, hit hits hitting, hurt hurts hurting,
    keep keeps kept keeping, know knows knew known knowing, leave leaves left leaving, let lets letting,
    lose loses lost losing, make makes made making, meet meets met meeting, pay pays paid paying, put puts putting,
    run runs ran running, say says said saying, see sees saw seen seeing, send sends sent sending,
    sit sits sat sitting, smell smells smelled smelt smelling, spend spends spent spending,
    spill spills spilled spilt spilling, spit spits spat spitting, stand stands stood standing,
    steal steals stole stolen stealing, stink stinks stank stunk stinking, swell swells swelled swollen swelling,
    take takes took taken taking, tear tears tore torn tearing, tell tells told telling,
    throw throws threw thrown throwing, win wins won winning, write writes wrote written writing"""
_IRREGULAR_VERBS = {verb: forms for verb, *forms in map(str.split, _CONJUGATIONS.split(","))}


def spellings(entry: str) -> list[str]:
    """An entry's phrases, as tokens joined by spaces: "a|b (c)" is a, b, a c and b c. Empty if there are too many."""
    if entry.isascii() and entry.replace(" ", "").isalpha():
        words = entry.lower().split()
        return [" ".join(words)] if len(words) <= MAX_WORDS else []
    slots = [_choices(slot) for slot in entry.split()]
    if len(slots) > MAX_WORDS or prod(map(len, slots)) > MAX_SPELLINGS:
        return []
    return [phrase for choice in product(*slots) if (phrase := " ".join(filter(None, choice)))]


def _choices(slot: str) -> list[str]:
    optional = slot.startswith("(") and slot.endswith(")")
    choices = [""] if optional else []
    for choice in (slot[1:-1] if optional else slot).split("|"):
        word = choice.lower() if choice.isascii() and choice.isalpha() else " ".join(Tokens(choice).words)
        choices.append(word)
        if word.endswith("n't"):
            auxiliary = {"can't": "can", "won't": "will"}.get(word, word[:-3])
            choices += [word.replace("'", ""), f"{auxiliary} not", *(["cannot"] if auxiliary == "can" else [])]
        elif " '" in word and (joined := word.replace(" '", "")) not in _OTHER_WORDS:
            choices.append(joined)
        elif not word.isascii():
            choices.append("".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c)))
    return list(dict.fromkeys(choices))


def plurals(phrase: str) -> list[str]:
    """The last word takes the ending."""
    if phrase.endswith(("s", "x", "z", "ch", "sh")):
        return [phrase + "es"]
    if phrase.endswith("o"):
        return [phrase + "s", phrase + "es"]
    return [phrase[:-1] + "ies" if _ends_in_consonant_y(phrase) else phrase + "s"]


def verb_forms(phrase: str) -> list[str]:
    """The first word takes the ending."""
    verb, space, rest = phrase.partition(" ")
    forms = _IRREGULAR_VERBS.get(verb) or [plurals(verb)[0], _suffixed(verb, "ed"), _suffixed(verb, "ing")]
    return [form + space + rest for form in forms]


def comparatives(phrase: str) -> list[str]:
    return [_suffixed(phrase, "er")] if _takes_degrees(phrase) else []


def superlatives_and_adverbs(phrase: str) -> list[str]:
    if " " in phrase:
        return []
    if phrase.endswith("ic"):
        adverb = phrase + "ally"
    elif phrase.endswith("ble"):
        adverb = phrase[:-1] + "y"
    else:
        adverb = phrase[:-1] + "ily" if _ends_in_consonant_y(phrase) else phrase + "ly"
    return [adverb, _suffixed(phrase, "est")] if _takes_degrees(phrase) else [adverb]


INFLECTIONS: dict[str, tuple[Callable[[str], list[str]], ...]] = {
    "noun": (plurals,),
    "verb": (verb_forms,),
    "adjective": (comparatives, superlatives_and_adverbs),
    "phrase": (),
    "lex": (plurals, verb_forms, comparatives, superlatives_and_adverbs),
}


def _takes_degrees(word: str) -> bool:
    return " " not in word and (len(word) <= 6 or word.endswith("y"))


def _ends_in_consonant_y(word: str) -> bool:
    return word.endswith("y") and word[-2:-1] not in _VOWELS


def _suffixed(word: str, suffix: str) -> str:
    if word.endswith("e") and not (suffix == "ing" and word.endswith("ee")):
        return word[:-1] + suffix
    if suffix != "ing" and _ends_in_consonant_y(word):
        return word[:-1] + "i" + suffix
    return word + word[-1] + suffix if _DOUBLES_LAST.fullmatch(word) else word + suffix
