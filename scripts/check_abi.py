#!/usr/bin/env python3
"""Check a drop-in library's exports against its headers, and both against upstream's ABI.

The ABI is a JSON description, which is not part of this project. The check turns it into
assertions on prototypes, enums, layouts and macros, and compiles those as C and as C++.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

GROUPS = {"context", "core", "solver", "gemm", "support", "blas"}
GROUPS |= {"factor", "algebra", "formats", "alution", "hipblas"}
# Upstream's own always answer not_implemented.
LEFT_OUT = re.compile(r"rocblas_.gemm_kernel_name")
# Upstream exports this one, for hipSPARSE, and does not declare it.
UNDECLARED = {"rocsparse_create_csr_descr_SWDEV_453599"}
# Files beside abi.json that describe more of a library.
SUPPLEMENTS = {"rocblas": ["rocblas-more.json"], "rocsparse": ["rocsparse-more.json"]}
PREAMBLE = """
#include <assert.h>
#include <stdalign.h>
#ifdef __cplusplus
#include <type_traits>
#define SAME(a, b) std::is_same<__typeof__(a), __typeof__(b)>::value
#else
#define SAME(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))
#endif
"""


def run(*command: str | Path, source: str = "") -> str:
    result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{result.stderr}")
    return result.stdout


@dataclass(frozen=True)
class Compiler:
    command: list[str]

    def check(self, source: str) -> None:
        run(*self.command, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-", source=source)

    def preprocess(self, source: str) -> str:
        return run(*self.command, "-E", "-P", "-", source=source)


def require_same(found: set[str], expected: set[str], what: str) -> None:
    if found != expected:
        sys.exit(f"{what}: missing {sorted(expected - found)}, extra {sorted(found - expected)}")


def as_in_rocm_7(abi: dict[str, Any], name: str) -> dict[str, Any]:
    """hipBLAS 3 has the _v2 functions under the plain names. Descriptors are distinct pointers."""
    upstream, later = abi["upstream"][name], abi["later_releases"]
    upstream["macros"] = dict.fromkeys(upstream["macros"])
    upstream["soname"] = later.get("hipsparse_soname") or later["hipblas_3"]["soname"]
    functions = sorted(abi["functions"], key=lambda function: "_v2" in function["name"])
    functions += later.get("hipblas_3", {}).get("added", [])
    plain = {function["name"].replace("_v2", ""): function for function in functions}
    abi["functions"] = [function | {"name": key, "lib": name} for key, function in plain.items()]
    for removed in later.get("hipblas_3", {}).get("removed_types", []):
        abi["types"].pop(removed, None)
        abi["enums"].pop(removed, None)
    for c_type, entry in abi["types"].items():
        entry.pop("encoding", None)
        if c_type.endswith("Descr_t") or "note" in entry:
            entry.pop("is", None)
    return {"macros": {}} | abi


def read_abi(path: Path, name: str) -> dict[str, Any]:
    if name not in SUPPLEMENTS:
        return as_in_rocm_7(json.loads(path.with_name(f"{name}.json").read_text()), name)
    abi: dict[str, Any] = {"macros": {}} | json.loads(path.read_text())
    for file in SUPPLEMENTS[name]:
        more = json.loads(path.with_name(file).read_text())
        abi["functions"] += more["functions"]
        for part in ("enums", "types", "macros"):
            abi[part] |= more.get(part, {})
    return abi


def prototype_fact(function: dict[str, Any]) -> str:
    if not function["params"]:  # Clang counts noreturn as part of a function's type.
        return f"SAME({function['name']}(), {function['ret']})"
    parameters = ", ".join(c_type for c_type, _ in function["params"])
    return f"SAME({function['name']}, {function['ret']}({parameters}))"


def facts(abi: dict[str, Any], name: str, functions: list[dict[str, Any]]) -> Iterator[str]:
    yield from map(prototype_fact, functions)
    for macro, value in abi["upstream"][name]["macros"].items():
        if isinstance(value, int):
            yield f"{macro} == {value}"
    for enum, entry in abi["enums"].items():
        if enum.startswith(name):
            yield f"sizeof({enum}) == 4"
            if entry["tag"]:
                yield f"SAME({enum}, enum {entry['tag']})"
            values = entry["values"] | abi["later_releases"].get(enum, {})
            yield from (f"{enumerator} == {value}" for enumerator, value in values.items())
    for c_type, entry in abi["types"].items():
        if not c_type.startswith((name, "hip")) or "size" not in entry:
            continue
        yield f"sizeof({c_type}) == {entry['size']}"
        if "align" in entry:
            yield f"alignof({c_type}) == {entry['align']}"
        # On the nvidia target streams and events are CUDA's.
        if "is" in entry and c_type not in ("hipStream_t", "hipEvent_t"):
            yield f"SAME({c_type}, {entry['is']})"
        if c_type.endswith("complex"):
            yield f"offsetof({c_type}, x) == 0 && offsetof({c_type}, y) == {entry['size'] // 2}"
        if "encoding" in entry:
            yield f"SAME((({c_type}*)0)->data, uint16_t)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=["rocblas", "rocsparse", "hipblas", "hipsparse"])
    parser.add_argument("library", type=Path)
    parser.add_argument("--include", nargs="+", required=True, help="the headers' search path")
    parser.add_argument("--abi", type=Path, help="abi.json")
    parser.add_argument("--cc", default="cc", help="a GCC or Clang that compiles C and C++")
    args = parser.parse_args()

    search_path = [f"-I{folder}" for folder in args.include if folder]
    search_path.append("-D__HIP_PLATFORM_AMD__")
    c = Compiler([args.cc, "-xc", "-std=c11", *search_path])
    cxx = Compiler([args.cc, "-xc++", "-std=c++11", *search_path])
    header = f"#include <{args.name}/{args.name}.h>\n"
    symbols = run("nm", "--dynamic", "--defined-only", "--format=posix", args.library)
    exported = {line.split()[0] for line in symbols.splitlines()}
    declared = set(re.findall(rf"\b({args.name}[_A-Z]\w+)\(", c.preprocess(header)))
    require_same(exported, declared, "exports, against the headers")
    print(f"{args.name} exports the {len(declared)} functions that it declares")
    if args.abi is None:
        return

    abi = read_abi(args.abi, args.name)
    upstream = abi["upstream"][args.name]
    functions = [f for f in abi["functions"] if f["lib"] == args.name and f["group"] in GROUPS]
    functions = [f for f in functions if not LEFT_OUT.fullmatch(f["name"])]
    require_same(exported - UNDECLARED, {f["name"] for f in functions}, "exports, against the ABI")
    sonames = re.findall(r"SONAME.*\[(.*)\]", run("readelf", "--dynamic", args.library))
    require_same(set(sonames), {upstream["soname"]}, "soname")
    assertions = [
        f'static_assert({fact}, "{fact}");\n' for fact in facts(abi, args.name, functions)
    ]
    # A macro in lower case shadows a function, and is missing if that is.
    shadows = [macro for macro in abi["macros"] if macro.isupper() or macro in exported]
    for macro in [upstream["export_macro"], *upstream["macros"], *shadows]:
        assertions.append(f"#ifndef {macro}\n#error {macro} is not defined\n#endif\n")
    for compiler in (c, cxx):
        compiler.check(header + PREAMBLE + "".join(assertions))
        for part in upstream["sub_headers"]:
            compiler.check(f"#include <{part}>\n")
    print(f"{len(assertions)} facts of the ABI hold in C and in C++")


if __name__ == "__main__":
    main()
