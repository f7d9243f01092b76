"""What was released keeps working: names, arguments, flags, JSON keys, and the files that users saved.

`data/version1` holds what release f3dc3c0 offered and wrote, and `data/version2` what 5b81f0c did. Add to them, and
never change them.
"""

import inspect
import json
import re
import shutil

import pytest
from support import ROOT

import pysolve

FOLDERS = {version: ROOT / "tests" / "data" / version for version in ("version1", "version2")}
RELEASED = {version: json.loads((folder / "surface.json").read_text()) for version, folder in FOLDERS.items()}


def released(section):
    return [(version, name) for version in RELEASED for name in RELEASED[version][section]]


def keys_of(value, prefix=""):
    """Every key, and those of nested objects as `outer.inner`."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, prefix)}
    if not isinstance(value, dict):
        return set()
    nested = (keys_of(inner, f"{prefix}{key}.") for key, inner in value.items())
    return {prefix + key for key in value}.union(*nested)


@pytest.mark.parametrize(("version", "name"), released("functions"))
def test_functions_keep_their_arguments(version, name):
    now = inspect.signature(getattr(pysolve, name)).parameters
    positional = [each for each in now if now[each].kind == now[each].POSITIONAL_OR_KEYWORD]
    before = RELEASED[version]["functions"][name]
    assert positional[: len(before["positional"])] == before["positional"]
    assert {each: repr(now[each].default) for each in before["defaults"]} == before["defaults"]
    added = [now[each] for each in now.keys() - {*before["positional"], *before["defaults"]}]
    assert all(each.default is not each.empty or each.kind == each.VAR_POSITIONAL for each in added)


@pytest.mark.parametrize(("version", "name"), released("records"))
def test_records_keep_their_fields(version, name):
    fields = RELEASED[version]["records"][name]
    assert all(hasattr(getattr(pysolve, name), field) for field in fields)
    if name in ("Puzzle", "Format", "Outcome"):  # Plugins build these, perhaps by position.
        assert list(getattr(pysolve, name)._fields[: len(fields)]) == fields


@pytest.mark.parametrize("version", RELEASED)
def test_names_stay_public(version):
    assert set(RELEASED[version]["names"]) <= set(pysolve.__all__)


@pytest.mark.parametrize(("version", "command"), released("flags"))
def test_commands_keep_their_flags(cli, version, command):
    offered = re.findall(r"(?<![\w-])--?[a-z][\w-]*", cli(command, "--help").stdout)
    assert set(RELEASED[version]["flags"][command]) <= set(offered)


@pytest.mark.parametrize(
    ("version", "run"), released("runs"), ids=lambda it: it if isinstance(it, str) else " ".join(it["arguments"])
)
def test_saved_files_give_the_same_json(cli, tmp_path, version, run):
    shutil.copytree(FOLDERS[version], tmp_path, dirs_exist_ok=True)
    done = cli(*run["arguments"], "--json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, len(rows)) == (run["exit"], len(run["rows"]))
    for row, before in zip(rows, run["rows"], strict=True):
        assert set(before["keys"]) <= keys_of(row) and before["values"].items() <= row.items()


def test_a_saved_bench_csv_opens_and_keeps_its_rows(tmp_path, monkeypatch):
    """Its rows do not say what contents they were run on, so those runs are made once more, and then resumed."""
    shutil.copytree(FOLDERS["version2"], tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    header, saved = (tmp_path / "runs.csv").read_text().split("\n", 1)
    arguments = ("three.lp", ["class/a.lp", "class/b.lp"], "asp sat")
    runs = pysolve.bench(*arguments, csv="runs.csv")
    now = (tmp_path / "runs.csv").read_text()
    assert now.startswith(f"{header},fingerprint\n{saved}") and now.split(saved)[1].count(",solved,8,") == 4
    assert pysolve.bench(*arguments, csv="runs.csv") == runs and (tmp_path / "runs.csv").read_text() == now
