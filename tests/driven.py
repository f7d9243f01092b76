"""Time limits that come when a test says, and not when the machine's speed has it."""

from math import inf

from pysolve.cli.rendering import Listed
from pysolve.comparing import random_runs
from pysolve.comparing.findings import Finding
from pysolve.debugging.explain import Explanation
from pysolve.equivalence.check import Equivalence
from pysolve.events import Found, Improved, Measured, Shortlisted, Started
from pysolve.instance import Instance
from pysolve.measuring.profile import Profile
from pysolve.reasoning.check import Verdict
from pysolve.runtime.limits import Limits
from pysolve.runtime.pool import Pool
from pysolve.runtime.workers import Warned

LONG = 3600
"""A time limit that never comes by itself."""


def be_patient(patch=setattr):
    """Lift the limits that `compare` sets by default."""
    patch(Limits, "with_default", lambda limits, _: limits._replace(seconds=limits.seconds or LONG))
    patch(random_runs, "_SHRINK_SECONDS", LONG)


def time_limit_when(condition, patch=setattr):
    """A task's time is up as soon as the messages that it has sent meet the condition."""
    messages_of, sent = Pool._messages_of, {}

    def watched(pool, number):
        messages = messages_of(pool, number)
        running = pool._running.get(number)
        if running and running.limits.seconds:
            sent.setdefault(running.started, []).extend(messages)
            if condition(sent[running.started]):
                pool._running[number] = running._replace(started=-inf)
        return messages

    patch(Pool, "_messages_of", watched)


def of_type(kind, messages):
    return [message for message in messages if isinstance(message, kind)]


def grounding(messages):
    return of_type(Started, messages)


def searching(messages):
    return of_type(Measured, messages)


def there_is_a_cost(messages):
    return of_type(Improved, messages)


def three_are_sent(messages):
    return len(messages) >= 3


def a_thousand_are_listed(messages):
    return len(of_type(Found, messages)) + sum(map(len, of_type(Listed, messages))) >= 1000


def three_are_shortlisted(messages):
    return any(len(each.solutions) == 3 for each in of_type(Shortlisted, messages))


def a_rule_has_run_away(messages):
    return any(profile.at_work and profile.at_work.ground > 100 for profile in of_type(Profile, messages))


def it_is_valid(messages):
    return of_type(Verdict, messages)


def it_is_said_to_be_valid(messages):
    return any("This is a solution." in text for text in of_type(str, messages))


def the_status_is_compared(messages):
    return any(each.compared for each in of_type(Equivalence, messages))


def asp_or_sat_has_a_solution(messages):
    return any(row.engine in ("asp", "sat") and row.solvable for row in of_type(Finding, messages))


def asp_searches_among_sixty(messages):
    is_sixty = any(each.file == "n60.lp" for each in of_type(Instance, messages))
    return is_sixty and Started("asp") in messages and searching(messages)


def there_is_an_explanation(messages):
    return of_type(Explanation, messages)


def there_is_a_warning(messages):
    return of_type(Warned, messages)
