#!/usr/bin/env python3
"""Check that a run of the tests has launched every kernel of the host library."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DECLARATION = re.compile(r"__global__[^;{]*?\bvoid\s+(\w+)\s*\(")
# A function of a namespace, up to its parameters. Clones and local lambdas go on after theirs.
FUNCTION = re.compile(r"(?:void )?(?:\w+::)*((\w+)(?:<.*>)?)\((?:[^()]|\([^()]*\))*\)")


def kernel_names(sources: Path) -> set[str]:
    files = (path for path in sources.rglob("*") if path.suffix in {".hip", ".hpp"})
    return {name for path in files for name in DECLARATION.findall(path.read_text("utf-8"))}


def built_kernels(symbols: str, names: set[str]) -> dict[str, int]:
    """The address of each instantiation among the `symbols` that `nm --demangle` prints."""
    kernels = {}
    for line in symbols.splitlines():
        address, _, symbol = line.split(maxsplit=2)
        symbol = re.sub(r"\(anonymous namespace\)::|waveblas::", "", symbol)
        if (match := FUNCTION.fullmatch(symbol)) and match[2] in names and ")::" not in symbol:
            kernels[re.sub(r" +>", ">", match[1])] = int(address, 16)
    return kernels


def launched_addresses(log: Path, library: Path) -> set[int]:
    lines = (line.split(maxsplit=1) for line in log.read_text("utf-8").splitlines())
    return {int(offset, 16) for offset, path in lines if Path(path).resolve() == library.resolve()}


def complaints(built: dict[str, int], launched: set[int]) -> Iterator[str]:
    for address in sorted(launched - set(built.values())):
        yield f"launched, but not recognised as a kernel: the function at {address:#x}"
    for name, address in sorted(built.items()):
        if address not in launched:
            yield f"never launched: {name}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libwaveblas.so of a host build, not stripped")
    parser.add_argument("log", type=Path, help="the file that WAVEBLAS_HOST_LAUNCH_LOG named")
    arguments = parser.parse_args()
    for path in (arguments.library, arguments.log):
        if not path.is_file():
            sys.exit(f"{parser.prog}: there is no file {path}")
    command = ["nm", "--demangle", "--defined-only", arguments.library]
    symbols = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    built = built_kernels(symbols, kernel_names(ROOT / "library"))
    if not built:
        sys.exit(f"{parser.prog}: {arguments.library} has no symbols of kernels")
    launched = launched_addresses(arguments.log, arguments.library)

    found = list(complaints(built, launched))
    for complaint in found:
        print(complaint, file=sys.stderr)
    count = sum(address in launched for address in built.values())
    print(f"{count} of {len(built)} kernels were launched")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
