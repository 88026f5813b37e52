"""Converting Whisper from its published files."""

import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from voice_host.app import engines
from voice_host.models import installing
from voice_host.speech.whisper import convert
from voice_host.speech.whisper.network import Network
from voice_host.speech.whisper.sound import Sound, Vocabulary

WIDTH, VOCABULARY = 64, 51864


def shapes():
    yield from {"encoder.conv1": (WIDTH, 80, 3), "encoder.conv2": (WIDTH, WIDTH, 3)}.items()
    yield "decoder.embed_tokens", (VOCABULARY, WIDTH)
    for side, places in (("encoder", 1500), ("decoder", 448)):
        yield from {f"{side}.embed_positions": (places, WIDTH), f"{side}.layer_norm": (WIDTH,)}.items()
        layer = {"fc1": (4 * WIDTH, WIDTH), "fc2": (WIDTH, 4 * WIDTH), "final_layer_norm": (WIDTH,)}
        for attention in ("self_attn", "encoder_attn"):
            layer |= {f"{attention}.{part}_proj": (WIDTH, WIDTH) for part in ("q", "k", "v", "out")}
            layer[f"{attention}_layer_norm"] = (WIDTH,)
        yield from ((f"{side}.layers.0.{name}", shape) for name, shape in layer.items())


@pytest.fixture
def published(tmp_path):
    """A Whisper of one narrow layer, with random weights and the real tokenizer."""
    folder, rng, tensors = tmp_path / "published", np.random.default_rng(1), {}
    folder.mkdir()
    for name, shape in shapes():
        for kind, size in (("weight", shape), ("bias", shape[:1])):
            tensors[f"model.{name}.{kind}"] = rng.normal(len(shape) == 1, 0.1, size).astype(np.float32)
    save_file(tensors, folder / "model.safetensors")
    sizes = {f"{side}_{what}": 1 for side in ("encoder", "decoder") for what in ("layers", "attention_heads")}
    (folder / "config.json").write_text(json.dumps(sizes | {"vocab_size": VOCABULARY}))
    (folder / "generation_config.json").write_text(json.dumps({"suppress_tokens": [1]}))
    shutil.copy(installing.ensure(engines.whisper_model("base")) / "tokenizer.json", folder)
    return folder


def fits(folder):
    samples = np.random.default_rng(1).normal(0, 0.1, 16_000).astype(np.float32)
    return Sound(Network(folder), Vocabulary(folder), samples, ["Jaws"]).fit(["Tom Hanks"])[0].whole


def test_a_whisper_of_any_size_is_converted_into_one_that_scores_speech(published, tmp_path):
    convert.convert(published, tmp_path / "converted")
    log_chances = fits(tmp_path / "converted")
    assert np.isfinite(log_chances).all() and log_chances[0] < 0
