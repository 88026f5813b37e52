"""Serves the table page from a thread of its own, so that no browser can hold up the voice.

The secret travels in each request and never in a cookie, so another site's page cannot borrow it.
"""

import asyncio
import errno
import io
import json
import socket
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import segno
from aiohttp import web

from voice_host.errors import UserError, cause
from voice_host.frontends.web import upload
from voice_host.frontends.web.access import Access, home_address
from voice_host.frontends.web.sketch import Stroke
from voice_host.frontends.web.view_model import Follower, ViewModel
from voice_host.frontends.web.watchers import Watchers
from voice_host.games.catalogue import GAMES
from voice_host.language.content import Content
from voice_host.log import logged
from voice_host.ports.effects import Event, Response
from voice_host.ports.frontend import OwnTap, Post, Tap
from voice_host.ports.lines import Line, line
from voice_host.storage import pack_images

HANG_UP_SECONDS = 0.05
USUAL_PORT, MOST_BYTES = 8737, 4096
HEARTBEAT_SECONDS, SLOW_SECONDS = 2, 10
Word = TypeVar("Word")
STATIC = Path(__file__).parent / "static"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
Body = TypeVar("Body")


class _Reply(msgspec.Struct):
    prompt: int
    text: Annotated[str, msgspec.Meta(max_length=300)] = ""
    choice: int | str | None = None
    page: Annotated[str, msgspec.Meta(max_length=60)] = ""
    who: Annotated[str, msgspec.Meta(max_length=300)] = ""
    seat: int | None = None
    member: int | None = None


class _OwnReply(msgspec.Struct):
    about: Annotated[str, msgspec.Meta(max_length=300)]
    seat: int | None = None
    choice: int | None = None
    text: Annotated[str, msgspec.Meta(max_length=300)] = ""


class _Guess(msgspec.Struct):
    code: str


class Page:
    def __init__(
        self,
        content: Content,
        home: Path,
        access: Access,
        port: int | None,
        *,
        box: bool = False,
        typed: bool = False,
    ) -> None:
        self._box, self._typed = box, typed
        self._home, self._access, self._view_model = home, access, ViewModel()
        self._public = {"/": STATIC / "index.html"} | {f"/{path.name}": path for path in STATIC.iterdir()}
        for name, game in GAMES.items():
            drawing = Path(str(files(game.package))).glob("drawing.*")
            self._public |= {f"/{name}{path.suffix}": path for path in drawing}
        self._layouts = {
            name: {"layout": game.layout(content), "styled": f"/{name}.css" in self._public}
            for name, game in GAMES.items()
        }
        self._socket = _listen(port)
        self._port = self._socket.getsockname()[1]
        # Windows' default loop stops listening for good if a phone hangs up while it is being accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._watchers = Watchers()
        self._post: Post
        self._runner: web.AppRunner

    @property
    def url(self) -> str:
        return f"http://{home_address() or '127.0.0.1'}:{self._port}/?key={self._access.key}"

    def joining(self) -> Line:
        digits, port = self._access.code, " ".join(str(self._port))
        code = f"{' '.join(digits[:3])}, {' '.join(digits[3:])}"
        if address := home_address():
            return line("session.join", address=f"{address.replace('.', ' dot ')}, colon {port},", code=code)
        # A box may start before its network does. That line is short, so that the greeting is not delayed.
        return line("page.no_network_yet" if self._box else "page.only_here", port=port, code=code)

    def open(self, post: Post) -> None:
        self._post = post
        app = web.Application(middlewares=[self._guard], client_max_size=MOST_BYTES)
        app.on_response_prepare.append(_add_headers)
        app.add_routes([web.get(path, self._static) for path in self._public])
        reads = {"state": self._state, "events": self._events, "image": self._image, "qr.svg": self._qr}
        reads["menu"] = self._menu
        app.add_routes([web.get(f"/{name}", handler) for name, handler in reads.items()])
        writes = {"join": self._join, "reply": self._reply, "sketch": self._sketch, "here": self._here}
        writes["own"] = self._own
        app.add_routes([web.post(f"/{name}", handler) for name, handler in writes.items()])
        app.add_routes(upload.Upload(self._home, post).routes())
        self._runner = web.AppRunner(
            app,
            access_log=None,
            keepalive_timeout=SLOW_SECONDS,
            auto_decompress=False,
            shutdown_timeout=HANG_UP_SECONDS,
        )
        threading.Thread(target=self._serve, name="page", daemon=True).start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        if sys.stderr.isatty():
            if not self._typed:  # A screen reader may be following, and would read out each block.
                segno.make(self.url).terminal(sys.stderr, compact=True)
            print(f"The table page: {self.url}", file=sys.stderr)

    def begin(self, response: Response) -> None:
        self._loop.call_soon_threadsafe(self._change, lambda: self._begin(response))

    def _begin(self, response: Response) -> bool:
        if response.scene and response.scene.state["game"]:
            self._access.hold(response.secret.page if response.secret else "")
        return self._view_model.begin(response)

    def log(self, event: Event) -> None:
        self._loop.call_soon_threadsafe(self._change, lambda: self._view_model.log(event))

    def close(self) -> None:
        """Gives the pages a moment to hear of the goodbye. The thread ends with the process."""
        if self._loop.is_running():
            with suppress(TimeoutError):
                asyncio.run_coroutine_threadsafe(asyncio.sleep(0.05), self._loop).result(HEARTBEAT_SECONDS)

    def stop(self) -> None:
        """Gives up the port and hangs up on every page, while the game goes on."""
        try:
            asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result(SLOW_SECONDS)
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)

    async def _start(self) -> None:
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket).start()

    def _serve(self) -> None:
        with closing(self._loop):
            self._loop.run_forever()

    def _change(self, changed: Callable[[], bool]) -> None:
        if changed():
            self._watchers.wake()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if (size := request.content_length or 0) > MOST_BYTES and request.path != upload.PATH:
            raise web.HTTPRequestEntityTooLarge(MOST_BYTES, size, headers={"Connection": "close"})
        origin = request.headers.get("Origin")
        if request.method == "POST" and origin and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="Only the table page may send this.")
        if request.path not in (*self._public, "/join") and not self._access.admits(
            request.query.get("key", "")
        ):
            raise web.HTTPForbidden(text="Join with the link or the code.")
        return await handler(request)

    async def _static(self, request: web.Request) -> web.FileResponse:
        return web.FileResponse(self._public[request.path])

    async def _join(self, request: web.Request) -> web.Response:
        guess, address = await _body(request, _Guess), request.remote or ""
        if wait := self._access.wait(address):
            text = f"Too many wrong codes. Try again in {wait} seconds."
            raise web.HTTPTooManyRequests(text=text, headers={"Retry-After": str(wait)})
        if not self._access.guess(guess.code, address):
            raise web.HTTPForbidden(text="That is not the code. Say “screen code” to hear it.")
        return web.json_response({"key": self._access.key})

    async def _reply(self, request: web.Request) -> web.Response:
        """Only the host knows whether another tap or a voice got in first, so this waits for its word."""
        reply, taken = await _body(request, _Reply), Future[bool]()
        taken.set_running_or_notify_cancel()  # So that a phone which hangs up cannot cancel it.
        text, choice = _printable(reply.text), reply.choice
        tap = Tap(
            text if choice is None else choice,
            reply.prompt,
            typed=choice is None,
            page=reply.page,
            text=text,
            who=reply.who,
            seat=reply.seat,
            member=reply.member,
            done=taken.set_result,
        )
        self._post(tap)
        if not await _hosts_word(taken):
            raise web.HTTPConflict(text="The game has moved on.")
        return web.Response(status=204)

    async def _own(self, request: web.Request) -> web.Response:
        """Answers only once the move is stored."""
        reply, stored = await _body(request, _OwnReply), Future[str]()
        stored.set_running_or_notify_cancel()  # So that a phone which hangs up cannot cancel it.
        self._post(OwnTap(reply.seat, reply.about, reply.choice, _printable(reply.text), stored.set_result))
        if refusal := await _hosts_word(stored):
            raise web.HTTPConflict(text=refusal)
        return web.Response(status=204)

    async def _sketch(self, request: web.Request) -> web.Response:
        stroke = await _body(request, Stroke)
        if not self._view_model.may_sketch(request.query.get("page", "")):
            raise web.HTTPConflict(text="Only the performer can draw, while the hourglass runs.")
        if not self._view_model.sketch.add(stroke):
            raise web.HTTPConflict(text="The sheet is full. Wipe it to go on.")
        self._change(lambda: True)
        return web.Response(status=204)

    async def _menu(self, _: web.Request) -> web.Response:
        if not (scene := self._view_model.scene):
            raise web.HTTPServiceUnavailable
        return web.json_response({"prompt": scene.prompt, "buttons": msgspec.to_builtins(scene.menu())})

    async def _state(self, _: web.Request) -> web.Response:
        for _try in range(50):  # The address is announced just before the first scene.
            if self._view_model.scene:
                return web.json_response(self._view_model.scene.state)
            await asyncio.sleep(0.1)
        raise web.HTTPServiceUnavailable

    async def _image(self, _: web.Request) -> web.Response:
        """Only that of the question being asked."""
        path = (
            pack_images.stored(self._home, self._view_model.scene.image) if self._view_model.scene else None
        )
        if path:
            with logged(OSError):
                data = await asyncio.to_thread(path.read_bytes)
                return web.Response(body=data, content_type=f"image/{path.suffix[1:]}")
        raise web.HTTPNotFound

    async def _qr(self, _: web.Request) -> web.Response:
        svg = io.BytesIO()
        segno.make(self.url).save(svg, kind="svg", light="#fff", omitsize=True)
        return web.Response(body=svg.getvalue(), content_type="image/svg+xml")

    async def _here(self, request: web.Request) -> web.Response:
        self._watchers.answered(await _body(request, str))
        return web.Response(status=204)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """A slow page skips to the latest scene, and one that stops reading is dropped."""
        # Closing would wait for the page to read what it has been sent.
        if not request.transport or not (watcher := self._watchers.admit(request.transport.abort)):
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})

        async def send(name: str, data: object) -> None:
            await asyncio.wait_for(
                stream.write(f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()), SLOW_SECONDS
            )

        follower = Follower(self._view_model, request.query.get("page", ""), _seat(request))
        try:
            await stream.prepare(request)
            address = f"{home_address() or '127.0.0.1'}:{self._port}"
            await send("layout", {"games": self._layouts, "code": self._access.code, "address": address})
            watcher.changed.set()
            while not self._watchers.is_silent(watcher):
                if self._watchers.call(watcher):
                    await send("call", watcher.name)
                with suppress(TimeoutError):
                    await asyncio.wait_for(watcher.changed.wait(), HEARTBEAT_SECONDS)
                watcher.changed.clear()
                for name, data in follower.news() or [("alive", None)]:
                    await send(name, data)
        except (ConnectionError, TimeoutError):
            pass  # The page has gone, and will connect afresh if it comes back.
        finally:
            self._watchers.drop(watcher)
        return stream


def _seat(request: web.Request) -> int | None:
    try:
        return int(request.query.get("seat", ""))
    except ValueError:
        return None


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text).strip()


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _hosts_word(word: Future[Word]) -> Word:
    try:
        return await asyncio.wait_for(asyncio.wrap_future(word), SLOW_SECONDS)
    except TimeoutError:
        raise web.HTTPServiceUnavailable(
            text="The host is slow to answer. Wait before you tap again."
        ) from None


async def _body(request: web.Request, kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await asyncio.wait_for(request.read(), SLOW_SECONDS), type=kind)
    except (msgspec.MsgspecError, ValueError, RecursionError, TimeoutError) as error:
        raise web.HTTPBadRequest(text=f"That request makes no sense: {error}") from error


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            other = socket.create_server(("", 0))
            print(
                f"Port {USUAL_PORT} is in use, so the table page is on {other.getsockname()[1]}.",
                file=sys.stderr,
            )
            return other
        reason = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({cause(error)})"
        raise UserError(f"Port {port} {reason}; choose another with --port.") from error
