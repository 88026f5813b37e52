import voice_host  # noqa: F401  It must load before numpy does, to limit its threads.

# isort: split
import ctypes
import gc
import os
import platform
import re
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from tests.support.room import VirtualRoom
from voice_host import log
from voice_host.app.classifier import classifier
from voice_host.platforms import malloc_tuning

QUICK = re.compile(
    r"tests/(dialogue|understanding|language|locales|quiz|games/\w+)/(?!test_spoken|test_importers)"
)
LONGEST = re.compile(r"test_spoken\.py|speech/test_speakers|test_offline|test_sound_card|test_content\.py")
LINES_QUOTED, LONGEST_QUOTE = 25, 160

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the saves or settings of whoever runs it."""
    monkeypatch.setenv("VOICE_HOST_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def whisper():
    from tests.support import engines  # It loads the audio libraries, which quick tests do without.

    return engines.whisper()


@pytest.fixture(scope="session")
def learned():
    return classifier(fetch=True)


@pytest.fixture
def room():
    with VirtualRoom() as virtual:
        yield virtual


def pytest_configure(config):
    keep_freed_memory()
    if not hasattr(config, "workerinput"):  # The workers inherit it. See support/engines.py.
        pool = tempfile.TemporaryDirectory(prefix="clauses-")
        os.environ["TEST_CLAUSES"] = pool.name
        config.add_cleanup(pool.cleanup)


def keep_freed_memory():
    """The host gives freed memory back, to stay small. Keeping it makes the engines a quarter quicker."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(malloc_tuning._MMAP_THRESHOLD, 32 * malloc_tuning.MEGABYTE)
        mallopt(malloc_tuning._TRIM_THRESHOLD, 512 * malloc_tuning.MEGABYTE)
    malloc_tuning.share_one_heap = lambda: None


def pytest_xdist_auto_num_workers(config):
    """One more than the cores, since at most times one is waiting for a browser or a sound card."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores if config.getoption("--quick") else cores + 1


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only tests that need no sound, browser or long run"
    )


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--quick") and collection_path.is_file():
        return not QUICK.search(collection_path.as_posix()) or None
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    # The longest go first, so that none is left to run alone at the end.
    items.sort(key=lambda item: not LONGEST.search(item.nodeid))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A failure says where its events and its log are kept, and quotes their ends for CI."""
    report = yield
    if report.failed and (folder := getattr(item, "funcargs", {}).get("tmp_path")):
        for path in sorted([*folder.rglob("run-*"), *folder.rglob(log.NAME)]):
            if path.is_file() and (lines := path.read_text(errors="replace").splitlines()):
                end = "\n".join(line[:LONGEST_QUOTE] for line in lines[-LINES_QUOTED:])
                report.sections.append((f"Kept in {path}", end))
    return report


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not keep looking through it."""
    gc.freeze()
    gc.set_threshold(20_000)
