"""`pysolve compare` with several encodings."""

from collections.abc import Sequence

from pysolve.cli import clingo_habits
from pysolve.cli.jobs import jobs_for_encodings
from pysolve.cli.options import Options
from pysolve.cli.progress import Progress
from pysolve.comparing.marking import Case, Mark, Marking, Round, pool_for
from pysolve.errors import InputError, printable
from pysolve.inputs.writing import write_board
from pysolve.instance import Instance
from pysolve.output import records
from pysolve.output.comparisons import marks_text


def run_marking(options: Options, encodings: Sequence[str]) -> int:
    seed = options.seed or 0
    options.seed = None if options.random else options.seed
    _refuse_search_options(options)
    progress = Progress()
    rounds: list[Round] = []
    with pool_for(options.jobs, options.limits) as pool:
        jobs = [] if options.random else jobs_for_encodings(options, encodings, pool)
        marking = Marking(encodings, options.settings, pool)

        def tick() -> None:
            progress.show(len(rounds), options.random or len(jobs))

        cases = [Case(job.name, job.files) for job in jobs]
        for done in marking.of_random(options.random, seed, tick) if options.random else marking.of_cases(cases, tick):
            rounds.append(done)
            if options.json:
                progress.clear()
                print(records.dumps(_record(done, random=bool(options.random))), flush=True)
    progress.clear()
    marks = rounds[-1].overall
    if options.quiet and not options.json:
        print("\n".join(f"{printable(mark.file)}: {mark.outcome}" for mark in marks))
    elif not options.json:
        print(marks_text(rounds, options.style))
    return _exit_code(marks)


def _refuse_search_options(options: Options) -> None:
    given = {
        "--cluster": options.cluster,
        "--modulus": options.modulus,
        "--sat-solver": options.sat_solver,
        "--no-relax": not options.relax,
        "an option of clasp's": clingo_habits.clasp_options(options),
    }
    for option, value in given.items():
        if value:
            raise InputError(f"{option} has no effect when several encodings are compared", hint="leave it out")


def _record(done: Round, *, random: bool) -> records.Record:
    """Over random instances, each row has the verdicts so far, so the last has them all."""

    def name(instance: Instance) -> str:
        return write_board(instance, "facts") if random else instance.file

    start = records.heading(done.case.name, [file.path for file in done.case.files], done.puzzle)
    return start | records.of_marks(done.overall if random else done.own, done.solvable, name)


def _exit_code(marks: Sequence[Mark]) -> int:
    outcomes = {mark.outcome for mark in marks}
    if "differs" in outcomes:
        return 1
    if "error" in outcomes:
        return 2
    return 3 if any(mark.at_limit for mark in marks) else 0
