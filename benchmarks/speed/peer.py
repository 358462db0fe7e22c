"""The whole analysis beside spaCy's small pipeline, which only tags and parses."""

from importlib.util import find_spec

from aspectstream.text.language import english_sentences
from benchmarks.contenders import measure
from benchmarks.speed.bench import Bench, Tables
from benchmarks.speed.models import texts, warm_up

PEER = "en_core_web_sm"


def tables(bench: Bench) -> Tables:
    if not find_spec(PEER):
        raise RuntimeError(f"this part needs the peer: python -m spacy download {PEER}")
    rows = [["Model", "Sentences", "Sentences per CPU-second", f"{PEER}'s", "Ratio", "Peak MB"]]
    for domain in dict.fromkeys(model.domain for model in bench.models):
        large = bench.full or domain == bench.model.domain
        # Text that we would skip would flatter us.
        read = [(text, english_sentences("", text)) for text in texts(domain, bench.size(2000 if large else 600))]
        given, sentences = [text for text, found in read if found], sum(len(found or ()) for _, found in read)
        ours = {model.name: ("analyzer", str(model.path)) for model in bench.models if model.domain == domain}
        results = measure({PEER: ("spacy_small",), **ours}, given, warm_up(domain))
        theirs = sentences / results[PEER].cpu_seconds
        for name in ours:
            rate = sentences / results[name].cpu_seconds
            counts = (f"{each:,.0f}" for each in (sentences, rate, theirs))
            rows.append([name, *counts, f"{rate / theirs:.2f}", f"{results[name].megabytes:.0f}"])
    yield f"From text to events, beside {PEER} tagging and parsing the same reviews. Each has one core.", rows
