"""Search and minimise with one incremental SAT solver. Engine `sat`, reasoning and generating all build on this."""
