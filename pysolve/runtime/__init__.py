"""What runs the work: worker processes, limits, batches, the cluster and numba. Nothing here knows ASP."""
