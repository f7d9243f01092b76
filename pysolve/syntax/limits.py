"""Limits on input. Each is checked before anything is grounded."""

MAX_BYTES = 64 * 2**20
MAX_AREA = 4_000_000
MAX_FACTS = 4_000_000
MAX_ATOMS = 20_000_000
"""In a file that is ground already."""
MAX_NESTING = 100
MAX_INCLUDE_DEPTH = 16
MAX_DIGITS = 4_000
MAX_INT = 2**31 - 1
"""clingo's integers have 32 bits, and larger ones wrap in silence."""
