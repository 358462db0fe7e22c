import json
import subprocess
import sys
from contextlib import closing
from itertools import permutations

import pytest

from deploy.sql import latest_analyses
from deploy.sql.latest_analyses import open_database, store
from tests.worker.pipeline import Pipeline, review


def analysis(status, received="00Z", offset=5, analyzed="30Z"):
    times = {"received_at": f"2027-01-02T19:04:{received}", "analyzed_at": f"2027-01-02T19:04:{analyzed}"}
    return json.dumps(
        {"review_id": "r", "entity": None, "status": status, "source": {"offset": offset}} | times
    ).encode()


HISTORIES = {
    "an edit in another partition": [analysis("old", offset=90), analysis("last", received="01Z", offset=3)],
    "an edit within the second": [analysis("old"), analysis("last", received="00.500000Z")],
    "an edit within the millisecond": [analysis("old", analyzed="40Z"), analysis("last", offset=6)],
    "reprocessing": [analysis("old"), analysis("last", analyzed="30.000001Z")],
    "an old version reprocessed later": [analysis("old"), analysis("last", "01Z"), analysis("old", analyzed="59Z")],
}


@pytest.mark.parametrize("history", HISTORIES.values(), ids=HISTORIES)
def test_the_last_analysis_wins_in_any_order_of_arrival(history):
    for arrivals in permutations(history):
        with closing(open_database(":memory:")) as database:
            store(database, [*arrivals, arrivals[0]])

            assert database.execute("SELECT status FROM latest_analyses").fetchall() == [("last",)]


def test_a_database_whose_view_lacks_the_domain_gains_it(tmp_path):
    path, fields = str(tmp_path / "reviews.db"), {"domain": "inns", "opinions": [{"theme": "rooms"}]}
    with closing(open_database(path)) as old:
        store(old, [json.dumps(json.loads(analysis("analyzed")) | fields).encode()])
        old.executescript("DROP VIEW current_opinions; CREATE VIEW current_opinions AS SELECT 1 AS theme")

    with closing(open_database(path)) as database:
        assert database.execute("SELECT domain, theme FROM current_opinions").fetchall() == [("inns", "rooms")]


def test_the_table_follows_edits_deletions_and_reprocessing(kafka, wait_until, tmp_path):
    path = str(tmp_path / "reviews.db")
    with Pipeline(kafka, tmp_path) as pipeline, closing(open_database(path)) as database:
        pipeline.start()
        pipeline.produce([review("kept", "One.Two."), review("edited", "Before."), review("withdrawn", "Gone.")])
        pipeline.produce([review("edited", "After.", entity="north"), review("withdrawn", None, deleted=True)])
        first_pass = pipeline.read_analyses(at_least=5)
        pipeline.start("--group", f"{pipeline.group}-reprocess", "--start", "earliest")
        options = ["--broker", kafka.address, "--topic", pipeline.analyses, "--group", f"{pipeline.group}-sql"]

        with subprocess.Popen([sys.executable, latest_analyses.__file__, path, *options]) as recipe:
            try:
                wait_until(lambda: sum(kafka.committed(f"{pipeline.group}-sql", pipeline.analyses).values()) == 10)
            finally:
                recipe.terminate()

        opinions = database.execute("SELECT review_id, entity, sentence FROM current_opinions ORDER BY 1, 3")
        assert opinions.fetchall() == [("edited", "north", "After"), ("kept", None, "One"), ("kept", None, "Two")]
        statuses = dict(database.execute("SELECT review_id, status FROM latest_analyses"))
        assert statuses == {"kept": "analyzed", "edited": "analyzed", "withdrawn": "deleted"}
        stored = [json.loads(value) for (value,) in database.execute("SELECT analysis FROM latest_analyses")]
        assert not any(analysis in first_pass for analysis in stored)
