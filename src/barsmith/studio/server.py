"""Serves the studio on loopback."""

import asyncio
import json
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import aclosing
from functools import partial
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel

from barsmith.lyrics.as_typed import lyric_text
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT
from barsmith.rhyme.finder import rhymes
from barsmith.studio import guard, requests
from barsmith.studio.access import Access
from barsmith.studio.jobs import JOBS, JobContext
from barsmith.studio.markup import marked_up
from barsmith.studio.songs import SongFile, SongFolder
from barsmith.studio.worker import Worker
from barsmith.utils.errors import UserError

PORT = 8765
LOOPBACK = "127.0.0.1"
PAGE = Path(__file__).with_name("page")


def serve_studio(
    port: int = PORT,
    *,
    ban: Sequence[str] = (),
    allow: Sequence[str] = (),
    models: str | Path | None = None,
    songs: str | Path | None = None,
    ready: Callable[[str], None] = print,
) -> None:
    """Serve the page until interrupted. `ready` is given its address, with the token."""
    context = JobContext(models, ban, allow)
    with _listen(port) as listener:
        studio = _Studio(context, songs)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={studio.access.token}"
        web.run_app(
            studio.application(),
            sock=listener,
            print=lambda _: ready(address),
            access_log=None,
            handler_cancellation=True,  # a page stops a job by hanging up
            shutdown_timeout=0.1,
        )


def _listen(port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise UserError(f"a port goes from 0 to 65535, not {port}")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise UserError(f"cannot serve on port {port}: {reason}; choose another --port") from None


class _Studio:
    def __init__(self, context: JobContext, songs: str | Path | None) -> None:
        self.matcher, self.worker = context.matcher, Worker(context)
        self.songs, self.access = SongFolder(songs), Access()

    def application(self) -> web.Application:
        checks = [guard.own_page_only, guard.admitted_only(self.access), guard.plain_errors]
        app = web.Application(middlewares=checks, client_max_size=TEXT_LIMIT)
        app.on_response_prepare.append(guard.add_headers)
        app.on_shutdown.append(lambda _: self.worker.close())
        app.router.add_get("/", self.page)
        app.router.add_static("/page", PAGE)
        for name, body, answer in (
            ("admit", requests.KeyRequest, self.access.admit),
            ("analyze", requests.TextRequest, partial(marked_up, matcher=self.matcher)),
            ("rhymes", requests.RhymeRequest, partial(rhymes, matcher=self.matcher)),
            ("songs/search", requests.SearchRequest, self.search),
            ("songs/read", requests.ReadRequest, self.read),
            ("songs/save", requests.SaveRequest, self.songs.save),
            ("songs/rename", requests.RenameRequest, self.songs.rename),
        ):
            app.router.add_post(f"/api/{name}", _json_handler(body, answer))
        app.router.add_put("/api/open", self.open_file)
        app.router.add_post(f"/api/{{job:{'|'.join(JOBS)}}}", self.job)
        return app

    async def page(self, _: web.Request) -> web.Response:
        html = (PAGE / "index.html").read_text(encoding="utf-8")
        return web.Response(text=html.replace("NONCE", guard.STYLE_NONCE), content_type="text/html")

    def search(self, query: str) -> dict[str, object]:
        return {"folder": str(self.songs.path), "songs": self.songs.search(query)}

    def read(self, name: str, version: str | None) -> SongFile | None:
        """None if there is no such song, or the page has this version already."""
        song = self.songs.read(name)
        return song if song and song.version != version else None

    async def open_file(self, request: web.Request) -> web.Response:
        data, name = await request.read(), request.query.get("name", "")
        return web.json_response({"text": await asyncio.to_thread(lyric_text, data, name)})

    async def job(self, request: web.Request) -> web.StreamResponse:
        """A model's work, as one line of JSON for each event."""
        job_request = requests.JobRequest.model_validate_json(await request.read())
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        await response.prepare(request)
        async with aclosing(
            self.worker.run(JOBS[request.match_info["job"]], job_request)
        ) as events:
            async for event in events:
                await response.write(f"{json.dumps(event)}\n".encode())
        return response


def _json_handler(body: type[BaseModel], answer: Callable[..., object]) -> Handler:
    """Calls `answer` in a thread, with the fields of the request's body as its arguments."""

    async def handler(request: web.Request) -> web.Response:
        fields = dict(body.model_validate_json(await request.read()))
        result = await asyncio.to_thread(answer, **fields)
        return web.json_response(result, dumps=partial(json.dumps, default=vars))

    return handler
