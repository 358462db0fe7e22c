"""How many reviews the dashboard holds, in how much memory, and how fast it takes them in and answers.

The analyses are the default model's, of the demo's reviews. Kafka and HTTP are left out.
"""

import argparse
import itertools
import resource
import sys
import time
from datetime import UTC, datetime

import msgspec

from aspectstream import Analyzer
from aspectstream.demo.story import story
from aspectstream.events import Analysis
from aspectstream.web.database import to_milliseconds
from aspectstream.web.filters import Filters
from aspectstream.web.settings import DashboardSettings
from aspectstream.web.store import Store
from aspectstream.web.view import FeedStatus, build_view


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--max-store-bytes", type=int, default=DashboardSettings().max_store_bytes)
    parser.add_argument("--reviews", type=int, default=200_000)
    parser.add_argument("--entities", type=int, default=1000)
    options = parser.parse_args()

    now = datetime.now(UTC)
    samples = list(Analyzer.load("restaurants").analyze_many(step.review for step in story(now)))
    store, decoder = Store(options.max_store_bytes), msgspec.json.Decoder(Analysis)
    end, adding = to_milliseconds(now), 0.0
    for number, sample in zip(range(options.reviews), itertools.cycle(samples)):
        names = {"review_id": f"review-{number}", "entity": f"Branch {number % options.entities}"}
        value = msgspec.json.encode(msgspec.structs.replace(sample, time=None, **names))
        started = time.process_time()
        store.add(decoder.decode(value), end - 1000 * (options.reviews - number))
        adding += time.process_time() - started

    print("| Measure | Value |\n|---|---|")
    print(f"| Analyses taken in per CPU-second | {options.reviews / adding:,.0f} |")
    for name, filters in (("all entities", Filters()), ("one entity", Filters(entity="Branch 0"))):
        started = time.process_time()
        view = build_view(store, filters, FeedStatus("live"), end)
        print(f"| CPU time of a view of {name} | {1000 * (time.process_time() - started):,.0f} ms |")
    print(f"| Reviews held in {options.max_store_bytes / 1e6:g} MB | {view.table.total.reviews:,} |")
    print(f"| Peak memory of the process, with the model | {peak_megabytes():,.0f} MB |")


if __name__ == "__main__":
    main()
