"""The English function words that bound a clause, negate it, or keep it from asserting anything."""

from aspectstream.ontology.forms import spellings
from aspectstream.ontology.senses import Role, Sense

_ENTRIES: dict[Role, str] = {
    "negator": """not, no, never, nothing, none, nobody, no one, neither, nor, without, hardly, barely, scarcely,
        rarely, seldom, zero, far from, anything but, less than, no longer, lack|lacks|lacked|lacking (of|in) any,
        lack of, isn't, wasn't, aren't, weren't, ain't, don't, doesn't, didn't, won't, wouldn't, can't, couldn't,
        haven't, hasn't, hadn't, yet to, fail|fails|failed to, unable to, hard|difficult|impossible to, doubt,
        not so, not as, not that, not all that""",
    "supposition": """if, unless, whether, wish, wished, wishing, hope, hoped, hoping, hopefully, hopes, should,
        shouldn't, could, might, may, maybe, perhaps, would be, would|'d have|'ve|of been|liked|loved|preferred|enjoyed,
        would have, 'd be, would|'d like|prefer|rather, expect, expected, expecting, supposed to, supposedly, meant to,
        heard, hear, told, claim, claims, claimed, promised, advertised, look|looking|looked for, in search of, want,
        wants, wanted, wanting, need|needs|needed (to), try|tries|tried|trying to, used to, assumed, despite,
        thought|think i|we|it would|'d, in spite of, instead of, than, unlike, compared to|with, not sure, wonder,
        otherwise, elsewhere, other places, apparently, at first, in the past, was once, read""",
    "excess": "too, overly, excessively",
    "and": "and, &, plus, as well as",
    "subordinator": "when, whenever, after, which, who, where, before",
    "stop": "because, since, so i|we|it|they|you|that, as i|we",
    "contrast": """but, however, although, though, tho, yet, whereas, while, except, albeit, even though, until,
        aside|apart from, other than""",
    # Words that look like one of the above, and are not.
    "none": """not only|just, not to mention, if not, no|without (a) doubt, no wonder|matter, without question|fail,
        nothing but, nothing short of, nothing less than, no less than, not least, or not, why not, can't believe,
        couldn't believe, can't help, couldn't help, can't stop, couldn't stop, can't tell you, more than, as expected,
        never expected, than expected, i|we should say|add|mention, never mind, a while, as usual, not because, if ever,
        never fail|fails|failed to, can't|couldn't wait, no excuse|reason for, i too, too bad""",
}
_PUNCTUATION: dict[Role, str] = {"comma": ",", "stop": ". ! ; : ( ) - … — –", "question": "?"}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PREPOSITIONS = _set("at in on of for with from to by near about like around over into per than")
COPULAS = _set("is was are were be been 's 're has had have seems seemed looks looked tasted tastes felt")
ARTICLES = _set("the a an this that these those my our their his her your its")
SPEAKERS = _set("i we you my our")
ALTERNATIVES = _set("or nor")
RENEWING = _set("nor no neither")
"""Negators that repeat the one before, and do not undo it."""
FILLERS = ARTICLES | _set(
    """be been being very really so too that all even ever quite exactly particularly especially always overly terribly
    as at much any i we it 's is was were are think say find found feel seem have had get to going be definitely
    once single real big huge super most of"""
)
"""Words that a negator reaches across for free."""
INABILITY = _set("can't cant cannot can couldn't couldnt could never won't wont")
NOBODY = frozenset({"nobody", "no one", "none", "neither"})
PRESUPPOSING = _set("the for about despite from")
"""In "no apology for the hair" there was a hair."""
HEARING = _set("hear heard")
SOUNDS = _set(
    """sound sounds noise noises pop pops popping bang banging crack cracking crackle crackling crunch snap sizzle
    sizzling hiss hissing buzz buzzing beep beeping click clicking thud crash squeak squeaks squeaking scratching
    scurrying rustle rustling knock knocking footsteps scream screams screaming shriek shout shouting yell alarm"""
)
DEGREE_BEFORE = _set("more such so")
DEGREE_AFTER = _set("enough more")


def function_words() -> dict[str, Sense]:
    senses = {role: Sense(role) for role in _ENTRIES | _PUNCTUATION}
    marks = {mark: senses[role] for role, marks in _PUNCTUATION.items() for mark in marks.split()}
    return marks | {
        phrase: senses[role]
        for role, entries in _ENTRIES.items()
        for entry in entries.split(",")
        for phrase in spellings(entry)
    }
