"""The translation of a ground program into clauses and linear constraints. Nothing here knows a puzzle."""
