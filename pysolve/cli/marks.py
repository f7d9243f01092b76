"""Save the marks of `compare`: a CSV file for the teacher, and a text for the author of each encoding."""

import csv
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from pysolve.comparing.marking import REFERENCE, Round
from pysolve.errors import InputError, printable
from pysolve.inputs.writing import write_board
from pysolve.measuring.csv_file import as_cell
from pysolve.output.comparisons import details, feedback_text
from pysolve.syntax.atoms import in_order

_COLUMNS = ("encoding", "instance", "outcome", "details", "facts", "witness", "broken", "warnings")
_SIGNATURE = "\n\nWritten by pysolve compare; checksum "


@contextmanager
def _writing(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", str(path)) from None


class MarksCsv:
    """A row for each encoding and instance. It replaces only an earlier file of the same kind."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)
        with _writing(path):
            first = self._path.read_bytes().splitlines()[:1] if self._path.exists() else []
            if first not in ([], [",".join(_COLUMNS).encode()]):
                raise InputError("this file exists and holds no marks", path, hint="name another for --csv")
            self._path.touch()

    def save(self, rounds: Sequence[Round]) -> None:
        with (
            _writing(self._path),
            self._path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        ):
            writer = csv.writer(file)
            writer.writerow(_COLUMNS)
            for done in rounds:
                for mark in done.own:
                    facts = write_board(mark.instance, "facts") if mark.instance and done.job.facts is not None else ""
                    witness = " ".join(in_order(mark.witness.solution)) if mark.witness else ""
                    texts = (
                        " ".join(facts.split("\n")).strip(),
                        witness,
                        " | ".join(mark.broken),
                        " | ".join(mark.warnings),
                    )
                    writer.writerow(map(as_cell, (mark.file, done.job.name, mark.outcome, details(mark), *texts)))


class Feedback:
    """A folder with one text for each encoding. It replaces only texts that are just as it wrote them."""

    def __init__(self, folder: str, encodings: Sequence[str]) -> None:
        self._paths: dict[str, Path] = {}
        common = os.path.commonpath([os.path.dirname(os.path.abspath(each)) for each in encodings])
        with _writing(folder):
            os.makedirs(folder, exist_ok=True)
            for encoding in encodings:
                stem = re.sub(r"\.lp$", "", os.path.relpath(encoding, common)).replace(os.sep, "-")
                while any(each.name.lower() == f"{stem}.txt".lower() for each in self._paths.values()):
                    stem += "_"
                self._paths[encoding] = path = Path(folder, f"{stem}.txt")
                if path.is_symlink() or (path.exists() and not _is_ours(path.read_bytes())):
                    raise InputError("pysolve did not write this file as it is", str(path), hint="name another folder")

    def save(self, rounds: Sequence[Round]) -> None:
        for mark in rounds[-1].overall:
            if mark.outcome != REFERENCE:
                tried = sum(each.file == mark.file for done in rounds for each in done.own)
                text = f"{printable(mark.file)}: {mark.outcome}\n\n{feedback_text(mark, tried)}"
                with _writing(self._paths[mark.file]):
                    self._paths[mark.file].write_bytes(_signed(text.encode()))


def _signed(text: bytes) -> bytes:
    return text + f"{_SIGNATURE}{zlib.crc32(text):08x}.\n".encode()


def _is_ours(content: bytes) -> bool:
    return content == _signed(content.rpartition(_SIGNATURE.encode())[0])
