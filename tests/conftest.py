import os
import re

import pytest
from hypothesis import HealthCheck, settings

from tests.support.room import VirtualRoom
from voice_host.app import engines
from voice_host.app.classifier import classifier
from voice_host.ports.settings import Settings

WORKERS = 5
REAL_TIME = re.compile(r"test_(spoken|room|faults|offline|dead_air|devices|say)\.py")
QUICK = re.compile(r"tests/(dialogue|language|locales|quiz|games/\w+)/(?!test_spoken|test_importers)")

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
    return engines.recogniser("whisper", Settings(model="base"))


@pytest.fixture(scope="session")
def learned():
    return classifier(fetch=True)


@pytest.fixture
def room():
    with VirtualRoom(echo_ms=30) as virtual:
        yield virtual


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="only tests that need no sound, browser or long run"
    )


def pytest_xdist_auto_num_workers(config):
    """Quick tests never wait, so more workers than cores would only load the models more often."""
    return min(WORKERS, os.cpu_count()) if config.getoption("--quick") else WORKERS


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--quick") and collection_path.is_file():
        return not QUICK.search(collection_path.as_posix()) or None
    return None


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    # Tests in real time mostly wait, so three workers begin with them while the others compute.
    waiting = sorted(
        (item for item in items if REAL_TIME.search(item.nodeid)),
        key=lambda item: "spoken" not in item.nodeid,
    )
    others, share = [item for item in items if item not in waiting], len(items) // WORKERS
    for lane in range(3):
        others[lane * share : lane * share] = waiting[lane::3]
    items[:] = others
