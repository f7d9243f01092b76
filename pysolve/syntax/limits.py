"""Limits on input. Each is checked before anything is grounded."""

MAX_BYTES = 64 * 2**20
MAX_AREA = 4_000_000
MAX_FACTS = 4_000_000
MAX_ATOMS = 20_000_000
"""The most atoms in a file that is ground already."""
MAX_NESTING = 100
MAX_INCLUDE_DEPTH = 16
MAX_DIGITS = 4_000
MAX_INT = 2**31 - 1
"""The largest of clingo's 32-bit integers. Larger ones wrap in silence."""
