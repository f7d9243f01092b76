"""Questions beyond solving: check, explain, hint and grade. None of them knows a puzzle."""
