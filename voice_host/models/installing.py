"""Speech models: the manifest, and keeping each model's folder whole.

A ready folder holds a receipt with the checksum of every file. Starting reads only the files that have
been written to since, so it is quick and touches no network. A failing disk can spoil a file with no write,
so `setup` and `doctor` read them all.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from filelock import FileLock

from voice_host.errors import UserError, cause
from voice_host.storage import folders
from voice_host.storage.folders import checksum

HUB = "https://huggingface.co"
RECEIPT = "receipt.json"


@dataclass(frozen=True)
class ModelFile:
    path: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    source: str
    revision: str
    licence: str
    files: tuple[ModelFile, ...]
    prepare: str = ""

    @property
    def folder(self) -> Path:
        return folders.models() / self.name

    def url(self, file: ModelFile) -> str:
        if not self.source.startswith(HUB):
            return f"{self.source}/{file.path}"
        hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
        return f"{hub}{self.source.removeprefix(HUB)}/resolve/{self.revision}/{file.path}"


def manifest() -> dict[str, Model]:
    path = folders.shipped("models") / "manifest.toml"
    try:
        return {
            name: Model(name=name, **entry | {"files": tuple(ModelFile(**file) for file in entry["files"])})
            for name, entry in tomllib.loads(path.read_text("utf-8")).items()
            if name != "version"
        }
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise UserError(f"The list of models, {path}, is broken ({cause(error)}); reinstall it.") from error


def is_ready(model: Model, *, reread: bool = False) -> bool:
    """It needs no download. `reread` checks even the files that seem untouched."""
    try:
        receipt = json.loads((model.folder / RECEIPT).read_bytes())
        if receipt["sources"] != [file.sha256 for file in model.files] or not receipt["files"]:
            return False
        now = {}
        for name, (size, touched, sha256) in receipt["files"].items():
            path = model.folder / name
            size_now, touched_now = _size_and_time(path)
            if size_now != size:
                return False
            if (reread or touched_now != touched) and checksum(path) != sha256:
                (model.folder / RECEIPT).unlink()  # So that the quick check knows too.
                return False
            now[name] = [size, touched_now, sha256]
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return False
    if now != receipt["files"]:  # Copied, or given a new owner. On a read-only disk it is read each time.
        with suppress(OSError):
            folders.write_whole(model.folder / RECEIPT, json.dumps(receipt | {"files": now}).encode())
    return True


def _size_and_time(path: Path) -> tuple[int, int]:
    """A copy or a restore can keep a file's time of modification, but not its ctime."""
    found = path.stat()
    return found.st_size, max(found.st_ctime_ns, found.st_mtime_ns)


def ensure(model: Model, *, reread: bool = False) -> Path:
    """The model's folder, fetched first if it is missing or damaged."""
    if is_ready(model, reread=reread):
        return model.folder
    try:
        folders.models().mkdir(parents=True, exist_ok=True)
        with FileLock(folders.models() / f".{model.name}.lock"):
            if not is_ready(model, reread=reread):  # Another process may have just fetched it.
                _install(model)
    except (OSError, zipfile.BadZipFile) as error:
        raise UserError(
            f"The {model.title} is missing or damaged in {folders.models()} and could not be fetched "
            f"({cause(error)}); check the network and the disk, then run voice-host setup."
        ) from error
    return model.folder


def _install(model: Model) -> None:
    downloads = model.folder.with_name(f".{model.name}.download")
    draft = model.folder.with_name(f".{model.name}.draft")
    downloads.mkdir(exist_ok=True)
    _fetch(model, downloads)
    shutil.rmtree(draft, ignore_errors=True)
    if model.prepare == "whisper":
        _convert_whisper(downloads, draft)
    elif model.prepare == "unzip":
        _unzip(downloads / PurePosixPath(model.files[0].path).name, draft)
    else:
        shutil.copytree(downloads, draft)
    _write_receipt(model, draft)
    shutil.rmtree(model.folder, ignore_errors=True)
    draft.rename(model.folder)
    shutil.rmtree(downloads)


def _write_receipt(model: Model, folder: Path) -> None:
    files = {
        path.relative_to(folder).as_posix(): (*_size_and_time(path), checksum(path))
        for path in folder.rglob("*")
        if path.is_file()
    }
    _sync(folder)  # The receipt must not reach the disk before what it vouches for.
    receipt = {"version": 1, "sources": [file.sha256 for file in model.files], "files": files}
    folders.write_whole(folder / RECEIPT, json.dumps(receipt).encode())


def _sync(folder: Path) -> None:
    """Only this folder: a sync of the whole disk would wait for all that an installer has just written."""
    for path in folder.iterdir():
        if path.is_dir():
            _sync(path)
        else:
            with path.open("rb+") as file:
                os.fsync(file.fileno())
    folders.sync_folder(folder)


def _fetch(model: Model, downloads: Path) -> None:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

    from voice_host.models.download import download

    columns = TextColumn("{task.description}"), BarColumn(), DownloadColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=Console(stderr=True))
    task = bar.add_task(f"Fetching the {model.title}", total=sum(file.size for file in model.files))
    done = 0

    def advance(count: int) -> None:
        bar.start()  # Only now, so that an unreachable source prints its one sentence and no empty bar.
        bar.update(task, completed=done + count)

    try:
        for file in model.files:
            download(
                model.url(file), downloads / PurePosixPath(file.path).name, file.size, file.sha256, advance
            )
            done += file.size
    finally:
        if bar.live.is_started:
            bar.stop()


def _convert_whisper(downloads: Path, draft: Path) -> None:
    # A process of its own gives back the memory that converting takes.
    command = [sys.executable, "-m", "voice_host.speech.whisper.convert", str(downloads), str(draft)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        last_words = result.stderr.strip().splitlines()[-1:] or ["it ran out of memory"]
        raise OSError(f"converting it failed: {last_words[0]}")


def _unzip(archive: Path, draft: Path) -> None:
    unpacked = archive.with_name("unpacked")
    shutil.rmtree(unpacked, ignore_errors=True)
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(unpacked)
    inside = list(unpacked.iterdir())
    (inside[0] if len(inside) == 1 and inside[0].is_dir() else unpacked).rename(draft)
