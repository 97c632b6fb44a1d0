"""Serves the studio on loopback."""

import asyncio
import json
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import aclosing
from pathlib import Path

from aiohttp import web

from barsmith.lyrics.formats.plain_text import TEXT_LIMIT
from barsmith.rhyme.finder import rhymes
from barsmith.studio.guard import add_headers, own_page_only, plain_errors
from barsmith.studio.jobs import JOBS, JobContext
from barsmith.studio.markup import marked_up
from barsmith.studio.requests import JobRequest, TextRequest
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
    ready: Callable[[str], None] = print,
) -> None:
    """Serve the page until interrupted. `ready` is given its address."""
    context = JobContext(models, ban, allow)
    with _listen(port) as listener:
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        web.run_app(
            _Studio(context).application(),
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
    def __init__(self, context: JobContext) -> None:
        self.matcher, self.worker = context.matcher, Worker(context)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[own_page_only, plain_errors], client_max_size=TEXT_LIMIT)
        app.on_response_prepare.append(add_headers)
        app.on_shutdown.append(lambda _: self.worker.close())
        app.router.add_get("/", self.page)
        app.router.add_static("/page", PAGE)
        app.router.add_post("/api/analyze", self.analyze)
        app.router.add_post("/api/rhymes", self.rhymes)
        app.router.add_post(f"/api/{{job:{'|'.join(JOBS)}}}", self.job)
        return app

    async def page(self, _: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def analyze(self, request: web.Request) -> web.Response:
        text = TextRequest.model_validate_json(await request.read()).text
        return web.json_response(await asyncio.to_thread(marked_up, text, self.matcher))

    async def rhymes(self, request: web.Request) -> web.Response:
        text = TextRequest.model_validate_json(await request.read()).text
        found = await asyncio.to_thread(rhymes, text, matcher=self.matcher)
        return web.json_response([vars(suggestion) for suggestion in found])

    async def job(self, request: web.Request) -> web.StreamResponse:
        """A model's work, as one line of JSON for each event."""
        job_request = JobRequest.model_validate_json(await request.read())
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        await response.prepare(request)
        async with aclosing(
            self.worker.run(JOBS[request.match_info["job"]], job_request)
        ) as events:
            async for event in events:
                await response.write(f"{json.dumps(event)}\n".encode())
        return response
