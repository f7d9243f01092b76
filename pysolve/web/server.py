"""The routes, and the server that runs them. It has no threads, so each question gets a quick fork as its worker."""

import asyncio
import json
import socket
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from pysolve.errors import InputError, excerpt
from pysolve.output.records import Record
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Ended, Task
from pysolve.web import answers
from pysolve.web.fields import Fields
from pysolve.web.guard import Guard
from pysolve.web.projects import ChangedOnDisk, Project, folders_of

_STATIC = {path.name: path for path in Path(__file__).with_name("static").iterdir()}
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_MOST_WORKERS = 12
_WORKER_POLL_SECONDS = 0.003
_FILE_POLL_SECONDS = 0.2
_RELOAD_SECONDS = 5
"""How long the server waits for its last tab to come back."""


class Server:
    """The page's server, on a socket that is listening already."""

    def __init__(self, listener: socket.socket, token: str, projects: Mapping[str, Project], limits: Limits) -> None:
        self._listener, self._token, self._projects, self._limits = listener, token, projects, limits
        self._folders = folders_of(projects)
        self._workers = self._tabs = 0
        self._ends_with_the_last_tab = False
        self._cancel_ending: Callable[[], None] = lambda: None
        routes = [
            Route("/", self._page),
            Route("/{token}/projects", self._menu),
            Route("/{token}/open", self._open, methods=["POST"]),
            Route("/{token}/save", self._save, methods=["POST"]),
            Route("/{token}/watch", self._watch, methods=["POST"]),
            Route("/{token}/ask", self._ask, methods=["POST"]),
            Route("/{token}/{name}", self._static),
        ]
        app = Guard(
            Starlette(routes=routes, exception_handlers={InputError: _refuse}), listener.getsockname()[1], token
        )
        options = uvicorn.Config(
            app, loop="asyncio", ws="none", lifespan="off", log_level="error", timeout_graceful_shutdown=2
        )
        self._uvicorn = uvicorn.Server(options)

    def run(self, *, ends_with_the_last_tab: bool) -> None:
        """Serve until Ctrl-C or, if so asked, until no tab has been open for some seconds."""
        self._ends_with_the_last_tab = ends_with_the_last_tab
        answers.import_ahead()
        self._uvicorn.run([self._listener])

    async def _page(self, request: Request) -> Response:
        return HTMLResponse(_STATIC["index.html"].read_text(encoding="utf-8").replace("TOKEN", self._token))

    async def _static(self, request: Request) -> Response:
        path = _STATIC.get(request.path_params["name"])
        if path is None or path.suffix not in _TYPES:
            return PlainTextResponse("There is no such file.", 404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def _menu(self, request: Request) -> Response:
        return JSONResponse([{"name": name, "group": project.group} for name, project in self._projects.items()])

    async def _open(self, request: Request) -> Response:
        _, project = await self._read(request)
        return JSONResponse([document._asdict() for document in project.documents()])

    async def _save(self, request: Request) -> Response:
        fields, project = await self._read(request)
        saved = project.save(fields.one("name", str), fields.one("text", str), fields.optional("version", str))
        return JSONResponse(saved._asdict())

    async def _watch(self, request: Request) -> Response:
        _, project = await self._read(request)
        return _stream(self._changes(request, project))

    async def _ask(self, request: Request) -> Response:
        fields, project = await self._read(request)
        if self._workers >= _MOST_WORKERS:
            return PlainTextResponse("Too many questions are being worked on. Close a tab, or stop a search.", 429)
        return _stream(self._records(request, partial(answers.answer, project, fields, self._folders, self._limits)))

    async def _read(self, request: Request) -> tuple[Fields, Project]:
        fields = Fields(await request.body())
        if (name := fields.one("project", str)) not in self._projects:
            raise InputError(f"there is no project '{excerpt(name)}'")
        return fields, self._projects[name]

    async def _records(self, request: Request, task: Task) -> AsyncGenerator[Record, None]:
        """Run the task in a worker, and yield its records. The worker is ended as soon as the page hangs up."""
        self._workers += 1
        try:
            with Pool(1, self._limits, reuse=False) as pool:
                pool.passes_warnings = True
                pool.start(0, task)
                while await self._is_wanted(request):
                    messages = [message for _, message in pool.receive(wait=False)]
                    for message in messages:
                        yield answers.record_of(message)
                    if messages and isinstance(messages[-1], Ended):
                        return
                    await asyncio.sleep(0 if messages else _WORKER_POLL_SECONDS)
        finally:
            self._workers -= 1

    async def _changes(self, request: Request, project: Project) -> AsyncGenerator[Record, None]:
        """Yield a record whenever the files change. Each tab keeps this stream open, so it counts the tabs too."""
        self._tabs += 1
        self._cancel_ending()
        try:
            state = project.state_on_disk()
            yield {"kind": "watching"}
            while await self._is_wanted(request):
                await asyncio.sleep(_FILE_POLL_SECONDS)
                before, state = state, project.state_on_disk()
                if state != before:
                    yield {"kind": "changed"}
        finally:
            self._tabs -= 1
            if self._ends_with_the_last_tab and not self._tabs:
                self._cancel_ending = asyncio.get_running_loop().call_later(_RELOAD_SECONDS, self._end).cancel

    def _end(self) -> None:
        self._uvicorn.should_exit = True

    async def _is_wanted(self, request: Request) -> bool:
        return not self._uvicorn.should_exit and not await request.is_disconnected()


def _stream(records: AsyncGenerator[Record, None]) -> Response:
    """Send a line of JSON for each record. The generator is closed however the response ends."""

    async def lines() -> AsyncIterator[str]:
        async for record in records:
            yield json.dumps(record) + "\n"

    async def close() -> None:
        await records.aclose()

    return StreamingResponse(lines(), media_type="application/x-ndjson", background=BackgroundTask(close))


async def _refuse(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error), 409 if isinstance(error, ChangedOnDisk) else 400)
