"""`pysolve book`. pypdf reads back what Typst has set."""

import io
import sys

import pytest
from pypdf import PdfReader
from support import INSTANCES, pigeons

import pysolve

STARS = INSTANCES / "starbattle" / "7x7.lp"


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


@pytest.mark.parametrize(("per_page", "count"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_boards_are_numbered_on_a4_pages(per_page, count):
    pdf = pysolve.book([pysolve.parse("2.2")] * 7, per_page=per_page)
    texts = pages(pdf)
    assert len(texts) == count and f"{per_page}. Hashi, easy" in texts[0] and "7. Hashi, easy" in texts[-1]
    assert {tuple(map(round, page.mediabox[2:])) for page in PdfReader(io.BytesIO(pdf)).pages} == {(595, 842)}
    assert "".join(texts).count("Join the islands") == 1


def test_solutions_come_at_the_back():
    front, back = pages(pysolve.book([pysolve.parse("- 4, 3,\n,4 0 0\n,3 0 0", puzzle="kakuro")], solutions=True))
    assert "Solutions" in back and back.count("2") > front.count("2")


def test_named_rules_stand_in_for_an_about_line():
    rules = "{ on(1..2) }.\n%@ rule lit: lamp {L} is on\n:- L = 1..2, not on(L).\n%@ draw label(1,1..2,lamp).\n"
    assert "Lamp L is on." in pages(pysolve.book([pysolve.parse(rules)]))[0]


def test_users_text_is_no_markup():
    title = '#read("a") *Übung* $x$ <b> \\ ★'
    assert title.replace(" ", "") in pages(pysolve.book([pysolve.parse("2.2")], title=title))[0].replace(" ", "")


def test_a_character_that_no_font_has_is_refused():
    with pytest.raises(pysolve.InputError, match="cannot set the book"):
        pysolve.book([pysolve.parse("2.2")], title="\U00016b00")


def test_only_a_pdf_is_replaced_and_only_by_a_whole_book(cli, refusal, write):
    notes, old = write("notes.pdf", "my notes"), write("old.pdf", "%PDF-old")
    assert "is no PDF" in refusal("book", STARS, "-o", notes) and notes.read_text() == "my notes"
    assert "end its name in .pdf" in refusal("book", STARS, "-o", "book.lp")
    assert "has no solution" in refusal("book", STARS, INSTANCES / "hashi" / "none.lp", "-o", old)
    assert "nothing to draw" in refusal("book", write("plain.lp", pigeons(20)), "-o", old)
    assert old.read_text() == "%PDF-old"
    assert cli("book", STARS, "-o", old).returncode == 0 and "1. Star Battle" in pages(old.read_bytes())[0]


def test_a_board_with_several_solutions_gets_a_warning(cli):
    assert "several solutions" in cli("book", INSTANCES / "hashi" / "several.lp", "-o", "book.pdf").stderr


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(pysolve.InputError, match="the extra `book`"):
        pysolve.book([pysolve.parse("2.2")])
