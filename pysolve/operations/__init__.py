"""Everything that pysolve can be asked to do. The command line and the API only build requests, and present updates.

A request is a frozen record. One about an instance has `run(job, limits)`, which yields typed updates: `running` runs
it on one instance, and `batch` on many. One that spans several instances has `updates`, and starts its own workers.
"""
