"""Runs each module here that has a `measure()`, or those named, and prints one Markdown table."""

import argparse
import importlib
import os
import sys
from pathlib import Path

from benchmarks.table import markdown


def main() -> int:
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    known = [file.stem for file in files if "\ndef measure(" in file.read_text("utf-8")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}; choose from {', '.join(known)}")

    # One BLAS thread, as in the server's workers. It has to be set before NumPy is imported.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    rows = []
    for name in names:
        print(f"Measuring {name} ...", file=sys.stderr)
        rows += importlib.import_module(f"benchmarks.{name}").measure()
    print(markdown(rows))
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
