"""A real `pysolve serve`, and a client for its routes."""

import json
import os
import signal
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
from support import ROOT

PATIENCE = 120
"""Seconds. Nothing should take nearly so long, and a test that waits in vain fails then."""


def eventually(condition):
    """Wait until the condition gives something true, and return that."""
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return result


class Served:
    def __init__(self, folder, *arguments, env=None):
        self._errors = folder / ".errors"
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "pysolve", "serve", *map(str, arguments)],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(ROOT)} | (env or {}),
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.address = self.process.stdout.readline().strip()
        parts = urlsplit(self.address)
        assert parts.port, f"the server did not start: {self._errors.read_text()}"
        self.port, self.token = parts.port, parts.query.removeprefix("token=")
        self.projects = [entry["name"] for entry in json.load(self.request("projects"))]

    def request(self, route, body=None, headers=None):
        """Return the response of a route, or of a path if it starts with a slash. Closing that hangs up."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        path = route if route.startswith("/") else f"/{self.token}/{route}"
        data = json.dumps({"project": self.projects[0]} | body) if isinstance(body, dict) else body
        connection.request("GET" if data is None else "POST", path, data, {"Connection": "close"} | (headers or {}))
        return connection.getresponse()

    def documents(self, **fields):
        return {each["name"]: each for each in json.load(self.request("open", fields))}

    def ask(self, question, **fields):
        """Return all records of an answer, by their kind."""
        found = {}
        for line in self.request("ask", {"question": question, **fields}):
            found.setdefault((record := json.loads(line))["kind"], []).append(record)
        return found

    def one(self, kind, question, **fields):
        """Return the last record of a kind."""
        found = self.ask(question, **fields)
        assert kind in found, found
        return found[kind][-1]

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def close(self):
        self.process.send_signal(signal.SIGINT)
        self.process.communicate(timeout=PATIENCE)
        errors = self._errors.read_text()
        assert "Traceback" not in errors and "ERROR" not in errors, errors
