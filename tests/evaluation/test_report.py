import json

import pytest

from aspectstream.cli.main import main
from aspectstream.evaluation.scores import calibration_error

CORPUS = """<Reviews><Review rid="1"><sentences>
<sentence><text>The pizza was delicious.</text><Opinions>
  <Opinion target="pizza" category="FOOD#QUALITY" polarity="positive" from="4" to="9"/></Opinions></sentence>
<sentence OutOfScope="TRUE"><text>My own soup is awful.</text></sentence>
<sentence><text>The waiter was rude.</text><Opinions>
  <Opinion target="waiter" category="SERVICE#GENERAL" polarity="positive" from="4" to="10"/>
  <Opinion target="NULL" category="LOCATION#GENERAL" polarity="negative" from="0" to="0"/></Opinions></sentence>
</sentences><Opinions>
  <Opinion category="FOOD#QUALITY" polarity="positive"/><Opinion category="SERVICE#GENERAL" polarity="conflict"/>
</Opinions></Review></Reviews>"""


def test_scores_on_a_corpus_with_one_wrong_polarity_and_one_absent_aspect(tmp_path, capsys):
    (tmp_path / "gold.xml").write_text(CORPUS)
    assert main(["evaluate", str(tmp_path / "gold.xml"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    expected = {"sentences": 2, "aspect_f1": 0.8, "pair_f1": 0.4, "complaint_f1": 0, "polarity_accuracy": 2 / 3}
    expected |= {"named_recall": 0.5, "implicit_recall": 0, "target_f1": 1, "verdict_accuracy": 0.5}
    assert {name: report[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gold.xml", CORPUS.replace("#GENERAL", "#WHEELS"), "does not know: 'SERVICE#WHEELS', 'LOCATION#WHEELS'"),
        ("gold.xml", CORPUS[:200], "is not labelled data"),
        ("gold.xml", "<Reviews/>", "no labelled opinions"),
        ("gold.jsonl", '\n{"text": "Hm.", "opinions": [{"aspect": "A", "polarity": "so-so"}]}', "line 2"),
        ("gold.docx", "", "is empty"),
    ],
)
def test_a_bad_corpus_gets_one_line_with_the_cause(tmp_path, capsys, name, content, cause):
    (tmp_path / name).write_text(content)
    assert main(["evaluate", str(tmp_path / name)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_calibration_error_weighs_each_bin_by_its_size():
    assert calibration_error([0.95, 0.95, 0.95, 0.55], [True, True, True, False]) == pytest.approx((0.15 + 0.55) / 4)
