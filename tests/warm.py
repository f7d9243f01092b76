"""Runs `python -m pysolve` again and again, each time in a fork of a process that has imported its libraries.

Starting an interpreter would take longer than most of the commands that the tests run.
"""

import json
import os
import runpy
import signal
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

LIBRARIES = ("clingo.ast", "pysat.solvers", "highspy", "pysolve.cli.commands.solve", "pysolve.engines.asp")
SECONDS = 600
"""After which a command is taken to hang."""


class WarmCommand:
    def __init__(self, env):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen([sys.executable, "-P", __file__], env=env, text=True, **pipes)

    def run(self, arguments, stdin, cwd, env):
        with TemporaryDirectory() as folder:
            streams = [Path(folder, name) for name in ("in", "out", "err")]
            streams[0].write_text(stdin, "utf-8")
            print(json.dumps([arguments, str(cwd), env, list(map(str, streams))]), file=self.server.stdin, flush=True)
            code = int(self.server.stdout.readline())
            return subprocess.CompletedProcess(arguments, code, *(path.read_text("utf-8") for path in streams[1:]))

    def close(self):
        self.server.communicate()


def become_the_command(arguments, cwd, env, streams):
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND), number)
    os.chdir(cwd)
    os.environ.update(env)
    signal.alarm(SECONDS)
    if condition := env.get("PYSOLVE_TEST_LIMIT"):
        driven.time_limit_when(getattr(driven, condition))
    sys.argv[1:] = arguments
    runpy.run_module("pysolve", run_name="__main__")


if __name__ == "__main__":
    sys.path.append(os.path.dirname(__file__))
    driven = import_module("driven")
    driven.be_patient()
    for library in LIBRARIES:
        import_module(library)
    with open(os.dup(0)) as requests:
        for request in requests:
            if not (child := os.fork()):
                become_the_command(*json.loads(request))
            os.write(1, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
