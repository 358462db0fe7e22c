import json
import shlex

import pytest

from aspectstream.domains import Domains
from aspectstream.errors import UserError
from aspectstream.events import Review
from aspectstream.files.reviews import open_reviews


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


@pytest.mark.parametrize(
    "content",
    [
        "Reviews,Comment\n120,Good food\n",
        "Owner response text,Guest feedback\nThank you very much,Good food\n",
        "review,manager_comment\nGood food,Thank you very much\n",
        "Review title,Review date,Review body\nHello there,2027-01-02,Good food\n",
        "r1,5,Good food\n",
        "0,1,text\n7,8,Good food\n",
        "Report,Reviews\nStore,Harbour\n\nReview,Stars\nGood food,5\n",
        "Reviews,1\n\nReview,Liked\nGood food,1\n",
        "text,kind,about\nGood food,review,product\n",
    ],
)
def test_the_text_is_told_from_its_lookalikes(read, content):
    assert read(content).each("text") == ["Good food"]


def test_a_value_that_is_also_a_usual_name_makes_no_header(read):
    assert read("review,5,Good food\n" * 3).each("text") == ["Good food"] * 3


@pytest.mark.parametrize(
    ("content", "listed"),
    [
        ("Review,Comments\nGood food,Thank you\n", "Review .* or Comments"),
        ("Positive_Review,Negative_Review\nGood food,Slow bar\n", "Positive_Review .* or Negative_Review"),
        ("text,text\nGood food,Slow bar\n", r"text .* or text \(2\)"),
        ("who,description\n7,A long description of the place\n", "description"),
        ("r1\tNice place\tThe food was good.\n", "3 .* or 2"),
        ("a,b\n1,2\n", "a, b"),
    ],
)
def test_an_unclear_text_column_lists_the_candidates_and_the_flag(read, content, listed):
    with pytest.raises(UserError, match=f"{listed}.*--text-field"):
        read(content)


def test_a_column_is_named_in_any_case_or_by_number(read):
    content = "Export of 3 March\n\nWho,What they said,Area\nx,Good food,north\n"
    reading = read(content, text_field="what_they_said", entity_field="1", meta_fields=("area",))
    assert [(each.text, each.entity, each.meta) for each in reading.reviews] == [("Good food", "x", {"Area": "north"})]
    assert read("x,Good\ny,Bad\n", text_field="2", header=False).each("text") == ["Good", "Bad"]


@pytest.mark.parametrize("flag", ["text_field", "entity_field"])
def test_a_named_column_must_be_there(read, flag):
    with pytest.raises(UserError, match="no column nope; it has text, shop"):
        read("text,shop\nGood,a\n", **{flag: "nope"})


def test_an_unclear_optional_column_is_left_out_aloud(read):
    reading = read("text,store,branch\nGood,a,b\n")
    assert reading.each("entity") == [None]
    assert "store or branch; choose with --entity-field" in reading.log


def test_an_hour_of_the_day_is_not_the_time(read):
    assert str(read("text,time,date\nGood,19:04,2027-01-02\n").reviews[0].time) == "2027-01-02 00:00:00+00:00"


def test_nested_json_fields_are_found(read):
    (review,) = read(lines({"review": {"text": "Good", "rating": 4}, "shop": {"name": "a"}}), "a.jsonl").reviews
    assert (review.text, review.rating, review.entity) == ("Good", 4, "a")


def test_a_standard_field_that_first_appears_far_down_is_read(read):
    reading = read(lines(*[{"text": "Good"}] * 300, {"id": "r", "deleted": True}), "a.jsonl")
    assert (reading.reviews[-1].id, reading.reviews[-1].deleted) == ("r", True)


@pytest.mark.parametrize(
    ("ids", "flaw"),
    [
        ([*(f"r{number}" for number in range(300)), "r0"], "repeats"),
        ([0, 1, 2], "only counts rows"),
        ([3, 1, 2], "only counts rows"),
    ],
)
def test_a_guessed_id_that_does_not_identify_is_not_used(read, ids, flaw):
    content = "ID,text\n" + "".join(f"{each},Good\n" for each in ids)
    reading = read(content)
    assert len(set(reading.each("id")) - set(map(str, ids))) == len(ids)
    assert f"ID {flaw}" in reading.log
    assert read(content, id_field="id").each("id") == list(map(str, ids))


def test_a_guessed_id_that_identifies_is_used(read):
    assert read("reviewId,text\n9041,Good\n17,Bad\n").each("id") == ["9041", "17"]


def test_in_review_events_an_id_again_is_an_edit(read):
    assert read(lines({"id": 1, "text": "Good"}, {"id": 1, "text": "Bad"}), "a.jsonl").each("id") == ["1", "1"]


def test_made_ids_tell_equal_rows_apart_and_do_not_depend_on_other_rows(read):
    ids = read("text,table\nGood,1\nGood,1\nGood,2\n").each("id")
    assert len(set(ids)) == 3
    assert read("text,table\nBad,9\nGood,2\nGood,1\nGood,1\n").each("id")[1:] == [ids[2], ids[0], ids[1]]


def test_events_that_only_delete_need_no_text(read):
    reading = read('{"id": 1, "entity": "Harbour Grill", "deleted": true}\n{"id": 2, "deleted": true}\n', "a.jsonl")
    assert (reading.each("id"), reading.each("deleted"), reading.bad_rows) == (["1", "2"], [True, True], 0)


@pytest.mark.parametrize("header", ["Negative_Review,Positive_Review", "Cons,Pros", '"Bad, if any",Good things'])
def test_the_advice_for_several_text_columns_reads_them_as_one_review(read, header):
    content = f"{header}\nSlow bar,Very good food\n,Nice room\n"
    with pytest.raises(UserError, match="several as one review") as error:
        read(content)
    reading = read(content, text_field=shlex.split(str(error.value).rpartition("--text-field")[2])[0])
    assert reading.each("text") == ["Slow bar\n\nVery good food", "Nice room"]
    assert "text = " in reading.log


def test_joined_columns_are_sentences_of_their_own_with_offsets_into_the_joined_text(read, analyzer):
    content = "Export\n\nPros,Cons\nthe food was delicious and,the waiter was rude\n"
    (review,) = read(content, text_field="pros, cons").reviews
    sentences = [each.sentence for each in analyzer.analyze(review).opinions]
    assert all(review.text[each.start : each.end] == each.text for each in sentences)
    assert {each.text for each in sentences} == {"the food was delicious and", "the waiter was rude"}


def test_a_comma_in_the_name_of_a_text_column_parts_nothing(read):
    assert read('a,b,"A, b"\nx,y,Good\n', text_field="a,b").each("text") == ["Good"]


def test_a_joined_cell_that_is_no_text_makes_a_bad_row(read):
    content = lines({"pros": "Good", "cons": None}, {"pros": "Good", "cons": ["Bad"]}, {"other": "Good"})
    reading = read(content, "a.jsonl", text_field="pros,cons")
    assert (reading.each("text"), reading.bad_rows) == (["Good"], 2)


@pytest.mark.parametrize(
    ("column", "cell", "field"),
    [("Score (1-10)", "8", "rating"), ("Rating (out of 5)", "4", "rating"), ("Stay date", "2027-01-02", "time")],
)
def test_a_column_that_may_be_a_rating_or_time_is_mentioned_with_its_flag(read, column, cell, field):
    content = f"text,{column},Date night\nGood,{cell},yes\n"
    log = read(content).log
    assert f"--{field}-field '{column}'" in log
    assert "Date night" not in log
    assert read(content, **{f"{field}_field": column}).each(field) != [None]


@pytest.mark.parametrize(
    ("content", "name", "is_domain"),
    [
        ("text,Domain\nGood,yelp.com\n", "a.csv", None),
        ("text,Domain\nGood,Sales\n", "a.csv", "hotels".__eq__),
        (lines({"text": "Good", "domain": "https://www.yelp.com/"}), "a.jsonl", "hotels".__eq__),
    ],
)
def test_a_guessed_domain_column_of_other_things_is_not_used(read, content, name, is_domain):
    reading = read(content, name, is_domain)
    assert reading.each("domain") == [None]
    assert "names no known domain" in reading.log
    assert read(content, name, is_domain, domain_field="domain").each("domain") != [None]


def test_one_known_domain_far_down_keeps_the_column(read):
    reading = read("text,domain\n" + "Good,boats\n" * 300 + "Good,hotels\n", is_domain="hotels".__eq__)
    assert reading.each("domain") == ["boats"] * 300 + ["hotels"]


def test_a_domain_that_only_the_worker_may_know_is_kept(read):
    assert read("text,domain\nGood,boats\n").each("domain") == ["boats"]


def test_a_domain_may_be_in_the_singular(analyzer):
    domains = Domains(analyzer)
    assert [domains.knows(name) for name in ("laptop", "Hotel", "yelp.com")] == [True, True, False]
    (analysis,) = domains.analyze_batch([Review(text="Good food", id="r", domain="Restaurant")])
    assert analysis.domain == "restaurants"


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
@pytest.mark.parametrize("rows", [300, 3000])
def test_progress_does_not_run_ahead_of_the_reviews(tmp_path, name, rows):
    texts = ["Good food " * 10] * rows
    (tmp_path / name).write_text(json.dumps(texts) if name == "a.json" else "\n".join(["text", *texts]))
    with open_reviews(tmp_path / name) as file:
        shares = [file.progress or 0 for _ in file]
    assert all(share <= done / rows + 0.03 for done, share in enumerate(shares, 1))
    assert rows == 300 or shares[-1] > 0.5
