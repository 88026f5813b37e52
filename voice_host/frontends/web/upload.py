"""Adding a pack from the table page. It is sent to be shown and again to be added, so nothing waits here."""

import asyncio
from pathlib import Path, PurePosixPath
from typing import Any

from aiohttp import web
from msgspec.structs import replace

from voice_host.errors import UserError
from voice_host.ports.frontend import PackAdded, Post
from voice_host.quiz.importers.entry import clean
from voice_host.quiz.importers.reading import MOST_BYTES, read_bytes
from voice_host.quiz.importers.records import WAYS, Told
from voice_host.storage.shelf import Shelf, sayable

PATH = "/packs"
MOST_SHOWN, SLOW_SECONDS = 200, 120


class Upload:
    def __init__(self, home: Path, post: Post) -> None:
        self._shelf, self._post = Shelf(home), post
        self._busy = asyncio.Lock()

    async def handle(self, request: web.Request) -> web.Response:
        # One at a time: a box has little memory, and a game to run.
        if self._busy.locked():
            raise web.HTTPTooManyRequests(text="Another file is being read; try again in a moment.")
        async with self._busy:
            try:
                data = await asyncio.wait_for(_body(request), SLOW_SECONDS)
                return web.json_response(await asyncio.to_thread(self._take, data, dict(request.query)))
            except TimeoutError as error:
                raise web.HTTPRequestTimeout(text="The file took too long to arrive; try again.") from error
            except UserError as error:
                raise web.HTTPUnprocessableEntity(text=str(error)) from error

    def _take(self, data: bytes, query: dict[str, str]) -> dict[str, Any]:
        file = clean(query.get("file", ""))[-100:] or "Your text"
        told = Told(*(query.get(name, "") for name in ("question", "answer", "options", "wrong", "keys")))
        if told.keys not in ("", *WAYS):
            raise UserError(f"Keys are one of {', '.join(WAYS)}.")
        reading = read_bytes(data, file, told)
        name = sayable(query.get("name") or PurePosixPath(query.get("file", "")).stem)
        # Pictures lie beside a pack's file, and only the file is sent.
        cards = [replace(card, image="") for card in reading.cards]
        notes = reading.notes + ["Its pictures are left out."] * (cards != reading.cards)
        if "add" in query:
            if not cards:
                raise UserError(f"{file} has no question that can be used.")
            added = self._shelf.add(name, cards, [])
            self._post(PackAdded(name))
            return {"added": str(added)}
        return {
            "name": name,
            "count": len(cards),
            "cards": [
                {"question": card.text, "answer": card.answer, "aliases": card.aliases, "wrong": card.wrong}
                for card in cards[:MOST_SHOWN]
            ],
            "left_out": len(reading.problems),
            "problems": notes + reading.problems[:MOST_SHOWN],
        }


async def _body(request: web.Request) -> bytes:
    size, data = request.content_length or 0, bytearray()
    while size <= MOST_BYTES and (chunk := await request.content.readany()):
        data += chunk
        size = max(size, len(data))
    if size > MOST_BYTES:
        text = f"That file is larger than the limit of {MOST_BYTES // 2**20} MB; split it up."
        raise web.HTTPRequestEntityTooLarge(MOST_BYTES, size, text=text, headers={"Connection": "close"})
    return bytes(data)
