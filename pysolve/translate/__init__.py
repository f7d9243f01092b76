"""From a ground program to clauses and linear constraints. Nothing here knows a puzzle."""
