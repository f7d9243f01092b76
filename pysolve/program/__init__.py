"""clingo programs: their text, statements, declarations and grounding."""
