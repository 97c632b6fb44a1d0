"""What the server refuses, and how it says so."""

import re
import secrets

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from pydantic import ValidationError

from barsmith.lyrics.formats.plain_text import TEXT_TOO_LARGE
from barsmith.studio.access import Access
from barsmith.utils.errors import UserError

# Any port, so that a tunnel works. Any other name may be a site that points its DNS at loopback.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_OWN_SITE = ("none", "same-origin")
STYLE_NONCE = secrets.token_urlsafe()  # CodeMirror writes one style element
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{STYLE_NONCE}'; "
        "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


@web.middleware
async def own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    # The page holds no lyrics, and --open reaches it from a file.
    is_opening = request.path == "/" and request.headers.get("Sec-Fetch-Dest") == "document"
    if (
        not _OWN_HOST.fullmatch(host)
        or request.headers.get("Origin") not in (None, f"http://{host}")
        or not (is_opening or request.headers.get("Sec-Fetch-Site", "none") in _OWN_SITE)
    ):
        return _refusal(403, "the studio answers only its own page; type its address in yourself")
    # Another site's form cannot send this type, and its scripts would have to ask first.
    if request.method == "POST" and request.content_type != "application/json":
        return _refusal(415, "send the request as application/json")
    return await handler(request)


def admitted_only(access: Access) -> Middleware:
    """By a header, since a cookie would also go to other users' servers on this machine."""

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if request.path.startswith("/api/") and not access.allows(secret):
            return _refusal(401, "open the whole address that `barsmith studio` printed")
        return await handler(request)

    return middleware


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
