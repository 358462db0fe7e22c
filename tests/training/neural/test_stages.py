import json
import random

import numpy as np
import pytest
import torch

from aspectstream import Analyzer
from aspectstream.cli.main import main
from aspectstream.engines.neural.encoder import Encoder
from aspectstream.files.labelled import Label, LabelledSentence, aspects_of, read_labelled
from aspectstream.model_folder import bundled_domains
from aspectstream.training.neural import fitting
from aspectstream.training.neural.batches import tokenized
from aspectstream.training.neural.edits import joined
from aspectstream.training.neural.examples import from_labels
from aspectstream.training.neural.export import export
from aspectstream.training.neural.narrowing import narrow
from aspectstream.training.neural.network import Network
from aspectstream.training.neural.plan import NetworkPlan
from aspectstream.training.neural.ranges import fix_ranges
from aspectstream.training.neural.stages import _digest

ASPECTS = ["CABIN#COMFORT", "ENGINE#POWER"]
KEPT = {".safetensors", ".npz"}


@pytest.fixture(scope="module")
def examples(labels):
    reviews = read_labelled(labels)
    assert aspects_of(reviews) == ASPECTS
    return [from_labels(review.sentences[0], ASPECTS, 0) for review in reviews]


def plan(encoder, **sizes):
    return NetworkPlan(encoder=str(encoder), early_exits=(1,), dropout=0, rate=1e-3, batch_size=8, **sizes)


def new_network(encoder, aspects=ASPECTS):
    torch.manual_seed(0)
    return Network(plan(encoder), aspects, 1)


@pytest.fixture(scope="module")
def trained(encoder, examples, tmp_path_factory):
    """A narrowed network, and the folder of its graphs."""
    folder, network = tmp_path_factory.mktemp("graphs"), new_network(encoder)
    batches = [examples[start::30] for start in range(30)]
    fitting.fit(network, batches, plan(encoder, widths=(48, 64), heads=(1, 2)), folder / "weights")
    export(network, folder)
    return network, folder


def outputs(network, text):
    tokens = tokenized(network, [text])
    with torch.no_grad():
        return network.eval()(tokens.ids, tokens.mask, torch.tensor([0]))


def test_another_domain_goes_from_labels_to_opinions_and_a_rerun_only_loads(encoder, labels, rows, tmp_path, capsys):
    schedule = "rate = 2e-3\nbatch_size = 8\npasses = [10]\n"
    student = 'encoder = "teacher"\nwidths = [64, 64]\nheads = [1, 1]\nearly_exits = [1]'
    (tmp_path / "plan.toml").write_text(f'[teacher]\n{schedule}encoder = "{encoder}"\n[student]\n{schedule}{student}')
    (tmp_path / "more.jsonl").write_text("\n".join(json.dumps({"text": f"and {row['text']}"}) for row in rows))
    options = {"--plan": "plan.toml", "--unlabelled": "more.jsonl", "--checkpoints": "checkpoints"}
    command = ["train", str(labels), "--engine=neural", "--domain=cars"]
    command += [f"{flag}={tmp_path / name}" for flag, name in options.items()]
    assert main([*command, "--output", str(tmp_path / "first")]) == 0
    log = capsys.readouterr().err
    assert f"the teacher has labelled {len(rows)} of {len(rows)} sentences" in log
    assert f"the checkpoints in {tmp_path / 'checkpoints'} " in log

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


def test_no_checkpoint_is_resumed_once_targets_or_the_order_have_changed():
    def name(targets, time=0.5):
        sentence = LabelledSentence("my seat is fine", [Label(ASPECTS[0], "positive", targets)])
        return _digest(plan("some/encoder"), ASPECTS, [(time, from_labels(sentence, ASPECTS, 0))])

    assert len({name(None), name(()), name(((0, 7),)), name(((3, 7),)), name(None, time=0.6)}) == 5


def test_a_network_learns_from_text_as_the_engine_is_given_it():
    sentence = LabelledSentence("<b>My</b> seat isn’t soft", [Label(ASPECTS[0], "negative", ((10, 14),))])
    example = from_labels(sentence, ASPECTS, 0)
    assert example.text == "My seat isn't soft"
    assert np.flatnonzero(example.spans[0, 0, 1]).tolist() == [3, 4, 5, 6]


def test_an_interrupted_fit_ends_with_the_weights_of_an_unbroken_one(encoder, examples, tmp_path, monkeypatch):
    batches = [examples[start::12] for start in range(12)]
    unbroken, sizes = new_network(encoder), plan(encoder, widths=(32, 32), heads=(1, 1))
    monkeypatch.setattr(fitting, "_BATCHES_TO_CUT_BY", 2)
    fitting.fit(unbroken, batches, sizes, tmp_path / "unbroken")

    monkeypatch.setattr(fitting, "_CHECKPOINT_SECONDS", -1)
    with pytest.raises(TypeError):
        fitting.fit(new_network(encoder), [*batches[:5], *[None] * 7], sizes, tmp_path / "broken")
    resumed = new_network(encoder)
    fitting.fit(resumed, [*[None] * 5, *batches[5:]], sizes, tmp_path / "broken")
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict())


def test_the_exported_graphs_answer_as_the_network_does(trained):
    network, folder = trained
    exported = Encoder(folder)
    ids = [exported.tokenizer.encode("the turbo was poor").ids]
    for answer, (scores, marks) in zip(exported.answers(ids), outputs(network, "the turbo was poor"), strict=True):
        np.testing.assert_allclose(answer.scores, scores, atol=0.05)
        np.testing.assert_allclose(answer.marks, marks, atol=0.05)
        assert answer.doubt == pytest.approx(float((-scores[0, network.layout.pairs].abs()).sigmoid().sum()), abs=0.02)
    assert exported.sure_answers(ids, most_doubt=[99])[0][0] == exported.answers(ids)[0].scores[0].tolist()


def test_with_fixed_ranges_a_sentence_has_one_answer_in_any_company(trained, examples, tmp_path):
    network, _ = trained
    export(network, tmp_path)
    fix_ranges(tmp_path, [example.text for example in examples])
    exported = Encoder(tmp_path)
    texts = ["the turbo was poor", "my seat is great", "we drove home today"]
    ids = [exported.tokenizer.encode(text).ids for text in texts]
    for text, own, (scores, marks) in zip(texts, ids, exported.sure_answers(ids, ()), strict=True):
        [(scores_alone, marks_alone)] = exported.sure_answers([own], ())
        assert scores == scores_alone
        np.testing.assert_array_equal(marks, marks_alone)
        np.testing.assert_allclose(scores, outputs(network, text)[-1][0][0], atol=0.1)


def test_training_goes_on_from_exported_graphs(trained):
    network, folder = trained
    expected = outputs(network, "my seat was great")
    torch.testing.assert_close(outputs(new_network(folder), "my seat was great"), expected, atol=0.05, rtol=0)


@pytest.mark.parametrize("domain", bundled_domains("neural"))
def test_training_goes_on_from_each_bundled_model(domain):
    (scores, _) = outputs(Network(plan(domain), ASPECTS, 1), "my seat was great")[-1]
    assert scores.isfinite().all()


def test_a_known_aspect_keeps_its_scores_among_new_ones(trained):
    network, folder = trained
    other = new_network(folder, ["BODY#PAINT", "BOOT#SIZE", "ENGINE#POWER"])
    (expected, _), (scores, _) = (outputs(each, "the motor is poor")[-1] for each in (network, other))
    torch.testing.assert_close(scores[0, -3:], expected[0, -3:], atol=0.05, rtol=0)


def test_narrowing_loses_nothing_where_neurons_and_heads_are_copies(encoder, examples):
    network = new_network(encoder)
    for layer in network.encoder.encoder.layer:
        layer.intermediate.dense.weight.data[8:] = layer.intermediate.dense.weight.data[8].clone()
        layer.output.dense.weight.data *= 5
        for projection in (layer.attention.self.query, layer.attention.self.key, layer.attention.self.value):
            projection.weight.data[32:] = projection.weight.data[:32]
    before = outputs(network, "the seat is fine")
    narrow(network, plan(encoder, widths=(16, 16), heads=(1, 1)), [examples])
    assert network.encoder.encoder.layer[0].intermediate.dense.weight.shape == (16, 64)
    assert network.encoder.encoder.layer[1].attention.self.key.weight.shape == (32, 64)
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
