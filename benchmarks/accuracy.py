"""The bundled models on the test sets, with and without the ontology's overruling, and on the hard reviews."""

import json

from msgspec.structs import replace

from aspectstream import Analysis, Analyzer
from aspectstream.evaluation.report import evaluate
from aspectstream.evaluation.table import as_table
from aspectstream.files.labelled import read_labelled
from aspectstream.text.sentences import split_sentences
from benchmarks.analyzed_reviews import CORPORA

TEST_SETS = (
    "semeval/ABSA-16_SB1_Restaurants_Test_Gold.xml",
    "semeval/ABSA-16_SB2_Restaurants_Test_Gold.xml",
    "memd/Restaurant-Dev.json",
)


def never_overruled(engine: str) -> Analyzer:
    analyzer = Analyzer.load(engine=engine)
    analyzer.policy = replace(analyzer.policy, least_support=2)
    return analyzer


def is_right(case: dict, analysis: Analysis) -> bool:
    found = {f"{part} {opinion.polarity}" for opinion in analysis.opinions for part in opinion.aspect.split("#")}
    targets = [case["text"][span.start : span.end] for opinion in analysis.opinions for span in opinion.targets]
    return (
        found >= set(case.get("has", []))
        and found.isdisjoint(case.get("lacks", []))
        and analysis.status == case.get("status", "analyzed")
        and ("sentences" not in case or len(split_sentences(case["text"], "text")) == case["sentences"])
        and ("target" not in case or case["target"] in targets)
    )


def main() -> None:
    analyzers = {engine: Analyzer.load(engine=engine) for engine in ("neural", "classic")}
    alone = {f"{engine}, never overruled": never_overruled(engine) for engine in analyzers}
    for name in TEST_SETS:
        reviews = read_labelled(CORPORA / "labelled" / name)
        reports = {column: evaluate(analyzer, reviews) for column, analyzer in (analyzers | alone).items()}
        print(f"{name}\n\n{as_table(reports)}\n")
    cases = [json.loads(line) for line in (CORPORA / "hard-reviews.jsonl").read_text().splitlines()]
    for engine, analyzer in analyzers.items():
        missed = [case["kind"] for case in cases if not is_right(case, analyzer.analyze(case["text"]))]
        print(f"{engine}: {len(cases) - len(missed)} of {len(cases)} hard reviews. Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
