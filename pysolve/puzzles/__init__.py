"""The puzzles: where they are found, and the Python that comes with some of them."""
