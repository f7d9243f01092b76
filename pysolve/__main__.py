"""`python -m pysolve`."""

import gc

if __name__ == "__main__":
    gc.disable()  # Modules are no garbage. `run` enables the collector again.
    from pysolve.cli import run

    run()
