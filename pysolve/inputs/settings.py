"""What a user says about how files are to be read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pysolve.declarations.encoding import Encoding, read_encoding
from pysolve.errors import InputError
from pysolve.syntax.text import Data, read_bytes

if TYPE_CHECKING:
    from pysolve.ground.functions import Context


class Settings(NamedTuple):
    """The keywords of `load`, and the options of the same names."""

    puzzle: str | None = None
    format: str | None = None
    encoding: str | None = None
    rules: Sequence[str] = ()
    constants: Mapping[str, int | str] = {}
    without: Sequence[str] = ()
    map: str | None = None
    """A file of rules that turn the encoding's atoms into another's."""
    facts: str | None = None
    """The facts that were given as Python values, in clingo's syntax."""
    weights: str | None = None
    """The binary predicate that `--weights` names. Its facts are accepted though no rule reads them."""
    needs_instance: bool = True
    """Whether an encoding without its required inputs is refused."""
    no_puzzle: bool = False
    """Whether the files are a program of their own, whatever puzzle they resemble."""
    tables: Sequence[tuple[str, str]] = ()
    """CSV files, each with the name of the predicate that its rows are facts of."""
    assume: Sequence[str] = ()
    allow_scripts: bool = False
    context: "Context | None" = None
    is_submission: bool = False
    """Whether the encoding is being marked, so that its scripts never run."""
    warn: Sequence[str] = ()
    """The values of clingo's `--warn`."""
    data: Mapping[str, Data] = {}
    """What the files of rules hold, by path. They are read once, however many instances use them."""

    @property
    def adds_rules(self) -> bool:
        """Whether an instance gets rules, facts or constants beside those of its own files."""
        return bool(self.encoding or self.rules or self.constants or self.tables or self.facts or self.assume)

    def prepared(self) -> "Settings":
        """Return the settings with their files read, and with the puzzle `none` taken for no puzzle."""
        settings = self._replace(puzzle=None, no_puzzle=True) if self.puzzle == "none" else self
        return settings.having_read([self.encoding, self.map, *self.rules, *dict(self.tables)])

    def having_read(self, paths: Iterable[str | None]) -> "Settings":
        """Return the settings with the files at these paths read into `data`. Errors wait until a file is used."""
        unread = dict.fromkeys(path for path in paths if path is not None and path not in self.data)
        if "-" in unread:
            raise InputError("--encoding, --rules and --data take a file, not standard input")
        return self._replace(data={**self.data, **{path: read_bytes(path) for path in unread}})

    def rules_in(self, path: str) -> Encoding:
        """Parse one of the files of rules."""
        return read_encoding(path, self.data.get(path))
