"""`python -m pysolve`."""

from pysolve.cli import run

if __name__ == "__main__":
    run()
