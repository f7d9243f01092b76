"""Hold the engines, and an encoding and its puzzle, to each other."""
