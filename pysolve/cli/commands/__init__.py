"""One module for each command, with its `USAGE`, `add_options` and `run`."""
