"""What was released keeps working: names, arguments, flags, JSON keys, and the files that users saved.

`data/version1` holds what release f3dc3c0 offered and wrote. Add to it, and never change it.
"""

import inspect
import json
import re
import shutil

import pytest
from support import ROOT

import pysolve

SAVED = ROOT / "tests" / "data" / "version1"
RELEASED = json.loads((SAVED / "surface.json").read_text())


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_functions_keep_their_arguments(name):
    now = inspect.signature(getattr(pysolve, name)).parameters
    positional = [each for each in now if now[each].kind == now[each].POSITIONAL_OR_KEYWORD]
    before = RELEASED["functions"][name]
    assert positional[: len(before["positional"])] == before["positional"]
    assert {each: repr(now[each].default) for each in before["defaults"]} == before["defaults"]
    added = [now[each] for each in now.keys() - {*before["positional"], *before["defaults"]}]
    assert all(each.default is not each.empty or each.kind == each.VAR_POSITIONAL for each in added)


@pytest.mark.parametrize("name", RELEASED["records"])
def test_records_keep_their_fields(name):
    fields = RELEASED["records"][name]
    assert all(hasattr(getattr(pysolve, name), field) for field in fields)
    if name in ("Puzzle", "Format", "Outcome"):  # Plugins build these, perhaps by position.
        assert list(getattr(pysolve, name)._fields[: len(fields)]) == fields


def test_names_stay_public():
    assert set(RELEASED["names"]) <= set(pysolve.__all__)


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_commands_keep_their_flags(cli, command):
    assert set(RELEASED["flags"][command]) <= set(
        re.findall(r"(?<![\w-])--?[a-z][\w-]*", cli(command, "--help").stdout)
    )


@pytest.mark.parametrize("run", RELEASED["runs"], ids=lambda run: " ".join(run["arguments"]))
def test_saved_files_give_the_same_json(cli, tmp_path, run):
    shutil.copytree(SAVED, tmp_path, dirs_exist_ok=True)
    done = cli(*run["arguments"], "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, len(rows)) == (run["exit"], len(run["rows"]))
    for row, before in zip(rows, run["rows"], strict=True):
        assert set(before["keys"]) <= row.keys() and before["values"].items() <= row.items()
