"""Questions beyond solving: check, explain, hint and generate. None of them knows a puzzle."""
