"""Small model-written domains, as the rows of a labelled table."""

import csv
from itertools import product

COATS = {"fit, arms": ["sleeve", "cuff", "shoulder"], "Qualität des Stoffs": ["wool", "lining", "fabric"]}
KETTLES = {"LID#BUILD": ["lid", "hinge", "catch"]}
WORDS = {"positive": ["great", "superb", "lovely"], "negative": ["awful", "terrible", "poor"]}
PLAIN = [
    [f"{event} {time}.", "", ""]
    for event, time in product(["It came", "I ordered it", "We left"], ["today", "on Monday", "in May", "at noon"])
]


def opinion_rows(things, polarities=WORDS):
    frames = ["The {} is {}.", "My {} was {}.", "That {} seems {} today."]
    return [
        [frame.format(thing, word), aspect, polarity]
        for frame, aspect, polarity in product(frames, things, polarities)
        for thing, word in product(things[aspect], WORDS[polarity])
    ]


def saved(rows, path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["text", "aspect", "polarity"], *rows])
    return str(path)
