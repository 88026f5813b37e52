"""Damaged models. Every model of the manifest is a few bytes here, from a hub that is a dictionary."""

import hashlib
import io
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from voice_host.app import engines
from voice_host.app.classifier import ENCODER, classifier
from voice_host.audio import silero
from voice_host.errors import UserError
from voice_host.models import installing, speed
from voice_host.ports.settings import Settings
from voice_host.speech.whisper import calibration

FOR_PLAY = (
    *(f"whisper-{size}.en" for size in engines.SIZES),
    *(engines.PIPER, "piper-cori", ENCODER, engines.VOSK),
)


def flip_a_bit(path):
    """The size and the time of modification stay."""
    before, data = path.stat(), bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    while path.stat().st_ctime_ns == before.st_ctime_ns:  # The kernel's clock ticks every few ms.
        path.write_bytes(data)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


DAMAGE = {
    "cut": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "flipped": flip_a_bit,
    "empty": lambda path: path.write_bytes(b""),
    "missing": Path.unlink,
}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Everything is installed. Clearing the dictionary pulls the network's plug."""
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path / "models"))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("model/am/final.mdl", "weights")
    data, served, models = archive.getvalue(), {}, installing.manifest()
    for name, model in models.items():
        digest = hashlib.sha256(data).hexdigest()
        files = tuple(replace(file, size=len(data), sha256=digest) for file in model.files)
        models[name] = replace(model, files=files)
        served |= {model.url(file): data for file in files}

    def download(url, target, *_):
        if url not in served:
            raise OSError("its source cannot be reached")
        target.write_bytes(served[url])

    def convert(_downloads, draft):
        draft.mkdir()
        for name in ("encoder.onnx", "silence.npy"):
            (draft / name).write_text("converted")

    monkeypatch.setattr(installing, "manifest", lambda: models)
    monkeypatch.setattr(installing, "_convert_whisper", convert)
    monkeypatch.setattr("voice_host.models.download.download", download)
    engines.set_up(list(FOR_PLAY))
    return served


@pytest.fixture
def failing_disk(monkeypatch):
    """It spoils a file and leaves no trace of a write."""
    monkeypatch.setattr(installing, "_size_and_time", lambda path: (path.stat().st_size, 0))


def files_of(name):
    folder = installing.manifest()[name].folder
    return {path: path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def weights_of(name):
    return {path: data for path, data in files_of(name).items() if path.name != installing.RECEIPT}


@pytest.mark.parametrize("damage", DAMAGE)
def test_any_damaged_file_is_noticed_at_the_start_and_mended_by_setup(hub, damage):
    for name in FOR_PLAY:
        model, whole = installing.manifest()[name], weights_of(name)
        for path in whole:
            DAMAGE[damage](path)
            assert not installing.is_ready(model), path
            engines.set_up([])
            assert installing.is_ready(model) and weights_of(name) == whole


@pytest.mark.parametrize("receipt", [b"", b"[]", b"\xff", b'{"sources": 1}'])
def test_a_damaged_receipt_is_mended_too(hub, receipt):
    model = installing.manifest()[ENCODER]
    (model.folder / installing.RECEIPT).write_bytes(receipt)
    assert classifier() is None
    engines.set_up([])
    assert installing.is_ready(model)


@pytest.mark.parametrize("name", FOR_PLAY)
def test_setup_finds_damage_that_left_no_trace(failing_disk, hub, name):
    whole = weights_of(name)
    for names in ([], [name]):
        flip_a_bit(next(iter(whole)))
        assert installing.is_ready(installing.manifest()[name])
        engines.set_up(names)
        assert weights_of(name) == whole


def test_setup_brings_back_the_size_that_this_machine_listens_with(hub, monkeypatch):
    monkeypatch.setattr(speed, "remembered", lambda: "tiny")
    tiny = engines.whisper_model("tiny")
    tiny.folder.rename(tiny.folder.with_name("gone"))
    engines.set_up([])
    assert installing.is_ready(tiny)


def test_a_start_reads_no_model_again_unless_it_was_touched(hub, monkeypatch):
    model, read, checksum = installing.manifest()[ENCODER], [], installing.checksum
    monkeypatch.setattr(installing, "checksum", lambda path: read.append(path.name) or checksum(path))
    path = model.folder / "tokenizer.json"
    flip_a_bit(path)
    flip_a_bit(path)
    assert installing.is_ready(model) and installing.is_ready(model)
    assert read == ["tokenizer.json"]


@pytest.mark.parametrize("damage", DAMAGE)
def test_offline_play_goes_on_without_the_encoder_and_names_a_damaged_whisper_or_piper(hub, damage):
    hub.clear()
    for name in FOR_PLAY:
        DAMAGE[damage](next(iter(weights_of(name))))
    assert classifier() is None
    with pytest.raises(UserError, match=r"Whisper base.* damaged .* run voice-host setup"):
        engines.recogniser(None, Settings(model="base"))
    with pytest.raises(UserError, match=r"Vosk .* damaged .* run voice-host setup"):
        engines.recogniser("vosk", Settings())
    with pytest.raises(UserError, match=r"Piper .* damaged .* run voice-host setup"):
        engines.voice("piper")


def test_an_encoder_spoilt_without_a_trace_gets_a_sentence_and_then_is_left_out(failing_disk, hub):
    flip_a_bit(next(iter(weights_of(ENCODER))))
    with pytest.raises(UserError, match="encoder is damaged; run voice-host setup"):
        classifier()(("roll",))
    assert classifier() is None


def test_a_whisper_or_piper_that_will_not_load_gets_a_sentence(hub):
    with pytest.raises(UserError, match=r"Whisper could not be loaded .* run voice-host setup"):
        engines.recogniser("whisper", Settings(model="base"))
    with pytest.raises(UserError, match=r"Piper could not be loaded .* run voice-host setup"):
        engines.voice("piper")


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_model_of_the_package_itself_gets_a_sentence(damage, tmp_path, monkeypatch):
    for module, constant, data, load in (
        (silero, "FILE", silero.model(), silero.model),
        (calibration, "PATH", calibration.PATH.read_bytes(), calibration.shipped.__wrapped__),
    ):
        (tmp_path / constant).write_bytes(data)
        monkeypatch.setattr(module, constant, tmp_path / constant)
        DAMAGE[damage](tmp_path / constant)
        with pytest.raises(UserError, match="damaged; reinstall Voice Host"):
            load()
