"""Downloads, against a server on this machine."""

import hashlib
import io
import threading
import time
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from types import SimpleNamespace

import pytest

from voice_host.errors import UserError
from voice_host.models import installing

WEIGHTS = Random(1).randbytes(600_000)
CUT = 2**16


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.path = self.path
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, int):
            self.send_response(fault)
            if fault == 429:
                self.send_header("Retry-After", 40)
            self.end_headers()
            return
        start = 0 if fault == "no ranges" else start
        body = self.server.archive[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write({"cut": body[:CUT], "damaged": body[::-1]}.get(fault, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path / "models"))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("vosk-model-small-en-us-0.15/am/final.mdl", WEIGHTS)
    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.archive, served.faults, served.starts = archive.getvalue(), [], []
        served.waits = []
        monkeypatch.setattr(
            "urllib3.util.retry.time", SimpleNamespace(sleep=served.waits.append, time=time.time)
        )
        vosk = installing.manifest()["vosk-model-small-en-us"]
        file = replace(
            vosk.files[0], size=len(served.archive), sha256=hashlib.sha256(served.archive).hexdigest()
        )
        served.model = replace(vosk, source=f"http://127.0.0.1:{served.server_port}", files=(file,))
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        yield served
        served.shutdown()


def weights(server):
    return installing.ensure(server.model) / "am" / "final.mdl"


def test_the_vosk_model_is_fetched_and_unpacked_once(server):
    assert weights(server).read_bytes() == weights(server).read_bytes() == WEIGHTS
    assert server.starts == [0]


@pytest.mark.parametrize(
    ("faults", "starts"),
    [
        (["cut"], [0, CUT]),
        (["damaged"], [0, 0]),
        ([503], [0, 0]),
        (["cut", "no ranges"], [0, CUT]),
        (["cut", 416], [0, CUT, 0]),
    ],
)
def test_a_cut_off_or_damaged_download_is_fetched_again(server, faults, starts):
    server.faults = faults
    assert weights(server).read_bytes() == WEIGHTS
    assert server.starts == starts


@pytest.mark.parametrize(
    ("faults", "waits"), [([503] * 4, [2, 4, 8]), (["damaged"] * 4, [2, 4, 8]), ([429, 429], [40, 40])]
)
def test_the_waits_grow_or_are_as_long_as_the_server_asks(server, faults, waits):
    server.faults = faults
    assert weights(server).read_bytes() == WEIGHTS
    assert server.waits == waits


def test_a_poor_line_may_drop_again_and_again_and_the_next_run_carries_on(server):
    server.faults = ["cut"] * 8 + [404]
    with pytest.raises(UserError, match="404"):
        weights(server)
    assert weights(server).read_bytes() == WEIGHTS
    assert server.starts == [CUT * count for count in (*range(9), 8)]


def test_with_no_network_it_gives_up_within_seconds(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(UserError, match="cannot be reached"):
        weights(server)
    assert server.waits == [2]


def test_a_mirror_stands_in_for_the_hub(server, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", server.model.source)
    server.model = replace(server.model, source=f"{installing.HUB}/maker/model")
    assert weights(server).read_bytes() == WEIGHTS
    assert server.path == "/maker/model/resolve/0.15/vosk-model-small-en-us-0.15.zip"


@pytest.mark.parametrize("damage", [WEIGHTS[:-1], WEIGHTS[::-1]], ids=["cut", "same size"])
def test_a_model_damaged_on_disk_is_fetched_again(server, damage):
    weights(server).write_bytes(damage)
    assert weights(server).read_bytes() == WEIGHTS


@pytest.mark.parametrize("faults", [[404], [503] * 9, ["damaged"] * 9])
def test_a_model_that_cannot_be_had_gets_one_sentence(server, faults):
    server.faults = faults
    with pytest.raises(UserError, match=r"Vosk English .* run voice-host setup"):
        weights(server)
    assert not installing.is_ready(server.model)


def test_the_manifest_pins_every_file():
    for model in installing.manifest().values():
        assert model.source.startswith("https://") and model.revision and model.licence
        assert all(file.size > 0 and len(file.sha256) == 64 for file in model.files)
