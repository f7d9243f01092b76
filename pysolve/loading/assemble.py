"""Put an instance together from its statements, its puzzle and the options."""

import os
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from pysolve.errors import InputError, suggest
from pysolve.instance import Instance
from pysolve.loading.facts import derive, refuse_unknown, separate
from pysolve.loading.identify import identify, resembled
from pysolve.program.declarations import Declarations, declarations_of
from pysolve.program.evaluate import constants_of
from pysolve.program.predicates import defined, is_fact, mentioned, words
from pysolve.program.schema import validate
from pysolve.program.statements import Source, Statement
from pysolve.program.wrapping import refuse_wrapping
from pysolve.puzzles.registry import Encoding, extras_of, read_encoding


def assemble(
    source: Source,
    file: str,
    puzzle: str | None,
    given: Encoding | None,
    added: tuple[Statement, ...],
    overrides: Mapping[str, Statement],
    without: Collection[str],
) -> Instance:
    """The instance, checked as far as is possible without grounding the encoding."""
    own = declarations_of(source) if source.notes else Declarations()
    base = None if own.inputs and not (puzzle or given) else identify(source.statements, puzzle, given)
    statements = source.statements + added
    if encoding := given or base:
        for part in source.hidden:
            raise part.error("clingo would ignore everything after this #program", "remove it")
        instance = _under(encoding, base, file)
    else:
        instance = _self_contained(source, own, file)
    _check_overrides(overrides, instance.encoding + statements)
    values = constants_of([*instance.encoding, *statements, *overrides.values()])
    instance = instance._replace(constants=tuple((name, values[name]) for name in overrides))
    instance = _with_statements(instance, statements, values, standalone=encoding is None)
    if overrides or instance.rules or instance.edited or not extras_of(instance.puzzle):
        _check_program(instance, list(overrides.values()), values)
    if changed := base and values and sorted(values.keys() & words(base.statements)):
        instance = instance._replace(extended=f"the constant {changed[0]} is set", checkable=False)
    return _switched_off(instance, without) if without else instance


def _under(encoding: Encoding, base: Encoding | None, file: str) -> Instance:
    """An instance with no facts yet, under an encoding that may replace that of the puzzle `base`."""
    if base is None:
        name = encoding.name if encoding.declarations != Declarations() else None
        return Instance(file, name, {}, encoding.declarations, encoding.statements, edited=True)
    extras = extras_of(base.name)
    original = extras and (extras.fingerprint or read_encoding(os.fspath(extras.encoding)).fingerprint)
    declarations = encoding.declarations.over(base.declarations)
    edited = encoding.fingerprint != (original or base.fingerprint)
    return Instance(file, base.name, {}, declarations, encoding.statements, edited=edited)


def _self_contained(source: Source, declarations: Declarations, file: str) -> Instance:
    warnings = [str(part.error("only the base part is grounded, as in plain clingo")) for part in source.hidden]
    if name := not declarations.inputs and resembled(source.statements):
        warnings.append(f"{file}: this runs as a program of its own; add puzzle({name}). to make it an instance")
    return Instance(file, None, {}, declarations, (), edited=True, warnings=tuple(warnings))


def _with_statements(
    instance: Instance, statements: Sequence[Statement], values: Mapping[str, str], *, standalone: bool
) -> Instance:
    inputs = instance.declarations.inputs
    used = _mentioned(instance.encoding)
    if not inputs:
        unread = [s for s in statements if not standalone and is_fact(s)]
        read = used | mentioned(s for s in statements if not is_fact(s)) | {"puzzle/1"} if unread else used
        idle = {name: s for s in reversed(unread) for name in mentioned([s]) - read}
        warnings = (str(s.error(f"no rule reads {name}", suggest(name, read))) for name, s in sorted(idle.items()))
        return instance._replace(rules=tuple(statements), warnings=(*instance.warnings, *warnings))
    stated, rules = separate(statements, inputs, values, used)
    if standalone and not stated and any(declared.required for declared in inputs.values()):
        raise InputError("this is an encoding", instance.file, 1, "give an instance along with it")
    whole, extended = True, None
    internal = used - {declared.signature for declared in inputs.values()}
    if rules:
        internal |= defined(instance.encoding)
        for rule in rules:
            refuse_wrapping(rule, values)
        if standalone:  # Its rules are the encoding, and only those that give inputs are to be grounded now.
            internal = defined(rules) - {declared.signature for declared in inputs.values()}
        else:
            refuse_unknown(rules, used, inputs)
        found = derive(rules, stated, internal, inputs, values)
        stated, whole = stated + found.facts, found.whole
        extended = None if found.plain else "the instance adds rules of its own"
    return instance._replace(
        facts=validate(stated, inputs, instance.file, whole=whole),
        rules=tuple(rules),
        extended=extended,
        checkable=whole and not defined(rules) & internal and not any(r.code.startswith("#show") for r in rules),
    )


@lru_cache(maxsize=8)
def _mentioned(statements: tuple[Statement, ...]) -> set[str]:
    return mentioned(statements)


def _check_overrides(overrides: Mapping[str, Statement], statements: Sequence[Statement]) -> None:
    for name, override in overrides.items():
        if name not in words(statements):
            hint = suggest(name, constants_of(statements))
            raise InputError("the program has no such constant", override.file, hint=hint)


def _check_program(instance: Instance, overrides: list[Statement], values: Mapping[str, str]) -> None:
    """Syntax, safety and numbers. The bundled encodings need none of this, and skipping it saves clingo's import."""
    from pysolve.program.grounding import Grounder

    declarations = instance.declarations
    for statement in (*instance.statements, *declarations.draw, *declarations.answer):
        refuse_wrapping(statement, values)
    Grounder([*overrides, *instance.statements]).check()
    if declarations.draw or declarations.answer:
        Grounder(declarations.draw + declarations.answer).check()


def _switched_off(instance: Instance, names: Collection[str]) -> Instance:
    from pysolve.program.switches import without

    encoding, rules = without([instance.encoding, instance.rules], names)
    reason = f"the rule {min(names)} is switched off"
    return instance._replace(
        encoding=encoding, rules=rules, extended=reason, without=tuple(sorted(names)), checkable=False
    )
