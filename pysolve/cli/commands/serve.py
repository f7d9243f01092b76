"""`pysolve serve`: a local page on which to work on rules, set a board, and play it."""

import secrets
import socket
import subprocess
import sys
from argparse import ArgumentParser
from importlib.util import find_spec

from pysolve.cli.commands import Command
from pysolve.cli.options import Options, add_input
from pysolve.cli.running import read_jobs
from pysolve.cli.values import whole_from
from pysolve.errors import InputError, missing_extra
from pysolve.inputs.jobs import Job
from pysolve.operations.batch import Batch
from pysolve.runtime.limits import Limits

_SECONDS, _MEMORY = 60, 2**31
"""The limits for each request of the page, unless others are given."""


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--port", metavar="N", type=whole_from(0), default=0, help="by default, any that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address, and run until Ctrl-C")
    add_input(parser)


def _run(options: Options) -> int:
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise missing_extra("serve", "web")
    from pysolve.web.projects import projects_of
    from pysolve.web.server import Server

    limits = Limits(options.time_limit or _SECONDS, options.memory_limit or _MEMORY)
    projects = projects_of(_jobs(options, limits))
    with _listener(options.port) as listener:
        token = secrets.token_urlsafe(24)
        server = Server(listener, token, projects, limits)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"
        print(address, flush=True)
        print(f"Ctrl-C ends it{'' if options.no_browser else ', and so does closing the page'}.", file=sys.stderr)
        if not options.no_browser:  # Some browsers keep whoever opens them waiting, so another process does.
            nothing = subprocess.DEVNULL
            subprocess.Popen([sys.executable, "-m", "webbrowser", address], stdin=nothing, stdout=nothing)
        server.run(ends_with_the_last_tab=not options.no_browser)
    return 0


SERVE = Command("[FILE...] [--port N] [--no-browser] [options]", _add_options, _run)


def _jobs(options: Options, limits: Limits) -> list[Job]:
    """Group the files as every command does. One that cannot be read is refused, and other faults show on the page."""
    if options.allow_scripts or options.cluster or options.jobs:
        option = "--allow-scripts" if options.allow_scripts else "--cluster" if options.cluster else "--jobs"
        raise InputError(f"the page runs no scripts and no batches, so {option} cannot apply", hint="leave it out")
    settings = options.settings()
    if not options.files and any(settings._replace(needs_instance=False)):
        raise InputError("these options say how to read files, and no FILE is given")
    if not options.files:
        return []
    with Batch(limits) as batch:
        jobs, _ = read_jobs(options, settings, batch)
    for data in (*settings.data.values(), *(file.data for job in jobs for file in job.files)):
        if isinstance(data, InputError):
            raise data
    return jobs


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on port {port}: {error}", hint="leave out --port") from None
