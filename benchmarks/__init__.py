"""pysolve beside its alternatives, on the same instances in one run. docs/benchmarks.md has the figures."""
