"""Questions beyond solving: check, explain, hint, compare and generate. None of them knows a puzzle."""
