"""Answer a query: make the planned attempts on one grounding, and work out the answer from their events."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial

from pysolve.errors import Declined, InputError, TooSlow
from pysolve.events import (
    Answered,
    Budget,
    Cost,
    Counted,
    Event,
    Finished,
    Found,
    Goal,
    Improved,
    Incumbent,
    Noted,
    Racing,
    Remark,
    Searching,
    Started,
    Weighed,
)
from pysolve.ground.declared_rules import declared_answer
from pysolve.ground.grounding import Grounding
from pysolve.instance import Instance
from pysolve.result import Tally
from pysolve.runtime.clock import Clock
from pysolve.runtime.machine import usable_cores
from pysolve.runtime.workers import free_after_the_task, is_worker
from pysolve.solving.plan import Attempt, plan
from pysolve.solving.portfolio import portfolio
from pysolve.solving.query import Query, asked_for, listing_limit, modulus_of, question_of, validate
from pysolve.solving.racer import Racer
from pysolve.solving.verify import verified
from pysolve.syntax.atoms import Atoms
from pysolve.syntax.statements import Statement

_last_unraced_encoding: tuple[Statement, ...] | None = None
"""The encoding of this process's last instance, if that needed no race.

Its next instance is then not recorded in aspif, which saves an eighth of the time of a batch of easy boards. If that
one needs a race after all, it is grounded a second time.
"""


def answer(
    instance: Instance,
    query: Query,
    clock: Clock | None = None,
    grounding: Grounding | None = None,
    *,
    is_last: bool = False,
) -> Generator[Event, None, None]:
    """Yield the events of the first attempt that does not decline, ending in `Finished`.

    A caller that needs the ground program too passes the `grounding` of the instance `as_asked`. If this search
    `is_last` in its worker's task, the grounding is freed after that task.
    """
    validate(query)
    asked = asked_for(instance, query)
    goal = goal_for(instance, query)._replace(clock=clock or Clock())
    instance = as_asked(instance, query)
    if instance.program.system:
        from pysolve.solving.theories import answer_by_theory

        yield from answer_by_theory(instance.program, query, goal.limit)
        return
    if query.minimize_variable:
        raise InputError("--minimize-variable is for clingo-dl, and this program has no &diff", hint="use #minimize")
    if query.weighs:
        from pysolve.solving.weighed import weighed

        yield from weighed(instance, query, goal, partial(_plan_and_run, instance, query))
        return
    if asked == "minimum" and instance.why_not.answer_rule and instance.answer_is_its_own:
        raise instance.program.declarations.answer[0].error(instance.why_not.answer_rule, "#show it")
    attempts = plan(instance, query, goal)
    grounding = grounding or _grounding_for(instance, query, attempts)
    start = None
    if query.start:
        from pysolve.solving.start import starting_point

        start = yield from starting_point(grounding, goal, query.start.moves_for(instance.file)[0])
    if start and not start.cost:
        yield from _just_the_start(start, query, goal, grounding)
        return
    if start:
        yield start
    events = _first_to_answer(instance, query, grounding, attempts, Incumbent(start))
    if asked == "count" and not goal.project:
        events = _with_note_on_projection(events, grounding)
    yield from events
    if is_last:
        free_after_the_task(grounding)


def _just_the_start(start: Improved, query: Query, goal: Goal, grounding: Grounding) -> list[Event]:
    """Answer with the solution of `--start`, which without an objective is as good as any."""
    if goal.limit != 1 or (goal.counting and query.n is None):
        hint = "ask for just one with -n 1, or leave out --start"
        raise InputError("without an objective, --start only chooses the one solution to show", hint=hint)
    return [Started("asp"), *grounding.remarks, Found(start.solution), Finished(complete=False)]


def _plan_and_run(instance: Instance, query: Query, grounding: Grounding, goal: Goal) -> Iterator[Event]:
    events = _first_to_answer(instance, query, grounding, plan(instance, query, goal), Incumbent())
    return _with_note_on_projection(events, grounding) if query.kind == "count" else events


def _with_note_on_projection(events: Iterator[Event], grounding: Grounding) -> Iterator[Event]:
    """Pass on a count's events, with a note if two answer sets make one solution. Nothing is grounded just for that."""
    for event in events:
        if isinstance(event, Finished) and grounding.program.may_hide() and grounding.size():
            from pysolve.solving.projection import is_known_to_merge_answer_sets

            if is_known_to_merge_answer_sets(grounding.aspif()):
                yield Noted("the count is of the shown atoms; with its hidden atoms, the program has more answer sets")
        yield event


def as_asked(instance: Instance, query: Query) -> Instance:
    """Return the instance as the engines are to get it, which is without its objective if the query ignores that.

    An engine that is named gets the rules as they are written, since its user may be measuring them.
    """
    if query.engine == "auto" and instance.program.has_disjunction():
        from pysolve.solving.guesses import with_guesses_as_choices

        instance = instance._replace(program=with_guesses_as_choices(instance.program))
    if query.opt_mode != "ignore" or not instance.program.may_optimise():
        return instance
    no_dp = instance.why_not.dp or "it knows only the bundled rules, and their objective is ignored"
    return instance._replace(program=instance.program.without_objective(), why_not=instance.why_not._replace(dp=no_dp))


def _grounding_for(instance: Instance, query: Query, attempts: list[Attempt]) -> Grounding:
    """Prepare the run's grounding. It records aspif if a race, `--start` or a report is likely to read that."""
    program, goal = instance.program, attempts[0].goal
    notes_projection = query.kind == "count" and program.may_hide() and program.incremental_parts is None
    if notes_projection or query.start is not None:
        return Grounding(program, always_record=True)
    expects_race = _may_race(attempts) and program.encoding != _last_unraced_encoding and program.may_choose()
    # A twin costs an easy search some milliseconds, and a tuned encoding is expected to be easy.
    expects_hard_search = expects_race and not (goal.counting or program.declarations.tune)
    by_a_twin = expects_hard_search and is_worker() and goal.cores > 1
    return Grounding(program, always_record=expects_race or query.measure, by_a_twin=by_a_twin)


def _may_race(attempts: list[Attempt]) -> bool:
    return any(len(attempt.racers) > 1 for attempt in attempts)


def _first_to_answer(
    instance: Instance, query: Query, grounding: Grounding, attempts: list[Attempt], incumbent: Incumbent
) -> Iterator[Event]:
    """Make the attempts in turn. They share the grounding, and each starts from the best that the others found.

    An attempt that has reported part of the answer is committed: if it then declines, no other is made.
    """
    global _last_unraced_encoding
    _last_unraced_encoding = None
    unable: set[str] = set()
    refusals: list[Declined] = []
    for attempt in attempts:
        racers = [each for each in attempt.racers if each.engine not in unable]
        if not racers and not attempt.is_in_parts:
            continue
        if refusals:
            yield Remark(str(refusals[-1]))
        goal = attempt.goal._replace(incumbent=partial(Incumbent, *incumbent))
        committed = has_raced = False
        try:
            for event in _run_attempt(instance, query, grounding, attempt._replace(racers=racers, goal=goal)):
                if not committed:
                    committed = isinstance(event, Found | Counted | Weighed)
                    incumbent = incumbent.after(event)
                    has_raced = has_raced or isinstance(event, Racing)
                yield event
            if _may_race(attempts) and instance.program.encoding and attempt is attempts[0] and not has_raced:
                _last_unraced_encoding = instance.program.encoding
            return
        except Declined as refusal:
            if committed:
                raise
            refusals.append(refusal)
            unable.update(_unable_engines(refusal, racers, goal))
    raise refusals[-1]


def _unable_engines(refusal: Declined, racers: list[Racer], goal: Goal) -> list[str]:
    """Name the engines that would decline again. One that may only have run out of budget gets another chance."""
    if isinstance(refusal, TooSlow) or goal.budget is Budget.SECONDS:
        return []
    tried = racers[:1] if goal.in_background else racers
    return [racer.engine for racer in tried if not racer.budget]


def goal_for(instance: Instance, query: Query) -> Goal:
    """Turn a user's query into the goal that the engines are given."""
    wanted, asked = listing_limit(instance, query), asked_for(instance, query)
    project = query.project and instance.program.has_projection()  # Without `#project`, the shown atoms count.
    is_plain_listing = asked == "solutions" and not (query.consequences or query.selects)
    return Goal(
        limit=wanted,
        counting=asked == "count" and wanted is not None,  # Listing them all counts them too.
        modulus=modulus_of(instance, query),
        sat_solver=query.sat_solver,
        relax=query.relax,
        memory_limit=query.memory_limit,
        clasp=query.clasp,
        project=project and not query.consequences,
        consequences=query.consequences,
        measure=query.measure,
        cores=query.cores or usable_cores(),
        streams=query.streams and is_plain_listing and not (query.costs or instance.program.declarations.draw),
    )


def optimum_of(instance: Instance, reached: Cost | None = None, memory_limit: int | None = None) -> Cost | None:
    """Find the optimal cost: empty without an objective, and None without a solution.

    `reached` is the cost of a known solution. The search stops as soon as its bound meets that.
    """
    tally = Tally(instance)
    with closing(answer(instance, Query("list", 1, memory_limit=memory_limit))) as events:
        for event in events:
            tally.add(event)
            if reached and tally.bound == reached:
                return reached
    return (tally.optimum or ()) if tally.found else None


def minimum_of(instance: Instance, solution: Atoms, cost: Cost) -> int | None:
    """Return the minimum that the puzzle asks for, given an optimal solution; None if the encoding does not tell."""
    if not cost or instance.why_not.answer_rule:
        return None
    return declared_answer(instance.program, solution) if instance.program.declarations.answer else cost[0]


def _run_attempt(instance: Instance, query: Query, grounding: Grounding, attempt: Attempt) -> Iterator[Event]:
    """Run one attempt, and yield its events with the answer added, ending in `Finished`."""
    goal = attempt.goal
    if attempt.is_in_parts:
        from pysolve.solving.parts import in_parts

        events = in_parts(instance, grounding, goal, partial(_answer_part, query))
    else:
        yield Started(attempt.racers[0].engine)
        racers = portfolio(instance, grounding, attempt.racers, goal.cores) if attempt.is_portfolio else attempt.racers
        events = _run_racers(instance, grounding, racers, _with_one_to_spare(goal))
    with closing(events):
        if goal.weighing:
            yield from events
            yield Finished(complete=False)
        elif goal.consequences:
            yield from _consequences(events, grounding, goal)
        else:
            yield from _with_answer(events, instance, goal, asked_for(instance, query))


def _answer_part(query: Query, part: Instance, goal: Goal, engine: str) -> Iterator[Event]:
    query = query._replace(engine=engine)
    attempts = [attempt for attempt in plan(part, query, goal) if not attempt.is_in_parts]
    return _first_to_answer(part, query, Grounding(part.program), attempts, Incumbent())


def _run_racers(
    instance: Instance, grounding: Grounding, racers: list[Racer], goal: Goal
) -> Generator[Event, None, None]:
    """Run one racer in this process, or race several. A background search is joined once it says `Searching`."""
    with closing(verified(racers[0].engine, instance, grounding, racers[0].adapted(goal))) as first:
        if len(racers) == 1 or goal.in_background:
            for event in first:
                if isinstance(event, Searching):
                    break
                yield event
            else:  # It has ended without help.
                return
        from pysolve.solving.race import race

        yield from race(instance, grounding, racers, goal, resident=first if goal.in_background else None)


def _with_answer(events: Iterator[Event], instance: Instance, goal: Goal, asked: str) -> Iterator[Event]:
    """Pass on the events, up to the last solution that is wanted, and add the puzzle's answer."""
    tally = Tally(instance, keep=0)
    for event in events:
        tally.add(event)
        if isinstance(event, Found):
            if goal.limit is not None and tally.found > goal.limit:
                break
            if asked == "minimum" and tally.found == 1:
                yield from _minimum(instance, event.solution, tally.optimum or ())
        elif isinstance(event, Counted):
            yield Answered(goal.reduced(event.total))
        yield event
    complete = _lists_all(tally, _with_one_to_spare(goal))
    if asked == "count" and complete and tally.count is None:
        yield Answered(goal.reduced(tally.found))
    if asked == "minimum" and not tally.found:
        yield Answered(question_of(instance).otherwise)
    if instance.doubt and not tally.found and not (tally.count and tally.count.solvable):
        yield Remark(instance.doubt, warning=True)
    yield Finished(complete)


def _with_one_to_spare(goal: Goal) -> Goal:
    """Raise the goal's limit by one, since one more solution tells whether those listed are all.

    A single solution is not worth that proof, and a count tells it anyway.
    """
    if goal.limit is None or goal.limit <= 1 or goal.counting:
        return goal
    return goal._replace(limit=goal.limit + 1)


def _lists_all(tally: Tally, goal: Goal) -> bool:
    if tally.count:
        return tally.count.exact and tally.count.total == tally.found
    if goal.counting:  # An engine that gives no count has found no solution.
        return True
    return goal.limit is None or tally.found < goal.limit


def _minimum(instance: Instance, solution: Atoms, cost: Cost) -> Iterator[Event]:
    number = minimum_of(instance, solution, cost)
    yield Answered(number)
    if number is None:
        reason = instance.why_not.answer_rule if cost else "the encoding has no objective"
        yield Remark(f"no minimum: {reason}", warning=True)


def _consequences(events: Iterator[Event], grounding: Grounding, goal: Goal) -> Iterator[Event]:
    """Merge the solutions into one row: the atoms of some solution (brave), or of every one (cautious).

    Part of that row would mean nothing, so it comes last. As in clingo, `#project` restricts it.
    """
    projected = grounding.projected_terms()
    brave = goal.consequences == "brave"
    row: Atoms | None = None
    for event in events:
        if isinstance(event, Found):
            if row is None:
                row = event.solution
            row = row | event.solution if brave else row & event.solution
        elif not isinstance(event, Improved):
            yield event
    if row is not None:
        yield Found(row if projected is None else row & projected)
    yield Finished(complete=True)
