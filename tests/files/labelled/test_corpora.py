import gzip
import json

from aspectstream.files.labelled import Label, LabelledReview, LabelledSentence, read_labelled, read_labelled_file

OATS = """<Reviews><Review rid="9"><sentences>
<sentence sid="9: 0"><text>Good bed , good view .</text><Opinions>
  <Opinion category="VIEW" polarity="Positive" target="view" target_from="16" target_to="19"
    opinion_phrase="good" opinion_phrase_from="11" opinion_phrase_to="14"/>
  <Opinion category="STAY" polarity="Conflict" target="NULL" target_from="22" target_to="22" opinion_phrase="NULL"/>
</Opinions></sentence>
<sentence sid="9: 1"><text>Hm .</text><Opinions><Opinion category="STAY" polarity="Meh"/></Opinions></sentence>
</sentences></Review>
<Review rid="10"><text>A fine stay.</text><Opinions><Opinion category="STAY" polarity="Positive"/></Opinions></Review>
</Reviews>"""


def test_xml_as_oats_writes_it(tmp_path):
    (tmp_path / "oats.XML.gz").write_bytes(gzip.compress(OATS.encode()))
    file = read_labelled_file(tmp_path / "oats.XML.gz")
    labels = [Label("VIEW", "positive", ((16, 20),), ((11, 15),))]
    labels += [Label("STAY", "positive", (), ()), Label("STAY", "negative", (), ())]
    assert file.reviews == [
        LabelledReview("9", [LabelledSentence("Good bed , good view .", labels)]),
        LabelledReview("10", [LabelledSentence("A fine stay.", [])], {"STAY": "positive"}),
    ]
    (problem,) = file.bad_rows
    assert "review 9, at 'Hm .': the polarity 'meh' is unknown" in problem


def test_memd_is_detokenised_and_its_reviews_are_numbered_from_zero(tmp_path):
    quadruple = {"category": "Top#Size", "sentiment": "NEG"}
    quadruple |= {"aspect": {"from": 3, "to": 4}, "opinion": {"from": -1, "to": -1}}
    (tmp_path / "memd.json").write_text(json.dumps([{"raw_words": "It 's a tent !", "quadruples": [quadruple]}]))
    sentence = LabelledSentence("It's a tent!", [Label("TOP#SIZE", "negative", ((7, 11),), ())])
    assert read_labelled(tmp_path / "memd.json") == [LabelledReview("0", [sentence])]


def test_a_line_is_a_review_named_by_its_number_unless_it_names_one(tmp_path):
    line = {"text": "Snug.", "opinions": [{"aspect": "fit", "polarity": "positive", "target": "", "evidence": "Snug"}]}
    lines = ["", json.dumps(line), "{cut", "", *[json.dumps(line | {"review": "r"})] * 2, json.dumps(line)]
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    file = read_labelled_file(tmp_path / "labels.jsonl")
    assert [(review.id, len(review.sentences)) for review in file.reviews] == [("2", 1), ("r", 2), ("7", 1)]
    assert file.reviews[0].sentences[0].labels == [Label("fit", "positive", (), ((0, 4),))]
    assert ["line 3" in problem for problem in file.bad_rows] == [True]
