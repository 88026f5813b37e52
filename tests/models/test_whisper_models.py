"""Converting Whisper, from the published files and from what version 0.1 left on disk."""

import json
import shutil
import socket

import numpy as np
import pytest
from safetensors.numpy import save_file

from tests.support import ctranslate2_model
from voice_host.app import engines
from voice_host.models import installing, speed
from voice_host.ports.settings import Settings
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
    generation = {
        "suppress_tokens": [1],
        "begin_suppress_tokens": [],
        "alignment_heads": [],
        "lang_to_id": {},
    }
    (folder / "generation_config.json").write_text(json.dumps(generation))
    shutil.copy(installing.ensure(engines.whisper_model("base")) / "tokenizer.json", folder)
    return folder


def fits(folder):
    samples = np.random.default_rng(1).normal(0, 0.1, 16_000).astype(np.float32)
    return Sound(Network(folder), Vocabulary(folder), samples, ["Jaws"]).fit(["Tom Hanks"])[0].whole


def test_the_model_of_the_first_release_is_converted_with_no_download(published, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(speed, "has_room_for_small", lambda: True)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("It went to the network."))
    assert engines.whisper_model("base").name == "whisper-base.en"
    old = installing.manifest()["whisper-base"]
    ctranslate2_model.convert(published, old.folder)
    installing._write_receipt(old, old.folder)

    assert engines.recogniser("whisper", Settings()).name == "whisper-base"
    assert installing.is_ready(old) and (old.folder / "model.bin").exists()
    convert.convert(published, tmp_path / "fresh")
    assert fits(old.folder) == pytest.approx(fits(tmp_path / "fresh"), abs=0.1)
