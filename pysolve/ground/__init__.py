"""Ground a program with clingo, check its numbers, and hold the result."""
