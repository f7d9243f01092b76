"""Write a result to a file: whole, or not at all."""

import os
import tempfile
from collections.abc import Iterable

from pysolve.errors import InputError


def refuse_unfit(path: str, ending: str, inputs: Iterable[str]) -> None:
    """Raise `InputError` unless the path can be written, and replaces no input and no file of another kind."""
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or os.curdir):
        raise InputError("cannot write a file here", path, hint="name a file in a folder that exists")
    if os.path.isfile(path) and any(os.path.isfile(each) and os.path.samefile(each, path) for each in inputs):
        raise InputError("this file is an input, and would be lost", path, hint="name another")
    if os.path.isfile(path) and not path.lower().endswith(ending):
        raise InputError(f"this file exists, and its name does not end in {ending}", path, hint="name another")


def save(path: str, data: bytes) -> None:
    """Replace the file atomically, so that a failure leaves the old one. A link, and the file's mode, are kept."""
    target = os.path.realpath(path)
    try:
        if os.path.exists(target) and not os.path.isfile(target):  # Such as /dev/stdout.
            with open(path, "wb") as stream:
                stream.write(data)
            return
        with tempfile.TemporaryDirectory(dir=os.path.dirname(target), prefix=".pysolve-") as folder:
            with open(draft := os.path.join(folder, "draft"), "wb") as file:
                file.write(data)
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", path) from None
