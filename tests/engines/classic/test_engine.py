import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aspectstream.bundled import MODELS
from aspectstream.engines.classic import ClassicEngine
from aspectstream.errors import UserError
from aspectstream.events import POLARITIES
from aspectstream.ontology import Ontology, bundled_files
from aspectstream.text.sentences import clean_sentence, split_sentences

FOLDER = MODELS / "restaurants" / "classic"
FOOD, SERVICE = "FOOD#QUALITY", "SERVICE#GENERAL"


@pytest.fixture(scope="module")
def ontology():
    return Ontology.load(bundled_files("restaurants"))


@pytest.fixture(scope="module")
def engine(ontology):
    return ClassicEngine(FOLDER, ontology)


def opinions(engine, text):
    def quoted(spans):
        return [text[start:end] for start, end in spans]

    return {
        (proposal.aspect, polarity): tuple(map(quoted, proposal.stance(polarity)[1:]))
        for proposal in engine.propose([[clean_sentence(text)]])[0][0]
        for polarity in proposal.polarities
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Service was dreadful but the lamb shank was tender.",
            {(SERVICE, "negative"): (["Service"], ["dreadful"]), (FOOD, "positive"): (["lamb shank"], ["tender"])},
        ),
        (
            "Great steak, soggy fries.",
            {(FOOD, "positive"): (["steak"], ["Great"]), (FOOD, "negative"): (["fries"], ["soggy"])},
        ),
        ("I wouldn't recommend the risotto.", {(FOOD, "negative"): (["risotto"], ["wouldn't recommend"])}),
        ("We waited an hour.", {(SERVICE, "negative"): ([], ["waited an hour"])}),
        ("We came on a Tuesday with my parents.", {}),
    ],
)
def test_aspects_targets_and_evidence(engine, text, expected):
    assert opinions(engine, text) == expected


@pytest.mark.parametrize("text", ["Lovely pasta, but we waited an hour.", "food was great service was slow"])
def test_each_aspect_is_judged_by_its_own_clause(engine, text):
    assert set(opinions(engine, text)) == {(FOOD, "positive"), (SERVICE, "negative")}


def test_judge_answers_in_order_even_for_an_unknown_aspect(engine):
    sentences = split_sentences("Hello. The soup was awful, sadly.", "text")
    nothing, judged = engine.judge([[], sentences], [[], [[], ["PARKING", FOOD]]])
    assert nothing == [] and judged[0] == []
    assert [(each.aspect, each.polarities) for each in judged[1]] == [("PARKING", ["negative"]), (FOOD, ["negative"])]
    assert judged[1][0].presence == 0 and judged[1][1].presence > 0.9
    assert sum(judged[1][1].stance(polarity).probability for polarity in POLARITIES) == pytest.approx(1)


def test_a_review_does_not_depend_on_its_batch(engine):
    def read(review):
        return [(each.aspect, each.presence, each.stance("negative")) for sentence in review for each in sentence]

    review, other = (split_sentences(text, "text") for text in ("Cold soup. Kind staff.", "Awful. Never again."))
    assert read(engine.propose([review])[0]) == read(engine.propose([other, review, other])[1]) != []


WORDS = ["not", "n't", "soup", "waiter", "was", "great", "awful", "but", "and", ",", "👍", "the", "no", "İ", "", "."]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join))
def test_spans_lie_in_the_sentence_in_order(engine, text):
    (proposal,) = engine.judge([[clean_sentence(text)]], [[[FOOD]]])[0][0]
    for stance in map(proposal.stance, POLARITIES):
        assert 0 < stance.probability < 1
        assert bool(stance.evidence) == bool(text.strip())
        for spans in (stance.targets, stance.evidence):
            bounds = [0, *(bound for span in spans for bound in span), len(text)]
            assert bounds == sorted(bounds) and all(start < end for start, end in spans)


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "classic.json").unlink(),
        lambda folder: (folder / "classic.npz").write_bytes((folder / "classic.npz").read_bytes()[:1000]),
        lambda folder: np.savez(folder / "classic.npz", cooccurrence=np.zeros((2, 2))),
        lambda folder: np.savez(folder / "classic.npz", cooccurrence=np.array([object()])),
    ],
    ids=["missing", "cut short", "of another model", "pickled"],
)
def test_a_damaged_folder_is_refused(ontology, tmp_path, damage):
    folder = shutil.copytree(FOLDER, tmp_path / "model")
    damage(folder)
    with pytest.raises(UserError, match="does not hold a whole classic model"):
        ClassicEngine(folder, ontology)


@pytest.mark.parametrize(("text", "expected"), [("👎", set()), ("Slow service 👎", {"service"})])
def test_an_emoji_is_no_target(engine, text, expected):
    found = opinions(engine, text)
    assert found
    assert {target for targets, _ in found.values() for target in targets} == expected
