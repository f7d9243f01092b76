"""Read the probabilities of shown atoms, from facts such as `prob(up(1,2),"0.9")` or from Python values."""

import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from pysolve.errors import InputError, excerpt
from pysolve.ground.grounding import Grounding
from pysolve.ground.program import Program
from pysolve.syntax.atoms import Args, split, unquote
from pysolve.syntax.evaluate import constants_of, read_fact
from pysolve.syntax.predicates import defined
from pysolve.syntax.statements import one_by_one

_NUMBER = re.compile(r"-?(?:[0-9]{1,300}/[0-9]{1,300}|(?:[0-9]{1,300}\.?|[0-9]*\.[0-9]{1,300})(?:[eE]-?[0-9]{1,3})?)")
_HOW = 'write it as "0.9" or "9/10"'


def probabilities_of(grounding: Grounding, weights: str | Mapping[str, str]) -> dict[str, Fraction]:
    """Return each atom's probability. `weights` is the name of a predicate that the grounding reads, or the texts."""
    if not isinstance(weights, str):
        return {atom: _probability(grounding, atom, text) for atom, text in weights.items()}
    probabilities: dict[str, Fraction] = {}
    for text, is_fact in grounding.atoms_read().items():
        arguments = split(text)[1]
        try:
            if not is_fact:
                raise InputError(f"{excerpt(text)} depends on a choice", hint="a probability must be a fact")
            atom = str(arguments[0])
            probability = _probability(grounding, atom, unquote(arguments[1]))
            if probabilities.setdefault(atom, probability) != probability:
                raise InputError(f"{excerpt(atom)} has two probabilities", hint="keep one")
        except InputError as fault:
            raise _located(fault, grounding.program, weights, arguments) from None
    if not probabilities:
        raise InputError(f"there is no fact of {weights}/2", hint=f'give probabilities as {weights}(ATOM,"0.9").')
    return probabilities


def _probability(grounding: Grounding, atom: str, text: str) -> Fraction:
    outputs = grounding.outputs()
    if atom not in outputs.conditions and atom not in outputs.facts:
        raise InputError(f"{excerpt(atom)} has a probability, and is not shown", hint="#show it, or check its spelling")
    if _NUMBER.fullmatch(text.strip()):
        with suppress(ZeroDivisionError):
            if 0 <= (probability := Fraction(text)) <= 1:
                return probability
            raise InputError(f"the probability of {excerpt(atom)} is {excerpt(text)}, which is outside 0 to 1")
    raise InputError(f"the probability of {excerpt(atom)} is '{excerpt(text)}', which is no number", hint=_HOW)


def _located(fault: InputError, program: Program, name: str, arguments: Args) -> InputError:
    """Give the fault a file and line: those of the fact `name(arguments)`, or of the first rule that can derive it."""
    constants = constants_of(program.statements) | dict(program.constants)
    named = one_by_one(each for each in program.statements if name in each.code)
    sources = [(each, read_fact(each, constants)) for each in named if f"{name}/2" in defined([each])]
    facts = [statement for statement, fact in sources if fact and arguments in fact[1]]
    rules = [statement for statement, fact in sources if not fact and _may_derive(statement.text, arguments)]
    source = next(iter(facts + rules + [statement for statement, fact in sources if not fact]), None)
    return source.error(fault.message, fault.hint) if source else fault


def _may_derive(rule: str, arguments: Args) -> bool:
    """Whether a rule's text has the atom's predicate and, if it has any string, this probability."""
    atom, probability = map(str, arguments)
    return split(atom)[0] in rule and (probability in rule or '"' not in rule)
