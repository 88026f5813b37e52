"""Fetch one file, carrying on from where a cut-off download stopped. urllib3 times the tries."""

import ssl
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from voice_host.storage.folders import checksum

BUSY = (408, 429, 500, 502, 503, 504)
# Waits of 0, 2, 4, 8 and 16 seconds, or what Retry-After says. With no network, only the first two.
RETRY = Retry(5, connect=2, backoff_factor=1, status_forcelist=BUSY, raise_on_status=False)


def download(url: str, target: Path, size: int, sha256: str, progress: Callable[[int], None]) -> None:
    """Leaves `target` with the right checksum, or raises OSError. `progress` is told the bytes so far."""
    target.touch()
    retry, furthest = RETRY, (before := target.stat().st_size)
    while True:
        try:
            if target.stat().st_size < size:
                _extend(url, target, size, progress)
        except requests.RequestException as error:
            if isinstance(error, requests.ConnectionError) and furthest == before == target.stat().st_size:
                raise OSError("its source cannot be reached") from error
        if (have := target.stat().st_size) >= size:
            if checksum(target) == sha256:
                return progress(size)
            target.write_bytes(b"")
        if have > furthest:  # A poor line may drop any number of times, as long as it gets further.
            retry, furthest = RETRY, have
        if not retry.total:
            raise OSError("the download keeps arriving cut off or damaged")
        retry = retry.increment()
        retry.sleep()


def _extend(url: str, target: Path, size: int, progress: Callable[[int], None]) -> None:
    have = target.stat().st_size
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    trusted = ssl.get_default_verify_paths().cafile or True  # The system's certificates.
    with requests.Session() as session:
        session.adapters.update(dict.fromkeys(session.adapters, HTTPAdapter(max_retries=RETRY)))
        with session.get(url, headers=headers, stream=True, timeout=(5, 120), verify=trusted) as reply:
            if not reply.ok and reply.status_code != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                raise OSError(f"its source says {reply.status_code} {reply.reason}")
            with target.open("ab" if reply.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as file:
                for block in reply.iter_content(1 << 16) if reply.ok else ():
                    file.write(block)
                    progress(file.tell())
                    if file.tell() > size:
                        break
