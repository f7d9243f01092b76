"""What the page can open: the user's files and the bundled examples, each instance with the files that make it."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pysolve.errors import InputError
from pysolve.inputs.editing import NEW_BOARD, with_text
from pysolve.inputs.files import File
from pysolve.inputs.jobs import Job
from pysolve.output.saving import save
from pysolve.puzzles.registry import data_folder, known
from pysolve.syntax.text import Data, read_bytes, text_of_file

_FIRST_EXAMPLE = "hashi/wikipedia.lp"


class Document(NamedTuple):
    """One text on the page."""

    name: str
    text: str
    version: str | None = None
    """A checksum of the file on disk, if it may be saved."""
    problem: str | None = None
    """Why it could not be read."""


class ChangedOnDisk(InputError):
    """The file is no longer the one that was edited."""


class Project(NamedTuple):
    """One entry of the menu."""

    group: str
    job: Job
    is_given: bool = False
    """Whether the user named its files. No others are ever written."""

    def documents(self) -> list[Document]:
        """Read the project's texts as they are now."""
        documents = []
        for name, data in self._texts().items():
            is_on_disk = name in self.paths()
            data = read_bytes(name) if is_on_disk or data is None else data
            version = _version(data) if is_on_disk else None
            try:
                documents.append(Document(name, text_of_file(data, name, may_be_empty=True), version))
            except InputError as error:
                documents.append(Document(name, "", version, str(error)))
        return documents

    def paths(self) -> list[str]:
        """List the files that may be saved. Standard input, a game ID or one board of several is no such file."""
        whole = [file.path for file in self.job.files if file.folder is not None and file.first_line is None]
        named = [*self._files_of_rules(), *whole] if self.is_given else []
        return [path for path in named if path != "-" and (os.path.isfile(path) or not os.path.exists(path))]

    def state_on_disk(self) -> list[tuple[str, int]]:
        """List the modification times of the project's files, and of the `.lp` files beside them (for `#include`)."""
        paths = set(map(Path, self.paths()))
        state = []
        for path in sorted(paths.union(*(path.parent.glob("*.lp") for path in paths))):
            with suppress(OSError):  # An editor may remove a file for a moment as it saves.
                state.append((str(path), path.stat().st_mtime_ns))
        return state

    def job_with(self, texts: Mapping[str, str]) -> Job:
        """Make the job with the page's texts. An edited copy of a known puzzle's rules replaces those."""
        job, puzzles = self.job, {path: name for name, path in known().items()}
        settings = job.settings
        for name, text in texts.items():
            if name in self._files_of_rules():
                settings = settings._replace(data={**settings.data, name: text})
            elif name in self._texts() or (name == NEW_BOARD and text.strip()):
                job = with_text(job, name, text)
            elif name in puzzles:
                settings = settings._replace(puzzle=puzzles[name], encoding=name, data={**settings.data, name: text})
            elif name != NEW_BOARD:
                raise InputError("this text is not part of the project", name)
        # One board of several is a text of its own on the page, so its lines count from 1.
        files = tuple(file._replace(first_line=1) if file.first_line else file for file in job.files)
        return job._replace(files=files, settings=settings)

    def save(self, name: str, text: str, version: str | None) -> Document:
        """Replace a user's file atomically. Raises `ChangedOnDisk` if `version` is given and is out of date."""
        if name not in self.paths():
            raise InputError("only the files that were given can be saved", name)
        old = read_bytes(name)
        if version not in (None, _version(old)):
            raise ChangedOnDisk("this file has changed on disk", name)
        has_crlf = isinstance(old, bytes) and b"\r\n" in old
        save(name, data := (text.replace("\n", "\r\n") if has_crlf else text).encode())
        return Document(name, text, _version(data))

    def _files_of_rules(self) -> list[str]:
        return [*filter(None, [self.job.settings.encoding]), *self.job.settings.rules]

    def _texts(self) -> dict[str, Data | None]:
        of_rules = {path: self.job.settings.data[path] for path in self._files_of_rules()}
        return of_rules | {file.name: file.data for file in self.job.files}


def _version(data: Data) -> str:
    return sha256(data).hexdigest() if isinstance(data, bytes) else "missing"


def projects_of(jobs: Sequence[Job]) -> dict[str, Project]:
    """Make the menu: the user's jobs, the bundled instances, and a new board of each puzzle. The first is opened."""
    projects = {job.name: Project("Your files", job, is_given=True) for job in jobs}
    folder = Path(data_folder("instances"))
    for path in [folder / _FIRST_EXAMPLE, *sorted(folder.glob("*/*.lp"))]:
        name = path.relative_to(folder).as_posix()
        projects.setdefault(name, Project("Examples", Job(name, (File(name, None, path.read_bytes()),))))
    for puzzle in sorted(known()):
        file = File(f"new-{puzzle}.lp", None, f"puzzle({puzzle}).\n")
        projects.setdefault(f"new {puzzle}", Project("New boards", Job(file.name, (file,))))
    return projects


def folders_of(projects: Mapping[str, Project]) -> list[str]:
    """List the folders from which `#include` may read: those of the given files, and those of PYSOLVE_PATH."""
    given = {os.path.dirname(os.path.abspath(path)) for project in projects.values() for path in project.paths()}
    return [*sorted(given), *filter(None, os.environ.get("PYSOLVE_PATH", "").split(os.pathsep))]
