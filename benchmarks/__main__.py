"""Print the speed table: ``uv run python -m benchmarks [SECTION ...]``."""

import argparse
import io
import sys
from importlib import import_module

from tabulate import tabulate

SECTIONS = ("model", "release", "extremes", "files", "pages", "screens", "classroom")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    sections = parser.parse_args().sections or SECTIONS
    if unknown := set(sections) - set(SECTIONS):
        parser.error(f"unknown section {unknown.pop()!r}: use {', '.join(SECTIONS)}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    rows = []
    for section in sections:
        for row in import_module(f"benchmarks.{section}").rows():
            print(*row, sep=": ", file=sys.stderr)
            rows.append(row)
    print(tabulate(rows, ["Work", "Measured", "Target"], "github"))


if __name__ == "__main__":
    main()
