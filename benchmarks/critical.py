"""Precision and recall of critical concepts, on model-labelled sentences that were not used to write them.

A case points to a real sentence of the unlabelled reviews or, for what those lack, holds a model-written one.
The cases only report: write no ontology entry from them.
"""

import csv
import gzip
import json
from pathlib import Path

from aspectstream import Analyzer
from benchmarks.analyzed_reviews import CORPORA


def main() -> None:
    with gzip.open(CORPORA / "unlabelled/restaurants.jsonl.gz") as file:
        reviews = [json.loads(line)["text"] for line in file]
    with Path(__file__).with_name("critical_cases.tsv").open() as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    texts = [case["text"] or reviews[int(case["row"])][int(case["start"]) : int(case["end"])] for case in cases]
    for case, analysis in zip(cases, Analyzer.load().analyze_many(texts), strict=True):
        case["found"] = bool(analysis.critical)

    print("| Sentences | Critical | Near misses | Precision | Recall |\n|---|---|---|---|---|")
    real, written = [case for case in cases if case["row"]], [case for case in cases if case["text"]]
    for name, part in (("All", cases), ("Real", real), ("Model-written", written)):
        critical = [case for case in part if case["critical"] == "yes"]
        hits, raised = (sum(case["found"] for case in each) for each in (critical, part))
        scores = f"{hits / raised:.2f} | {hits / len(critical):.2f}"
        print(f"| {name} | {len(critical)} | {len(part) - len(critical)} | {scores} |")


if __name__ == "__main__":
    main()
