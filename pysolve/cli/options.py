"""The options that several commands share. docs/commands.md describes them."""

from argparse import ArgumentParser, Namespace, _ArgumentGroup

from pysolve.cli.rendering import View
from pysolve.cli.values import Once, assignment, byte_count, positive, whole_from
from pysolve.errors import InputError, excerpt
from pysolve.inputs.arguments import Reading
from pysolve.inputs.settings import Settings
from pysolve.output.words import Style
from pysolve.runtime.limits import Limits
from pysolve.syntax.values import table_named

_FORMATS = "facts, grid, aspif, cnf, wcnf, or one that `pysolve list` gives for the puzzle"


class Options(Namespace):
    """The parsed command line. A command that lacks one of these options sees its default."""

    json = False
    svg: str | None = None
    solution: str | None = None
    start: str | None = None
    encoding: str | None = None
    map: str | None = None
    parallel_mode: str | None = None
    weights: str | None = None
    needs_instance: bool = True

    @property
    def limits(self) -> Limits:
        """The limits for each instance."""
        return Limits(self.time_limit, self.memory_limit)

    @property
    def style(self) -> Style:
        """What the terminal can show."""
        return Style(self.ascii, self.colour, self.on_terminal)

    @property
    def view(self) -> View:
        """How findings are to be shown."""
        return View(self.json, self.quiet, bool(self.svg), self.style)

    @property
    def reading(self) -> Reading:
        """Whether the files are joined, or each run alone."""
        if self.together:
            return "together"
        return "each" if self.each else None

    def settings(self) -> Settings:
        """Gather what the options say of the files, and read the files of rules."""
        constants: dict[str, str] = {}
        for name, value in self.const:
            if constants.setdefault(name, value) != value:
                raise InputError(f"-c gives {excerpt(name)} two values", hint="keep one")
        settings = Settings(self.puzzle, self.format, self.encoding, self.rules, constants, self.without, self.map)
        settings = settings._replace(tables=list(map(table_named, self.data)), assume=self.assume, warn=self.warn)
        settings = settings._replace(allow_scripts=self.allow_scripts)
        return settings._replace(weights=self.weights, needs_instance=self.needs_instance).prepared()


def add_input(parser: ArgumentParser, *, several_encodings: bool = False) -> None:
    """Add the FILE arguments, the options that say how to read them, and the limits."""
    parser.add_argument(
        "files", metavar="FILE", nargs="*", help="a file, a folder, a game ID, a URL, or - for standard input"
    )
    group = parser.add_argument_group("what the files mean")
    reading = group.add_mutually_exclusive_group()
    reading.add_argument("--together", action="store_true", help="join all the files into one program, as clingo does")
    reading.add_argument("--each", action="store_true", help="run each file alone")
    group.add_argument("--puzzle", metavar="NAME", action=Once, help="the puzzle, where the file does not say; or none")
    group.add_argument("--format", metavar="NAME", action=Once, help=_FORMATS)
    if several_encodings:
        words = "use these rules in place of the puzzle's; give it again for more, or name a folder"
        group.add_argument("--encoding", metavar="FILE", dest="encodings", action="append", default=[], help=words)
        group.add_argument("--map", metavar="FILE", action=Once, help="rules that give the reference's atoms")
    else:
        group.add_argument("--encoding", metavar="FILE", action=Once, help="use these rules in place of the puzzle's")
    group.add_argument("--rules", metavar="FILE", action="append", default=[], help="add these rules")
    group.add_argument(
        "-c", "--const", metavar="NAME=VALUE", action="append", default=[], type=assignment, help="set a #const"
    )
    group.add_argument("--without", metavar="RULE", action="append", default=[], help="switch a named rule off")
    words = "each row below the header is a fact of NAME, by default the file's stem"
    group.add_argument("--data", metavar="[NAME=]FILE.csv", action="append", default=[], help=words)
    words = "set an #external, or keep the solutions in which this holds"
    group.add_argument("--assume", metavar="LITERAL", action="append", default=[], help=words)
    group.add_argument(
        "--allow-scripts", action="store_true", help="run #script (python) blocks, for their @-functions"
    )
    add_limits(parser, batches=True)


def add_limits(parser: ArgumentParser, *, batches: bool = False) -> None:
    group = parser.add_argument_group("limits and batches" if batches else "limits")
    group.add_argument("--time-limit", metavar="SECONDS", type=positive, help="for each instance, grounding included")
    group.add_argument(
        "--memory-limit", metavar="SIZE", type=byte_count, help="for each instance: 500M, 2G; a bare number is MiB"
    )
    if batches:
        group.add_argument("-j", "--jobs", metavar="N", type=whole_from(1), help="how many instances run at once")
        group.add_argument("--cluster", metavar="ADDRESS", action=Once, help="run the batch on a Dask scheduler")


def add_search(parser: ArgumentParser) -> None:
    """Add the options that the engines' search takes: `--modulus`, `--sat-solver` and `--no-relax`."""
    parser.add_argument("--modulus", metavar="M", type=whole_from(1), help="give the count modulo M")
    parser.add_argument("--sat-solver", metavar="NAME", help="PySAT's back end; see `pysolve list`")
    parser.add_argument("--no-relax", action="store_false", dest="relax", help="pure SAT search, without the LP")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one JSON object a line for each instance")


def add_svg(parser: ArgumentParser) -> None:
    parser.add_argument("--svg", metavar="FILE", action=Once, help="draw into this file")


def add_solution(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--solution", metavar="FILE", action=Once, help="atoms, facts, a part-filled grid, or what --json prints"
    )


def add_costs(parser: ArgumentParser | _ArgumentGroup) -> None:
    parser.add_argument("--costs", action="store_true", help="say what each weak constraint costs, and where")
