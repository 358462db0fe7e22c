import json
import random

import numpy as np
import pytest
import torch

from aspectstream import Analyzer
from aspectstream.cli.main import main
from aspectstream.engines.neural.encoder import Encoder
from aspectstream.files.labelled import aspects_of, read_labelled
from aspectstream.training.neural import fitting
from aspectstream.training.neural.batches import tokenized
from aspectstream.training.neural.edits import joined
from aspectstream.training.neural.examples import from_labels
from aspectstream.training.neural.export import export
from aspectstream.training.neural.narrowing import narrow
from aspectstream.training.neural.network import Network
from aspectstream.training.neural.plan import NetworkPlan

ASPECTS = ["CABIN#COMFORT", "ENGINE#POWER"]
KEPT = {".safetensors", ".npz"}


@pytest.fixture(scope="module")
def examples(labels):
    reviews = read_labelled(labels)
    assert aspects_of(reviews) == ASPECTS
    return [from_labels(review.sentences[0], ASPECTS, 0) for review in reviews]


def new_network(encoder):
    torch.manual_seed(0)
    return Network(NetworkPlan(encoder=encoder, early_exits=(1,), rate=1e-3, batch_size=8), ASPECTS, 1)


def outputs(network, text):
    tokens = tokenized(network, [text])
    with torch.no_grad():
        return network.eval()(tokens.ids, tokens.mask, torch.tensor([0]))


def test_another_domain_goes_from_labels_to_opinions_and_a_rerun_only_loads(encoder, labels, rows, tmp_path):
    sizes = f'encoder = "{encoder}"\nrate = 2e-3\nbatch_size = 8\npasses = [12]\n'
    (tmp_path / "plan.toml").write_text(f"[teacher]\n{sizes}[student]\n{sizes}widths = [64, 64]\nearly_exits = [1]")
    (tmp_path / "more.jsonl").write_text("\n".join(json.dumps({"text": f"and {row['text']}"}) for row in rows))
    options = {"--plan": "plan.toml", "--unlabelled": "more.jsonl", "--checkpoints": "checkpoints"}
    command = ["train", str(labels), "--engine=neural", "--domain=cars"]
    command += [f"{flag}={tmp_path / name}" for flag, name in options.items()]
    assert main([*command, "--output", str(tmp_path / "first")]) == 0

    analyzer = Analyzer.load(tmp_path / "first")
    (opinion,) = analyzer.analyze("my heater seems awful").opinions
    assert (opinion.aspect, opinion.polarity, opinion.targets[0].text) == ("CABIN#COMFORT", "negative", "heater")
    assert analyzer.analyze("it rained and we left").opinions == []

    def kept():
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("checkpoints/*/*") if path.suffix in KEPT}

    before = kept()
    assert main([*command, "--output", str(tmp_path / "second")]) == 0
    assert len(before) == 3
    assert kept() == before
    assert Analyzer.load(tmp_path / "second").model == analyzer.model


def test_an_interrupted_fit_ends_with_the_weights_of_an_unbroken_one(encoder, examples, tmp_path, monkeypatch):
    batches = [examples[start::12] for start in range(12)]
    unbroken = new_network(encoder)
    fitting.fit(unbroken, batches, 1e-3, tmp_path / "unbroken")

    monkeypatch.setattr(fitting, "_CHECKPOINT_SECONDS", -1)
    with pytest.raises(TypeError):
        fitting.fit(new_network(encoder), [*batches[:5], *[None] * 7], 1e-3, tmp_path / "broken")
    resumed = new_network(encoder)
    fitting.fit(resumed, [*[None] * 5, *batches[5:]], 1e-3, tmp_path / "broken")
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict())


def test_the_exported_graphs_answer_as_the_network_does(encoder, examples, tmp_path):
    network = new_network(encoder)
    fitting.fit(network, [examples[start::30] for start in range(30)], 1e-3, tmp_path / "weights")
    export(network, tmp_path)
    exported = Encoder(tmp_path)
    ids = [exported.tokenizer.encode("the turbo was poor").ids]
    for answer, (scores, marks) in zip(exported.answers(ids), outputs(network, "the turbo was poor"), strict=True):
        np.testing.assert_allclose(answer.scores, scores, atol=0.05)
        np.testing.assert_allclose(answer.marks, marks, atol=0.05)
        assert answer.doubt == pytest.approx(float((-scores[0, network.layout.pairs].abs()).sigmoid().sum()), abs=0.02)
    assert len(exported.answers(ids, most_doubt=[99])) == 1


def test_narrowing_loses_nothing_where_neurons_are_copies(encoder, examples):
    network = new_network(encoder)
    for layer in network.encoder.encoder.layer:
        layer.intermediate.dense.weight.data[8:] = layer.intermediate.dense.weight.data[8].clone()
        layer.output.dense.weight.data[:, :8] *= 50
    before = outputs(network, "the seat is fine")
    narrow(network, [16, 16], [example.text for example in examples])
    assert network.encoder.encoder.layer[0].intermediate.dense.weight.shape == (16, 64)
    torch.testing.assert_close(outputs(network, "the seat is fine"), before, atol=0.01, rtol=0)


def test_joined_sentences_keep_their_labels_and_spans(examples):
    things = {0: {"seat", "armrest", "heater"}, 1: {"motor", "turbo", "gearbox"}}
    for example in joined(examples, 50, random.Random(0)):
        named = {aspect for aspect, words in things.items() if any(word in example.text for word in words)}
        assert set(np.flatnonzero(example.presence)) == named
        assert example.gate.argmax() == len(named)
        for (kind, aspect, _), marked in example.spans.items():
            words = "".join(letter if mark else " " for letter, mark in zip(example.text, marked, strict=True))
            assert kind == 1 or set(words.split()) <= things[aspect]
