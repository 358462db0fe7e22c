"""The bundled models on their test sets, and the restaurant models on the hard reviews."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click
from msgspec.structs import replace

from aspectstream import Analysis, Analyzer
from aspectstream.evaluation.report import evaluate
from aspectstream.evaluation.table import as_table
from aspectstream.files.labelled import read_labelled
from aspectstream.model_folder import ENGINES
from aspectstream.text.sentences import split_sentences
from benchmarks.analyzed_reviews import CORPORA
from models.recipe.preparation import Preparation

HARD_REVIEWS = CORPORA / "hard-reviews.jsonl"
TEST_SETS = {
    "restaurants": (
        "semeval/ABSA-16_SB1_Restaurants_Test_Gold.xml",
        "semeval/ABSA-16_SB2_Restaurants_Test_Gold.xml",
        "memd/Restaurant-Dev.json",
    ),
    "hotels": ("oats-test", "memd-hotels-dev"),
    "laptops": ("semeval/ABSA-16_SB1_Laptops_Test_Gold.xml", "memd-laptops-dev"),
}


def never_overruled(domain: str) -> Analyzer:
    analyzer = Analyzer.load(domain)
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


def report_hard_reviews(analyzers: dict[str, Analyzer]) -> None:
    cases = [json.loads(line) for line in HARD_REVIEWS.read_text().splitlines()]
    for column, analyzer in analyzers.items():
        missed = [case["kind"] for case in cases if not is_right(case, analyzer.analyze(case["text"]))]
        click.echo(f"{column}: {len(cases) - len(missed)} of {len(cases)} hard reviews. Missed: {'; '.join(missed)}")


@click.command()
@click.argument("domains", nargs=-1, type=click.Choice(list(TEST_SETS)))
def main(domains: Sequence[str]) -> None:
    for domain in domains or TEST_SETS:
        analyzers = {engine: Analyzer.load(domain, engine=engine) for engine in ENGINES}
        analyzers["never overruled"] = never_overruled(domain)
        with tempfile.TemporaryDirectory() as work:
            preparation = Preparation(domain, CORPORA, Path(work))
            for name in TEST_SETS[domain]:
                reviews = read_labelled(preparation.labelled(name))
                reports = {column: evaluate(analyzer, reviews) for column, analyzer in analyzers.items()}
                click.echo(f"{name}\n\n{as_table(reports, with_intervals=True)}\n")
        if domain == "restaurants" and HARD_REVIEWS.exists():
            report_hard_reviews(analyzers)


if __name__ == "__main__":
    main()
