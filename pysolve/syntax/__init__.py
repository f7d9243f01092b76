"""Read clingo's language without grounding it: text, statements, atoms, and the values of facts."""
