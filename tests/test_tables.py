"""CSV files as facts, and solutions as tables."""

import csv

import pytest

import pysolve
from pysolve.output.words import Style, listed_text

STAFF = 'name,grade,pay\nAnna,senior,14\n"Bo, ""B""",junior,-2\nChloé,senior,12\n'
FACTS = {'staff("Anna",senior,14)', 'staff("Bo, \\"B\\"",junior,-2)', 'staff("Chloé",senior,12)'}
LEAD = "1 { lead(Name,Pay) : staff(Name,senior,Pay) } 1. :~ lead(_,Pay). [Pay] #show lead/2."
SEMICOLONS = 'name;grade;pay\r\nAnna;senior;14\r\n"Bo, ""B""";junior;-2\r\nChloé;senior;12\r\n'


@pytest.mark.parametrize(
    "saved",
    [
        STAFF.encode(),
        STAFF.encode("utf-8-sig"),
        SEMICOLONS.encode("cp1252"),
        f"sep=;\n{SEMICOLONS}".encode(),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"\n{STAFF}\n,,\n".replace("14\n", " +14 \n\n").encode(),
        STAFF.replace("\n", ",,\n").encode(),
    ],
)
def test_a_table_as_spreadsheets_save_it(write, saved):
    assert pysolve.solve(pysolve.load(data=write("staff.csv", saved))).solutions == (FACTS,)


def test_a_cell_is_never_rules(write):
    cells = ["a). b(c", "not", "X", "1..3", "#sup", "%x", "two\nlines", "24.12.2026", "a\\"]
    path = write("Odd Name.csv", "cell\n" + "".join(f'"{cell}"\n' for cell in cells))
    (solution,) = pysolve.solve(pysolve.load(data={"cell": path})).solutions
    assert solution.rows("cell") == sorted((cell,) for cell in cells) and len(solution) == len(cells)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a,b\n1,2.5", "t.csv:2: row 2, column 2 (b) has 2.5"),
        ("a;b\n1;2,5", "row 2, column 2 (b) has 2,5"),
        ("a,b\n1,1E+06", "row 2, column 2 (b) has 1E+06"),
        ("a,b\n1,2\n\n,3", "row 4, column 1 (a) is empty"),
        ("a,b\n1", "row 2 has 1 cell and the header 2, from column 2"),
        ("a,b\n1,2,3", "row 2 has 3 cells and the header 2, from column 3"),
        ("a\n3000000000", "32 bits"),
        ("1,2\n3,4", "lost as the header"),
        ("Staff,\na,b\n1,2", "column 2 has no name"),
        ('a,b\n"1,2', "check its quotes"),
    ],
)
def test_a_bad_cell_is_named(refusal, write, text, words):
    write("t.csv", text)
    assert words in refusal("-", "--data", "t.csv", stdin="a.")


def test_a_string_among_numbers_gets_a_warning(write):
    warnings = [pysolve.load(data=write("t.csv", f"n\n1\n{odd}\n3")).warnings for odd in ("(2)", "none")]
    assert "row 3, column 1 has (2) among numbers" in warnings[0][0] and not warnings[1]


def test_a_table_beside_rules_gets_the_advice(refusal, write):
    assert "--data staff.csv" in refusal(write("lead.lp", LEAD).name, write("staff.csv", STAFF).name)
    assert "NAME=FILE" in refusal("lead.lp", "--data", write("Staff.csv", STAFF))


def test_a_table_on_the_screen_and_in_a_file(cli, write, tmp_path):
    arguments = [write("lead.lp", LEAD), "--data", f"staff={write('team.csv', STAFF + '=1+1,senior,12')}"]
    assert "Name   Pay\nChloé   12\n" in cli(*arguments, "--table", "lead", "0").stdout
    assert cli(*arguments, "--table", "lead/2", "--csv", "out.csv", "0").stdout.startswith("Optimal cost: 12")
    with open(tmp_path / "out.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["solution", "Name", "Pay"] and sorted(row[1] for row in rows) == ["'=1+1", "Chloé"]


def test_nothing_is_lost_to_a_table(cli, refusal, write):
    rules, data = write("lead.lp", LEAD), write("staff.csv", STAFF)
    for target in (rules, data, write("notes.txt", "mine")):
        assert "name another" in refusal(rules, "--data", data, "--table", "lead", "--csv", target)
    assert "did you mean lead/2" in refusal(rules, "--data", data, "--table", "laed")
    kept = write("old.csv", "kept")
    assert cli(rules, "--table", "lead", "--csv", kept).returncode == 0 and kept.read_text() == "kept"


def test_a_long_solution_has_paragraphs_on_a_terminal_only():
    solution = frozenset({*(f'p({n},"a b")' for n in range(30)), "q(1)", "done"})
    paragraphs = listed_text(solution, Style(is_terminal=True)).split("\n\n")
    assert [each[0] for each in paragraphs] == ["d", "p", "q"] and '"a\nb"' not in paragraphs[1]
    assert max(map(len, paragraphs[1].split("\n"))) <= 100 and "\n" not in listed_text(solution, Style())
