#!/usr/bin/env python3
"""Check that the emulator has run every kernel of an AMD build, on each of its chips.

Needs llvm-readelf and llvm-cxxfilt on the PATH.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from inspect_amd import read_metadata, short_names, unbundle


def working_kernels(records: list[dict[str, str]]) -> set[str]:
    """A kernel for another wavefront size, or for matrix cores that the chip lacks, is a stub that
    uses no vector register."""
    return {record["name"] for record in records if record["vgpr_count"] != "0"}


def shipped_kernels(library: Path) -> dict[str, set[str]]:
    """The symbols of the kernels, by chip."""
    kernels: dict[str, set[str]] = defaultdict(set)
    with tempfile.TemporaryDirectory() as folder:
        code_object = Path(folder, "code_object")
        for chip, code in unbundle(library.read_bytes()):
            code_object.write_bytes(code)
            kernels[chip] |= working_kernels(read_metadata(code_object))
    return dict(kernels)


def launched_on(chip: str, log: str) -> set[str]:
    return {name for other, name in map(str.split, log.splitlines()) if other == chip}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libwaveblas.so, from the amd target")
    parser.add_argument("log", type=Path, help="the file that WAVEBLAS_EMULATOR_LAUNCH_LOG named")
    arguments = parser.parse_args()
    for path in (arguments.library, arguments.log):
        if not path.is_file():
            sys.exit(f"{parser.prog}: there is no file {path}")
    shipped = shipped_kernels(arguments.library)
    if not shipped:
        sys.exit(f"{parser.prog}: {arguments.library} holds no uncompressed AMD code")

    log = arguments.log.read_text("utf-8")
    found: list[str] = []
    for chip, kernels in sorted(shipped.items()):
        missed = short_names(sorted(kernels - launched_on(chip, log)))
        print(f"{chip}: {len(kernels) - len(missed)} of {len(kernels)} kernels ran", flush=True)
        found += (f"never ran on {chip}: {name}" for name in missed)
    for complaint in found:
        print(complaint, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
