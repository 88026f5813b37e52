"""Fetch one file, carrying on from where a cut-off download stopped.

huggingface_hub cannot do this job: it throws a partial file away when it stops, and Vosk is not on the hub.
"""

import re
import ssl
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from voice_host.storage.folders import checksum

BUSY = (408, 429, 500, 502, 503, 504)
WAITS = (0, 2, 4, 8, 16)
"""Seconds before each further try, unless the source says how long to wait."""
TRIES_WITH_NO_NETWORK = 3
LONGEST_WAIT = 600
"""The hub counts requests over five minutes."""
Progress = Callable[[int], None]


class _TryAgain(Exception):
    """Its text is what to tell the user if no later try succeeds."""

    def __init__(self, reason: str, *, wait: float | None = None, tries: int = len(WAITS) + 1) -> None:
        super().__init__(reason)
        self.wait, self.tries = wait, tries


def download(url: str, target: Path, size: int, sha256: str, progress: Progress) -> None:
    """Leaves `target` with the right checksum, or raises OSError. `progress` is told the bytes so far."""
    target.touch()
    failures, furthest = 0, target.stat().st_size
    while True:
        try:
            if target.stat().st_size < size:
                _extend(url, target, size, progress)
            _check(target, size, sha256)
        except _TryAgain as trouble:
            if target.stat().st_size > furthest:  # A poor line may drop any number of times.
                failures, furthest = 0, target.stat().st_size
            failures += 1
            if failures >= trouble.tries:
                raise OSError(str(trouble)) from trouble
            time.sleep(WAITS[failures - 1] if trouble.wait is None else trouble.wait)
        else:
            progress(size)
            return


def _check(target: Path, size: int, sha256: str) -> None:
    if target.stat().st_size < size:
        raise _TryAgain("the download keeps being cut off")
    if checksum(target) != sha256:
        target.write_bytes(b"")
        raise _TryAgain("the download keeps arriving damaged")


def _extend(url: str, target: Path, size: int, progress: Progress) -> None:
    """Only ever appends, so no reply can cost what is there already."""
    have = target.stat().st_size
    reply = _get(url, have)
    if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
        reply.close()
        reply = _get(url, 0)
    with reply, target.open("ab") as file, suppress(requests.RequestException):  # _check finds it short.
        _check_status(reply)
        # A server that knows no ranges sends the whole file.
        position = have if reply.status_code == HTTPStatus.PARTIAL_CONTENT else 0
        if not _is_the_file(reply, size - position):
            raise OSError("something else came in its place, perhaps the network's sign-in page")
        for block in reply.iter_content(1 << 16):
            file.write(block[max(0, have - position) :])
            position += len(block)
            progress(max(have, position))
            if position > size:
                break


def _get(url: str, start: int) -> requests.Response:
    headers = {"Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    session = requests.Session()
    session.mount("https://", _UsersCertificates())
    try:
        return session.get(url, headers=headers, stream=True, timeout=(5, 120))
    except requests.exceptions.SSLError as error:
        if "CERTIFICATE_VERIFY_FAILED" not in str(error):
            raise _TryAgain("the secure connection keeps failing") from error
        raise OSError(
            "its certificate is not trusted: the network may want a sign-in, the clock may be wrong, "
            "or SSL_CERT_FILE must name your own certificates"
        ) from error
    except requests.RequestException as error:
        raise _TryAgain("its source cannot be reached", tries=TRIES_WITH_NO_NETWORK) from error


def _check_status(reply: requests.Response) -> None:
    if reply.ok:
        return
    reason = f"its source says {reply.status_code} {reply.reason}"
    if reply.status_code not in BUSY:
        raise OSError(reason)
    wait = _wait_asked_for(reply)
    if wait and wait > LONGEST_WAIT:
        raise OSError(f"its source is busy for the next {wait / 60:.0f} minutes")
    if wait:
        print(f"The model's source is busy, and asks for a wait of {wait:.0f} s.", file=sys.stderr)
    raise _TryAgain(reason, wait=wait)


def _wait_asked_for(reply: requests.Response) -> float | None:
    # The hub sends `RateLimit: "resolvers";r=0;t=55`: no requests remain for 55 seconds.
    if used_up := re.search(r"\br=0\s*;\s*t=(\d+)", reply.headers.get("RateLimit", "")):
        return int(used_up[1])
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", ""))
    except InvalidHeader:
        return None


def _is_the_file(reply: requests.Response, length: int) -> bool:
    """A captive portal answers any request with a page of its own, and calls that a success."""
    if "Content-Length" in reply.headers and "Content-Encoding" not in reply.headers:
        return reply.headers["Content-Length"] == str(length)
    return "html" not in reply.headers.get("Content-Type", "")


class _UsersCertificates(HTTPAdapter):
    """Trusts the system's certificates, SSL_CERT_FILE and SSL_CERT_DIR, which requests would ignore.

    requests adds REQUESTS_CA_BUNDLE or CURL_CA_BUNDLE to them, or else its own bundle.
    """

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        context = ssl.create_default_context()
        return host, pool | {"ssl_context": context}
