"""The manual's examples. In expected output, `...` stands for any text."""

import doctest
import os
import re
import subprocess
import sys

import pytest
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if "```console" in p.read_text()], ids=lambda page: page.name)
def test_commands(page, tmp_path):
    """A page is one shell session. A `prolog` block is saved under the name in its first line."""
    script, expected = [f'pysolve() {{ "{sys.executable}" -m pysolve "$@"; }}'], []
    for language, text in blocks(page):
        if language == "prolog":
            script.append(f"cat > {text.split()[1]} <<'END'\n{text}END")
        for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M) if language == "console" else ():
            script.append(f"{command}\necho '<done>'")
            expected.append((command, output))
    for folder in ("instances", "encodings"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"}
    shell = subprocess.run(
        ["bash", "-c", "\n".join(script)], cwd=tmp_path, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    for (command, output), actual in zip(expected, shell.stdout.decode().split("<done>\n")[:-1], strict=True):
        assert doctest.OutputChecker().check_output(output, actual, doctest.ELLIPSIS), f"{command}\n{actual}"


def test_python(monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text())]
    assert links and [link for page, link in links if not (page.parent / link).exists()] == []


def test_links_to_sections_lead_to_headings():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    links = [(page, *link) for page in PAGES for link in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", page.read_text())]
    assert (
        links and [link for page, *link in links if link[1] not in anchors(page.parent / (link[0] or page.name))] == []
    )
