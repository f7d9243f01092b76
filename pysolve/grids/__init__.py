"""The ways in which people write boards down, whatever the puzzle."""
