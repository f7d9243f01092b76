"""The commands, grouped by the job that they serve, as `--help` shows them."""

from typing import NamedTuple


class Entry(NamedTuple):
    """What is known of a command before its module is imported."""

    module: str
    """Its module in `commands`."""
    summary: str
    common_options: str = ""
    """The options that its help lists first."""


JOBS = {
    "solve and optimise": {
        "solve": Entry(
            "solve",
            "answer the puzzle's question, or find an optimum (the default)",
            "-n --all --unique -c --engine --time-limit --svg --json -q",
        ),
        "list": Entry("list", "list the puzzles, engines and bundled instances", "--json"),
        "serve": Entry("serve", "open a local page to work on rules, set a board and play it", "--port --no-browser"),
    },
    "write and debug an encoding": {
        "new": Entry("new", "start an encoding of your own"),
        "lint": Entry("debug", "look for the usual slips in an encoding", "-c --json"),
        "explain": Entry("debug", "say why there is no solution", "--all --minimal -c --svg --json"),
        "why": Entry("debug", "say why an atom holds, or why it does not", "--atom --solution --all -c --json"),
        "check": Entry("reason", "say which rule a solution breaks", "--solution --partial --costs --json"),
        "profile": Entry("profile", "say which rule makes the ground program large", "-c --encoding --time-limit"),
    },
    "count": {
        "count": Entry(
            "solve",
            "count the solutions; under an objective, the optimal ones",
            "--weights --marginals --modulus -c --engine --time-limit --json -q",
        ),
        "sample": Entry("solve", "draw solutions at random, uniformly or by weight", "-n --seed --weights -c --json"),
    },
    "compare and mark": {
        "compare": Entry(
            "compare",
            "run every engine, or several encodings, and exit 1 if they disagree",
            "--encoding --random --puzzle --csv --feedback --time-limit",
        ),
        "bench": Entry(
            "bench", "time encodings and engines on many instances", "--encoding --engine --time-limit --csv --svg"
        ),
    },
    "set puzzles": {
        "generate": Entry("generate", "make new boards", "--size --seed --grade --symmetry --count --to --svg"),
        "hint": Entry(
            "reason", "give the easiest next step, or all steps", "--solution --unfold --walk --puzzle --svg"
        ),
        "grade": Entry("reason", "say how hard a board is for a person", "--puzzle --json -q"),
        "book": Entry("book", "make a PDF of boards to print", "-o --per-page --solutions --title --puzzle"),
    },
    "work with other programs": {
        "clingo": Entry("", "take clingo's own command line, and give its output and exit codes"),
        "convert": Entry("write", "write an instance in another format", "--to --puzzle --svg"),
        "export": Entry("write", "write the ground program as cnf, wcnf, aspif or text", "--to -c"),
    },
}
COMMANDS = {name: entry for commands in JOBS.values() for name, entry in commands.items()}
EXIT_CODES = "exit codes: 0 answered, 1 a check failed, 2 bad input or declined, 3 a limit, 130 interrupted"


def overview() -> str:
    """List the commands under their jobs."""
    paragraphs = []
    for job, commands in JOBS.items():
        paragraphs.append("\n".join([f"{job}:", *(f"  {name:10}{entry.summary}" for name, entry in commands.items())]))
    return "\n\n".join([*paragraphs, "`pysolve COMMAND --help` lists a command's options. Those below are solve's."])
