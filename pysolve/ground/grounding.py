"""The one grounding of a run, which all its engines share.

Whichever engine comes first has the program grounded. The others read it as aspif, or load that into clasp, so they
all agree on the atoms' numbers. Libraries are imported late, since a DP may answer with no grounding at all.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pysolve.errors import Declined
from pysolve.events import Event, Remark, Settled
from pysolve.ground.program import EDGE, EXTERNAL, PROJECT, THEORY, Objective, Program, has_line
from pysolve.syntax.atoms import Atoms, signature

if TYPE_CHECKING:
    from pysolve.ground.arrays import ProgramArrays
    from pysolve.ground.clasp import Clasp
    from pysolve.ground.grounder import Grounder
    from pysolve.ground.outputs import Outputs
    from pysolve.ground.recording import Recording
    from pysolve.ground.twin import TwinRecording

_SLOW_SECONDS = 1.0
_LARGE = 250_000
"""The bytes of aspif from which arrays save more time than numpy's import takes."""
_MANY_ATOMS = 2_000


class Grounding:
    """A program, grounded when it is first needed. A fork shares all of it, and a pickle keeps the aspif."""

    def __init__(
        self, program: Program, *, always_record: bool = False, by_a_twin: bool = False, reads: str | None = None
    ) -> None:
        """Hold the program, and ground nothing yet.

        With `always_record`, aspif is written even if clasp comes first, for the engines or figures that follow.
        `by_a_twin` leaves that writing to another process, unless the program has steps or calls functions.
        `reads` names a predicate of two arguments, whose atoms are kept for `atoms_read`.
        """
        self.program, self._always_record, self._reads = program, always_record, reads
        self._by_a_twin = by_a_twin and program.incremental_parts is None and program.functions is None
        self._read: dict[str, bool] = {}
        self.remarks: list[Event] = []
        """clingo's warnings, and what there is to say of grounding in steps."""
        self.seconds = 0.0
        self.atoms = program.ground.atoms if program.ground else 0
        self._aspif = program.ground.aspif if program.ground else None
        self._rules: int | None = None
        self._recording: Recording | TwinRecording | None = None
        self._clasp: Clasp | None = None
        self._arrays: ProgramArrays | None = None
        self._outputs: Outputs | None = None
        self.settled: Atoms = frozenset()
        """The shown atoms that an `Improved` may leave out, since a `Settled` has named them."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_recording": None, "_clasp": None, "_arrays": None}

    def aspif(self) -> bytes:
        """Return the ground program in aspif. Raises `Declined` if there can be none."""
        self.program.refuse_steps()
        if self._aspif is None and self._recording is None:
            from pysolve.ground.grounder import grounder_for

            self._ground(grounder_for(self.program), record=True, beside_clasp=False)
        return self._recorded()

    def arrays(self) -> "ProgramArrays | None":
        """Return the ground program in arrays. None if it has externals, `#edge` or theory atoms."""
        if self._arrays is None and not has_line(self.aspif(), EXTERNAL, EDGE, THEORY):
            from pysolve.ground.arrays import read_arrays

            self._arrays = read_arrays(self.aspif())
        return self._arrays

    def outputs(self) -> "Outputs":
        """Return what the ground program shows."""
        from pysolve.ground.outputs import Outputs

        self._outputs = self._outputs or Outputs(self.aspif())
        return self._outputs

    def atoms_read(self) -> dict[str, bool]:
        """Return the atoms of the predicate that `reads` names, each with whether it is a fact."""
        facts = self.outputs().facts
        if self.program.ground:  # It knows only what it shows.
            return {atom: True for atom in sorted(facts) if signature(atom) == f"{self._reads}/2"}
        return self._read

    def settle(self) -> Iterator[Settled]:
        """Yield the shown facts, once, if there are very many. A program that was not recorded has none."""
        if self.settled or self.atoms <= _MANY_ATOMS or not self.is_recorded:
            return
        try:
            aspif = self._recorded()
        except Declined:
            return
        facts = aspif.count(b" 0\n4 ")  # Near enough, and far quicker than parsing the outputs.
        if facts <= _MANY_ATOMS:
            return
        conditional = aspif.count(b"\n4 ") - facts
        if facts > _MANY_ATOMS + conditional:
            self.settled = self.outputs().facts
            yield Settled(self.settled)

    def projected_terms(self) -> set[str] | None:
        """Return the shown terms that are facts or hang on a projected atom. None if nothing is projected."""
        if not (self.program.has_projection() and has_line(self.aspif(), PROJECT)):
            return None
        from pysolve.ground.aspif import numeric_rows, outputs_and_rest

        outputs, rest, _ = outputs_and_rest(self.aspif())
        atoms = {atom for row in numeric_rows(rest) if row[0] == PROJECT for atom in row[2:]}
        return {term for term, condition in outputs if atoms.issuperset(condition)} if atoms else None

    def is_large(self) -> bool:
        """Whether the ground program is best read into arrays."""
        return len(self.aspif()) >= _LARGE

    @property
    def objective(self) -> Objective:
        """The objective, as far as clasp has been given any."""
        return self._clasp.objective if self._clasp else {}

    @property
    def was_slow(self) -> bool:
        """Whether grounding took so long that any search will be slow to start, too."""
        return self.seconds > _SLOW_SECONDS

    @property
    def bytes_per_atom(self) -> float:
        """The size of the aspif, beside its atoms. That is an estimate from below, since it waits for no twin."""
        size = self._recording.bytes_so_far if self._recording else len(self._aspif or b"")
        return size / max(1, self.atoms)

    @property
    def awaits_its_twin(self) -> bool:
        """Whether the aspif is yet to be read from a twin."""
        return self._by_a_twin and self._recording is not None

    @property
    def is_recorded(self) -> bool:
        """Whether the program has been grounded into aspif, as it is when a race is expected."""
        return self._aspif is not None or self._recording is not None

    def size(self) -> tuple[int, int] | None:
        """Count the atoms and the rules of a program that has been grounded. None if it was not recorded."""
        if self._rules is None and self.is_recorded:
            with suppress(Declined):
                self._rules = self._recorded().count(b"\n1 ")
        return None if self._rules is None else (self.atoms, self._rules)

    def clasp(self, options: Sequence[str], *, lists: bool) -> "Clasp":
        """Return clasp with the program in it. The first call sets its options, and says if it will list solutions."""
        if self._clasp is None:
            from pysolve.ground.clasp import Clasp
            from pysolve.ground.grounder import Grounder, grounder_for

            grounder = grounder_for(self.program, options) if self._aspif is None else Grounder((), options=options)
            clasp = Clasp(grounder.control, optimises=self.program.may_optimise(), lists=lists)
            if self._aspif is None:
                self._ground(grounder, record=self._always_record, beside_clasp=True)
            else:
                clasp.load(self._aspif)
            self._clasp = clasp
        return self._clasp

    def forget_clasp(self) -> None:
        """Drop a control that has failed or is closed, with whatever it was recording."""
        self._clasp = self._recording = None

    def _ground(self, grounder: "Grounder", *, record: bool, beside_clasp: bool) -> None:
        started = time.perf_counter()
        recording = self._start_recording(grounder, beside_clasp=beside_clasp) if record else None
        if self.program.incremental_parts is None:
            grounder.ground()
        else:
            from pysolve.ground.incmode import ground_in_steps

            self.remarks += ground_in_steps(grounder)
        if self._reads:
            atoms = grounder.control.symbolic_atoms.by_signature(self._reads, 2)
            self._read = {str(atom.symbol): atom.is_fact for atom in atoms}
        if recording:
            recording.end()
            self.atoms = recording.atoms
        self._recording, self.seconds = recording, time.perf_counter() - started
        self.remarks += [Remark(warning, warning=True) for warning in grounder.warnings()]

    def _start_recording(self, grounder: "Grounder", *, beside_clasp: bool) -> "Recording | TwinRecording":
        if beside_clasp and self._by_a_twin:
            from pysolve.ground.twin import TwinRecording

            return TwinRecording(grounder)
        from pysolve.ground.recording import Recording

        return Recording(grounder.control, beside_clasp=beside_clasp)

    def _recorded(self) -> bytes:
        """Return the recorded aspif. A recording that has failed is kept, since another try would fail as well."""
        if self._aspif is None:
            assert self._recording is not None
            self._aspif, self._recording = self._recording.read(), None
        return self._aspif
