import json
from pathlib import Path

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


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *flags, name="gold.xml", status=0):
        (tmp_path / name).write_text(content)
        assert main(["evaluate", str(tmp_path / name), *map(str, flags)]) == status
        return capsys.readouterr()

    return run


def test_scores_on_a_corpus_with_one_wrong_polarity_and_one_absent_aspect(run):
    report = json.loads(run(CORPUS, "--json").out)
    expected = {"sentences": 2, "aspect_f1": 0.8, "pair_f1": 0.4, "complaint_f1": 0, "polarity_accuracy": 2 / 3}
    expected |= {"named_recall": 0.5, "implicit_recall": 0, "target_f1": 1, "verdict_accuracy": 0.5}
    assert {name: report[name] for name in expected} == pytest.approx(expected)
    assert report["intervals"] == {}, "one review is too few to resample"
    assert {name: part["pair_f1"] for name, part in report["themes"].items()} == {
        "food": 1,
        "location": 0,
        "service": 0,
    }
    food, location, service = (report["aspects"][name] for name in sorted(report["aspects"]))
    assert (food["precision"], location["found"], service["aspect_f1"], service["polarity_accuracy"]) == (1, 0, 1, 0)
    assert [(part["labels"], part["found"]) for part in report["kinds"].values()] == [(2, 2), (1, 0)]
    assert (report["deciders"]["ontology"]["found"], report["deciders"]["ontology"]["precision"]) == (2, 0.5)
    assert [(each["kind"], each["sentence"], each["aspect"], each["polarity"]) for each in report["mistakes"]] == [
        ("polarity", "The waiter was rude.", "SERVICE#GENERAL", "negative"),
        ("missed", "The waiter was rude.", "LOCATION#GENERAL", "negative"),
    ]


def test_labels_that_name_themes_are_scored_by_theme(run):
    rows = ["The pizza was delicious.,Food,pos", "The wine is overpriced.,price,neg"]
    rows += ["The waiter was not friendly.,service,pos", "We came on Tuesday.,parking,neg"]
    report = json.loads(run("\n".join(["text,aspect,polarity", *rows]), "--json", name="gold.csv").out)
    assert (report["precision"], report["recall"], report["polarity_accuracy"]) == pytest.approx((2 / 3, 0.5, 0.5))
    assert (report["themes"]["price"]["pair_f1"], report["unknown_aspects"]) == (1, ["parking"])
    assert (report["mistakes"][0]["aspect"], report["mistakes"][0]["evidence"]) == ("service", ["friendly (negated)"])


def test_a_file_that_shares_one_name_with_a_theme_is_not_said_to_name_themes(run):
    rows = ["Cheap.,price,pos", "Dim.,screen,neg", "Tight.,strap,neg"]
    log = run("\n".join(["text,aspect,polarity", *rows]), name="gold.csv", status=2).err
    assert "Give the --model" in log
    assert "name themes" not in log


def test_themes_get_a_table_only_where_they_are_not_the_aspects(run):
    assert "| Theme " in run(CORPUS).out
    out = run("text,aspect,polarity\nThe pizza was delicious.,food,pos", name="gold.csv").out
    assert out.count("| food ") == 1


def test_another_letter_case_is_matched_an_unknown_aspect_is_missed_and_a_bad_row_is_passed_over(run):
    rows = ["The pizza was delicious.,Food#Quality,pos", "The waiter was rude.,service#general,neg"]
    rows += ["The waiter was rude.,SERVICE GENERAL,neg", "Hm.,FOOD#QUALITY,so-so"]
    out, log = run("\n".join(["text,aspect,polarity", *rows]), "--json", name="gold.csv", status=1)
    report = json.loads(out)
    assert (report["pair_f1"], report["polarity_accuracy"]) == pytest.approx((0.8, 2 / 3))
    assert (report["unknown_aspects"], report["kinds"]) == (["SERVICE GENERAL"], {})
    assert "gold.csv, line 5: the polarity" in log
    assert "Food#Quality, service#general" in log
    assert "'SERVICE GENERAL' (it has 'SERVICE#GENERAL'). They count as missed" in log


def test_a_file_of_another_domain_is_told_which_fits(run):
    released = Path(__file__).parents[1] / "training" / "released" / "bicycles"
    log = run(CORPUS, "--model", released, status=2).err
    assert "It knows BRAKES#POWER, SEAT#COMFORT. The file fits --domain restaurants" in log


def test_a_mistakes_sentence_cannot_act_on_the_terminal(run):
    out = run('text,aspect,polarity\n"The pizza\x1b[2J was\ndelicious.\u202e",FOOD#QUALITY,neg', name="gold.csv").out
    assert '"The pizza\ufffd[2J was delicious.\ufffd"' in out
    assert "labelled:       FOOD#QUALITY negative" in out
    assert "\x1b" not in out


def test_an_ontology_is_compared_with_the_model_without_it(run, tmp_path):
    (ours := tmp_path / "ours.ttl").write_text(
        "@prefix : <urn:aspectstream:ontology#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
        ':Slang rdfs:subClassOf :Positive ; :lex "disgusting" .'
    )
    dishes = ["pizza", "burger", "soup", "steak", "pasta", "salad", "curry", "chicken", "fish", "cake"]
    rows = [f"The {dish} was {word}.,FOOD#QUALITY,pos" for dish in dishes for word in ("disgusting", "delicious")]
    table = "\n".join(["text,aspect,polarity", *rows])
    report = json.loads(run(table, "--ontology", ours, "--against", "restaurants", "--json", name="gold.csv").out)
    comparison, pair_f1 = report["comparison"], report["comparison"]["scores"]["pair_f1"]
    assert (report["pair_f1"], pair_f1["baseline"], pair_f1["difference"], pair_f1["verdict"]) == (
        1,
        0.5,
        0.5,
        "higher",
    )
    assert 0.2 <= pair_f1["interval"][0] < 0.5 < pair_f1["interval"][1] <= 0.8
    assert comparison["aspects"] == {"FOOD#QUALITY": pair_f1}
    assert comparison["scores"]["aspect_f1"]["verdict"] == "same"
    assert (comparison["better_sentences"], comparison["worse_sentences"], comparison["new"]) == (10, 0, [])
    assert ["disgusting" in each["sentence"] for each in comparison["fixed"]] == [True] * 3
    conclusion = run(table, "--against-ontology", ours, name="gold.csv").out.splitlines()[-1]
    assert conclusion.startswith("Worse than the baseline: pair F1 -50.0 (")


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
def test_a_bad_corpus_gets_one_line_with_the_cause(run, name, content, cause):
    (line,) = run(content, name=name, status=2).err.splitlines()
    assert cause in line


def test_calibration_error_weighs_each_bin_by_its_size():
    assert calibration_error([0.95, 0.95, 0.95, 0.55], [True, True, True, False]) == pytest.approx((0.15 + 0.55) / 4)
