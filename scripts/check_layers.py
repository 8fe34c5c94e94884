#!/usr/bin/env python3
"""Check that includes only point down the layers of docs/architecture.md."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

# Each layer: its files, and the other layers that it may include. A file belongs to the first that
# matches, and `*` also matches a slash. `hip` and `vendor` also hold headers from outside the tree.
LAYERS = {
    "vendor bench": ("clients/bench/peers/cu*", "clients, harness, api, hip, vendor"),
    "device tests": (
        "clients/tests/platform/device/*",
        "clients, harness, device, runtime, platform, api, hip",
    ),
    "harness": ("clients/harness/*", "matrix files, api, hip"),
    "matrix files": ("clients/matrix_market/*", "harness"),
    "routines": ("clients/routines/*", "harness, api, hip"),
    "clients": ("clients/*", "harness, matrix files, drop-in api, api, hip"),
    "drop-in": ("library/compat/*", "drop-in api, api, hip"),
    "drop-in api": ("include/compat/*", "hip"),
    "sparse primitives": (
        "library/sparse/primitives/*",
        "device, fronts, runtime, platform, api, hip",
    ),
    "sparse": (
        "library/sparse/*",
        "sparse primitives, dense, device, fronts, runtime, platform, api, hip",
    ),
    "dense": ("library/dense/*", "device, fronts, runtime, platform, api, hip"),
    "device": ("library/device/*", "fronts, runtime, platform, api, hip"),
    "fronts": ("library/api/*", "runtime, platform, api, hip"),
    "runtime": ("library/runtime/*", "platform, api, hip"),
    "hip": ("library/platform*/include/hip/*", "vendor"),
    "platform": ("library/platform/*", "hip, vendor"),
    "api": ("include/waveblas/*", ""),
}
OUTSIDE = {
    "hip": r"hip/.*",
    "vendor": r"(cu(da|blas|sparse|Complex)|nvtx|roctracer|rocprim|hipcub).*"
    r"|(cub|thrust|hsa)/.*|(library|vector|driver)_(types|functions)\.h",
}
# Of another routine, only NAME/NAME.hpp may be included.
ROUTINES = {"dense", "sparse"}
# Of the library above the platform, only .hip files may reach these, directly or not.
DEVICE_HEADERS = [
    "library/device/*",
    "library/runtime/launch.hpp",
    "library/platform/*/platform.hpp",
]
# White-box tests, and the one private header that each may include.
EXCEPTIONS = {
    ("faults_test.cpp", "library/platform/host/platform.hpp"),
    ("gemm_schedules.hpp", "library/dense/level3/gemm/gemm_schedule.hpp"),
}

SEARCH_PATH = [
    "clients",
    "library/compat",
    "library",
    "library/platform/host",  # It has every header that the library asks of a platform.
    "include",
    "include/compat",
]
SUFFIXES = {".c", ".cpp", ".h", ".hip", ".hpp"}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


@dataclass(frozen=True)
class Include:
    line: int
    header: str  # Its path from the root or, if it is not in the tree, its name as written.


def layer_of(path: str) -> str | None:
    inside = (name for name, (files, _) in LAYERS.items() if fnmatchcase(path, files))
    outside = (name for name, headers in OUTSIDE.items() if re.fullmatch(headers, path))
    return next(inside, None) or next(outside, None)


def read_includes(root: Path, source: Path) -> Iterator[Include]:
    folders = list(map(Path, SEARCH_PATH))
    for line, text in enumerate((root / source).read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(text):
            quote, name = match.groups()
            searched = [source.parent, *folders] if quote == '"' else folders
            paths = (os.path.normpath(folder / name) for folder in searched)
            yield Include(line, next((path for path in paths if (root / path).is_file()), name))


def read_tree(root: Path) -> dict[str, list[Include]]:
    sources = [
        path.relative_to(root)
        for folder in ("clients", "include", "library")
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in SUFFIXES
    ]
    return {str(source): list(read_includes(root, source)) for source in sources}


def broken_rule(source: str, header: str) -> str | None:
    own, other = layer_of(source), layer_of(header)
    if own is None or other is None or (Path(source).name, header) in EXCEPTIONS:
        return None
    if other != own and other not in LAYERS[own][1].split(", "):
        return f"{own} may not include {other}"
    folder = Path(header).parent
    entry = folder / f"{folder.name}.hpp"
    if other in ROUTINES and folder != Path(source).parent and Path(header) != entry:
        return f"another routine is reached only through {entry}"
    return None


def way_to_device(header: str, tree: dict[str, list[Include]], seen: set[str]) -> list[str]:
    """The chain of includes from `header` to a device header, or nothing if there is none."""
    if any(fnmatchcase(header, pattern) for pattern in DEVICE_HEADERS):
        return [header]
    seen.add(header)
    for include in tree.get(header, []):
        if include.header not in seen and (rest := way_to_device(include.header, tree, seen)):
            return [header, *rest]
    return []


def violations(tree: dict[str, list[Include]]) -> Iterator[str]:
    for source, includes in tree.items():
        layer = layer_of(source)
        if layer is None:
            yield f"{source}: is in no layer"
        is_front = fnmatchcase(source, "library/*.cpp") and layer != "platform"
        for include in includes:
            place = f"{source}:{include.line}"
            if rule := broken_rule(source, include.header):
                yield f"{place}: includes {include.header}; {rule}"
            elif is_front and (way := way_to_device(include.header, tree, set())):
                yield f"{place}: includes {' -> '.join(way)}; only kernel files see device headers"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path(__file__).resolve().parents[1])
    root = parser.parse_args().root
    tree = read_tree(root)
    if not tree:
        sys.exit(f"{parser.prog}: {root} has no sources under clients, include or library")
    found = list(violations(tree))
    for violation in found:
        print(violation, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
