"""Tell why an atom holds, why there is no solution, and what in an encoding is likely to be a slip."""
