#!/usr/bin/env python3
"""Check that a change to a tuning header would rebuild no source from outside its folder."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def objects_inputs(build: Path) -> Iterator[list[Path]]:
    """The files that went into each object, as Ninja has recorded them."""
    command = ["ninja", "-C", str(build), "-t", "deps"]
    records = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    for record in records.split("\n\n"):
        names = (line.strip() for line in record.splitlines()[1:])
        yield [
            (build / name).resolve()
            for name in names
            if name.endswith(("_tuning.hpp", ".cpp", ".hip"))
        ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a folder in which Ninja has built the library")
    build = parser.parse_args().build
    reach = {
        (header, source)
        for inputs in objects_inputs(build)
        for header in inputs
        for source in inputs
        if header.suffix == ".hpp" and source.suffix != ".hpp"
    }
    if not reach:
        sys.exit(f"{parser.prog}: no object in {build} was built from a tuning header")
    strays = sorted(pair for pair in reach if pair[0].parent != pair[1].parent)
    for header, source in strays:
        print(f"{header.name} would also rebuild {source}", file=sys.stderr)
    return 1 if strays else 0


if __name__ == "__main__":
    sys.exit(main())
