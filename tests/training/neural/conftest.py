import json
from itertools import product

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

THINGS = {"ENGINE#POWER": ["motor", "turbo", "gearbox"], "CABIN#COMFORT": ["seat", "armrest", "heater"]}
WORDS = {"positive": ["great", "fine", "superb"], "negative": ["awful", "poor", "broken"]}
FRAMES = ["the {} is {}", "my {} was {}", "that {} seems {} today", "a {} so {}"]
FILLERS = ["we drove home", "it rained today", "we left", "it was monday", "my son drove", "we drove today"]


@pytest.fixture(scope="package")
def rows():
    labelled = [
        {
            "text": frame.format(thing, word),
            "opinions": [{"aspect": aspect, "polarity": polarity, "target": thing, "evidence": word}],
        }
        for frame, aspect, polarity in product(FRAMES, THINGS, WORDS)
        for thing, word in product(THINGS[aspect], WORDS[polarity])
    ]
    return labelled + [{"text": f"{one} and {two}", "opinions": []} for one, two in product(FILLERS, FILLERS)]


@pytest.fixture(scope="package")
def labels(rows, tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "cars.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.fixture(scope="package")
def encoder(rows, tmp_path_factory):
    """A tiny BERT with random weights, so that the tests download nothing."""
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({w for row in rows for w in row["text"].split()})]
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 128}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return str(folder)
