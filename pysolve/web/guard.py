"""Admit only requests from our own page, and give each response the headers that keep the page to itself."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 8 * 2**20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """ASGI middleware that checks a request's Host, Origin, token and length.

    The page's own address has the token in its query. Every other address has it as the first part of its path.
    """

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if refusal := self._refusal(Request(scope)):
            await refusal(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> PlainTextResponse | None:
        host = request.headers.get("host")
        if host not in self._hosts or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only its own page.", 403)
        token = request.scope["path"].lstrip("/").partition("/")[0] or request.query_params.get("token", "")
        if not compare_digest(token.encode(), self._token.encode()):
            return PlainTextResponse("The token is wrong. Open the address that pysolve serve printed.", 403)
        length = request.headers.get("content-length", "")
        if request.method == "POST" and (not length.isdecimal() or "transfer-encoding" in request.headers):
            return PlainTextResponse("A request must state its length.", 411)
        if request.method == "POST" and int(length) > LARGEST_REQUEST:
            return PlainTextResponse(f"The texts are over the page's limit of {LARGEST_REQUEST >> 20} MiB.", 413)
        return None
