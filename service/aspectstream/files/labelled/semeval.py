"""SemEval's XML of 2014 to 2016, also as OATS writes it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from aspectstream.errors import UserError
from aspectstream.files.labelled.labels import Label, LabelledFile, LabelledReview, LabelledSentence
from aspectstream.files.labelled.spelling import find_words, read_aspect, read_polarities
from aspectstream.files.source import Source
from aspectstream.text.sentence import Range


def read_semeval(source: Source) -> LabelledFile:
    try:
        root = ElementTree.parse(source.seekable()).getroot()
    except (ParseError, DefusedXmlException, ValueError, LookupError) as error:
        raise UserError(f"{source.name} is not labelled data in SemEval's XML: {error}") from error
    file = LabelledFile(source.name)
    for number, review in enumerate(root.findall("Review") or root.findall("sentence"), 1):
        name = review.get("rid") or review.get("id")
        place = f"{review.tag.lower()} {name or number}"
        sentences = list(_sentences(review, file, place))
        try:
            verdicts = _verdicts(review)
        except ValueError as error:
            file.reject(place, error)
            continue
        file.reviews.append(LabelledReview(name or (sentences[0].text if sentences else place), sentences, verdicts))
    return file


def _sentences(review: Element, file: LabelledFile, place: str) -> Iterator[LabelledSentence]:
    sentences = list(review.iter("sentence"))
    if not sentences and (whole := review.findtext("text")):
        yield LabelledSentence(whole, [])
    for sentence in sentences:
        if sentence.get("OutOfScope", "").upper() != "TRUE":
            text = sentence.findtext("text", "")
            try:
                yield LabelledSentence(text, list(_labels(sentence, text)))
            except ValueError as error:
                file.reject(f"{place}, at {text!r:.40}", error)


def _verdicts(review: Element) -> dict[str, str]:
    opinions = review.findall("Opinions/Opinion") if review.tag == "Review" else []
    stated = {read_aspect(each.get("category")): read_polarities(each.get("polarity")) for each in opinions}
    return {aspect: "mixed" if len(polarities) > 1 else polarities[0] for aspect, polarities in stated.items()}


def _labels(sentence: Element, text: str) -> Iterator[Label]:
    for opinion in [*sentence.iter("Opinion"), *sentence.iter("aspectCategory")]:
        aspect = read_aspect(opinion.get("category"))
        targets, evidence = _span(opinion, "target", text), _span(opinion, "opinion_phrase", text)
        for polarity in read_polarities(opinion.get("polarity")):
            yield Label(aspect, polarity, targets, evidence)


def _span(opinion: Element, kind: str, text: str) -> tuple[Range, ...] | None:
    words = opinion.get(kind, "").strip()
    if not words:
        return None
    if words == "NULL":
        return ()
    if kind == "target" and "from" in opinion.attrib and "to" in opinion.attrib:
        return ((int(opinion.attrib["from"]), int(opinion.attrib["to"])),)
    # OATS counts its offsets in another way, so they only choose among the places that have the words.
    found = find_words(words, text, near=int(opinion.get(f"{kind}_from") or 0))
    return (found,) if found else None
