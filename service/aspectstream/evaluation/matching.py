"""Whether a labelled file speaks of a model's aspects."""

import difflib
import logging
from collections import Counter
from collections.abc import Iterable, Sequence

from aspectstream.analyzer import Analyzer
from aspectstream.errors import UserError
from aspectstream.files.labelled import LabelledFile, LabelledReview, labels_of
from aspectstream.files.labelled.spelling import respelled
from aspectstream.model_folder import ModelFolder, bundled_domains

log = logging.getLogger(__name__)

_MOST_LISTED = 6


def matched(file: LabelledFile, analyzer: Analyzer) -> list[LabelledReview]:
    """The file's reviews, with aspects or themes spelled as the model's. One mostly about others is refused."""
    reviews = respelled(file.reviews, analyzer.themes)
    known = list(analyzer.themes)
    themes = sorted(set(analyzer.themes.values()))
    if analyzer.themes.keys().isdisjoint(_counts(reviews)) and names_themes(respelled(reviews, themes), analyzer):
        reviews, known = respelled(reviews, themes), themes
    counts = _counts(reviews)
    if changed := sorted(_counts(file.reviews).keys() - counts.keys()):
        log.warning("%s: read in the letter case of %s: %s", file.name, analyzer.model, _listed(changed))
    unknown = [aspect for aspect, _ in counts.most_common() if aspect not in known]
    lost = sum(counts[aspect] for aspect in unknown)
    problem = (
        f"{lost} of the {counts.total()} labels in {file.name} have aspects that {analyzer.model} does not know: "
        + _listed([_with_nearest(aspect, known) for aspect in unknown])
    )
    if 2 * lost > counts.total():
        raise UserError(f"{problem}. It knows {_listed(known)}. {_advice(counts)}")
    if known is themes:
        log.info("%s: the labels name themes, so each opinion is scored by its theme", file.name)
    if unknown:
        log.warning("%s. They count as missed", problem)
    return reviews


def names_themes(reviews: Sequence[LabelledReview], analyzer: Analyzer) -> bool:
    """People label with the names that the summary shows them. A single aspect makes it a file of aspects."""
    names = _counts(reviews).keys()
    return names.isdisjoint(analyzer.themes) and not names.isdisjoint(analyzer.themes.values())


def _counts(reviews: Sequence[LabelledReview]) -> Counter[str]:
    verdicts = Counter(aspect for review in reviews for aspect in review.verdicts)
    return verdicts + Counter(label.aspect for label in labels_of(reviews))


def _with_nearest(aspect: str, known: Iterable[str]) -> str:
    spellings = {each.casefold(): each for each in known}
    nearest = difflib.get_close_matches(aspect.casefold(), spellings, n=1, cutoff=0.9)
    return f"{aspect!r} (it has {spellings[nearest[0]]!r})" if nearest else repr(aspect)


def _advice(counts: Counter[str]) -> str:
    fitting: Counter[str] = Counter()
    for domain in bundled_domains():
        known = {aspect.casefold() for aspect in ModelFolder.bundled(domain).manifest.aspects}
        fitting[domain] = sum(count for aspect, count in counts.items() if aspect.casefold() in known)
    for domain, count in fitting.most_common(1):
        if 2 * count > counts.total():
            return f"The file fits --domain {domain}"
    return "Give the --model that was trained on these aspects"


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
