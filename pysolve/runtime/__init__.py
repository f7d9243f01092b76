"""What runs the work: worker processes, limits, the clock, the cluster and numba. Nothing here knows ASP."""
