import pytest

from aspectstream.ontology import Ontology
from aspectstream.ontology.values import AspectNames


@pytest.mark.parametrize(
    ("aspects", "text", "names"),
    [
        (["fit, arms", "zip"], "zip, fit, arms", ["zip", "fit, arms"]),
        (["fit, arms", "zip"], "fit,arms\nzip", ["fit, arms", "zip"]),
        (["fit", "fit, arms", "fit, arms, long"], "fit, fit, arms, long, fit", ["fit", "fit, arms, long", "fit"]),
        (["fit, arms"], "fit, legs", ["fit", "legs"]),
        (["fit,", ","], "fit,", ["fit,"]),
        pytest.param(["fit", "arms", "fit, arms"], "fit, arms", ["fit", "arms"], id="a valid list stays one"),
    ],
)
def test_commas_part_names_or_stand_in_them(aspects, text, names):
    assert AspectNames(aspects).split(text) == names


def test_an_entry_names_an_aspect_with_a_comma(small_base, turtle):
    ours = turtle(':Sleeve :aspect "fit, arms" ; :relatedAspect "look, feel" ; :noun "sleeve, cuff" .')
    reading = Ontology.load([small_base], [ours], ["fit, arms", "look, feel"]).read("Good cuffs.")
    assert reading.user_aspects == ["fit, arms"]
    assert set(reading.verdict("look, feel").polarities) == {"positive"}
