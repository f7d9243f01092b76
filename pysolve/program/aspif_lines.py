"""The kinds of line in aspif, which each start with their number. None of this needs clingo."""

RULE, MINIMIZE, PROJECT, OUTPUT, EXTERNAL, ASSUMPTION, HEURISTIC, EDGE, THEORY = range(1, 10)


def has_line(aspif: bytes, *kinds: int) -> bool:
    return any(b"\n%d " % kind in aspif for kind in kinds)
