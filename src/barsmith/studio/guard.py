"""What the server refuses, and how it says so."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from barsmith.lyrics.formats.plain_text import TEXT_TOO_LARGE
from barsmith.utils.errors import UserError

# Any port, so that a tunnel works. Any other name may be a site that points its DNS at loopback.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


@web.middleware
async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    if (
        not _OWN_HOST.fullmatch(host)
        or request.headers.get("Origin") not in (None, f"http://{host}")
        or request.headers.get("Sec-Fetch-Site") not in (None, "none", "same-origin")
    ):
        return _refusal(403, "the studio answers only its own page; type its address in yourself")
    # Another site's form cannot send this type, and its scripts would have to ask first.
    if request.method == "POST" and request.content_type != "application/json":
        return _refusal(415, "send the request as application/json")
    return await handler(request)


@web.middleware
async def plain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return _refusal(413, TEXT_TOO_LARGE)
    except ValidationError as error:
        fault = error.errors()[0]
        return _refusal(400, f"{'.'.join(map(str, fault['loc'])) or 'request'}: {fault['msg']}")
    except UserError as error:
        return _refusal(400, str(error))


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _refusal(status: int, reason: str) -> web.Response:
    return web.json_response({"error": reason}, status=status)
