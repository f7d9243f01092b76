"""What a program costs: `profile` for its grounding, and `bench` for whole runs."""
