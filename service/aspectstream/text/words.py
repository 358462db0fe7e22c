"""Small classes of English words, which tell the language and where a sentence or a clause ends."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


ONLY_ENGLISH = _words(
    """the and with were this that they their very but you it not our would have been there what which when from got
    does did should because instead really too good great worst loved amazing awesome awful delicious tasty superb"""
)
"""Common in English, and no common word of another language, as "was", "is", "in" and "to" are."""

DETERMINERS = _words("the a an my our your their its his every")
SUBJECTS = _words("i we he she they it there i'm i've i'd i'll we're we've we'll they're it's")
OPENERS = DETERMINERS | SUBJECTS | _words("this that but and so if when you very not no great good")
"""What often begins a sentence, and seldom a name."""

LINKING_VERBS = _words("is was are were wasn't isn't weren't aren't wasnt isnt seemed looked felt")
DANGLING = (
    DETERMINERS
    | LINKING_VERBS
    | _words(
        """be been being it's that's tasted tastes smelled seems looks feels and but or so very too quite pretty rather
        really just not never no don't didn't doesn't won't wouldn't can't couldn't of with to for from at by as than
        like well um umm uh er hmm ahem kinda sorta bit somewhat had has have i we they"""
    )
)
"""A thought that has come to one of these is not finished."""

CONTINUING = _words("if for with without until than that which because of to as unless except at in when or")
"""In lower case, these go on with the thought before them."""

PREFIX_ABBREVIATIONS = _words("mr mrs ms md dr prof mt vs e.g eg i.e ie approx appx incl esp rs cf")
"""Always followed by more of their sentence."""

NAME_ABBREVIATIONS = _words("st ste ft sr jr bros")
"""As likely to stand before a name as at a sentence's end."""

ABBREVIATIONS = _words(
    """etc a.m p.m am pm min mins hr hrs sec oz lb lbs pc pcs sq ave blvd rd inc co ltd dept apt tel yr yrs avg max
    pl ln ct cir ter hwy pkwy expy bldg fl rm stn jct mi km qt gal doz tbsp tsp pkg qty
    jan feb mar apr aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun"""
)
"""These end a sentence when a capital follows."""

NEGATORS = _words("not n't nt no never nothing none nobody neither nor without hardly barely")
CONTRASTS = _words("but however although though yet except whereas while unfortunately")
