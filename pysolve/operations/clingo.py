"""Race for one solution, or for an optimum, of files that are read just as clingo reads them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pysolve.errors import Declined
from pysolve.events import Event
from pysolve.inputs.assemble import InstanceParts, assemble, ground_instance
from pysolve.inputs.detection import read_ground
from pysolve.inputs.files import File
from pysolve.inputs.settings import Settings
from pysolve.instance import Instance
from pysolve.solving.query import Query
from pysolve.solving.run import answer
from pysolve.syntax.source import Source, joined, scan


class ClingoRequest(NamedTuple):
    """Asks for what `clingo FILE... [MODELS]` finds. It declines where a race would not mean the same."""

    files: Sequence[File]
    constants: Mapping[str, str]
    models: int | None
    warn: Sequence[str]

    def updates(self) -> Iterator[Instance | Event]:
        """Yield the instance, and then the events."""
        instance = self._instance()
        program = instance.program
        wants_one = self.models in (None, 0 if program.may_optimise() else 1)
        has_theory = any(each.code.startswith("#theory") for each in program.statements) or program.system
        if not (wants_one and program.may_choose()) or has_theory or program.incremental_parts is not None:
            raise Declined("clingo's own loop does this")
        yield instance
        yield from answer(instance, Query("list", 1))

    def _instance(self) -> Instance:
        """Load the files as one plain clingo program: with no board formats, no known puzzle and no `%@` lines."""
        settings = Settings(constants=self.constants, warn=self.warn)
        first, *others = texts = [file.text(may_be_empty=True) for file in self.files]
        if not others and first.startswith("asp ") and (ground := read_ground(first, self.files[0].name, "aspif")):
            return ground_instance(ground, settings)
        pairs = zip(self.files, texts, strict=True)
        source = joined(scan(text, file.name, folder=file.folder, confined=False) for file, text in pairs)
        parts = InstanceParts(self.files[0].name, source._replace(notes=()), Source(), None, None, None)
        return assemble(parts, None, settings)
