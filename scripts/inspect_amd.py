#!/usr/bin/env python3
"""Checks the AMD code in a built libwaveblas.so for the faults that would make it slow or wrong.

Needs llvm-objcopy, llvm-objdump, llvm-readelf and llvm-cxxfilt on the PATH, and no GPU.
"""

import argparse
import re
import struct
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

WIDE_LOAD = "global_load_dwordx4|global_load_b128"
WIDE_STORE = "global_store_dwordx4|global_store_b128"
# An access through a pointer of unknown address space also waits for shared memory.
FLAT_ACCESS = r"flat_\w+"

# Every instance of these must exist with such instructions.
REQUIRED = {
    "Scal": (WIDE_LOAD, WIDE_STORE),
    "Axpy": (WIDE_LOAD, WIDE_STORE),
    "Copy": (WIDE_LOAD, WIDE_STORE),
    "Swap": (WIDE_LOAD, WIDE_STORE),
    "VectorReduction": (WIDE_LOAD,),
    "geam_stream_kernel": (WIDE_LOAD, WIDE_STORE),
    "geam_tile_kernel": (WIDE_LOAD, WIDE_STORE),
    "geam_strip_kernel": (WIDE_LOAD, WIDE_STORE),
    "WideBlock (packed)": (WIDE_LOAD, WIDE_STORE),
    "ThinBlock (packed)": (WIDE_LOAD, WIDE_STORE),
    "clear_kernel": (WIDE_STORE,),
    "dense_tile_kernel": (WIDE_STORE,),
}

BUNDLE_MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"


@dataclass(frozen=True)
class Kernel:
    name: str
    metadata: dict[str, str]
    instructions: Counter[str]

    @property
    def family(self) -> str:
        """The kernel's template or, for a skeleton, that of its first argument."""
        name = re.sub("^(elementwise|reduce|gemmi)_kernel<", "", self.name)
        template = re.split("[<(]", name)[0]
        is_packed = re.match(r"\w+<GemmiOperands<[^,]*, RowAccess 1", name)
        if re.match("dense_tile_kernel<.*, true>", name):
            return f"{template} (sliding)"
        return f"{template} (packed)" if is_packed else template

    def number(self, key: str) -> int:
        return int(self.metadata[key])

    def count(self, mnemonics: str) -> int:
        return sum(n for name, n in self.instructions.items() if re.fullmatch(mnemonics, name))

    @property
    def spills(self) -> int:
        return self.number("sgpr_spill_count") + self.number("vgpr_spill_count")

    @property
    def scratch_bytes(self) -> int:
        return self.number("private_segment_fixed_size")


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def unbundle(section: bytes) -> Iterator[tuple[str, bytes]]:
    """Yields each architecture and code object.

    The section holds a bundle for each source file; clang-offload-bundler reads only the first.
    """
    for bundle in re.finditer(BUNDLE_MAGIC, section):
        (entries,) = struct.unpack_from("<Q", section, bundle.end())
        at = bundle.end() + 8
        for _ in range(entries):
            offset, size, target_length = struct.unpack_from("<3Q", section, at)
            at += 24 + target_length
            if architecture := re.search(rb"gfx\w+", section[at - target_length : at]):
                start = bundle.start() + offset
                yield architecture[0].decode(), section[start : start + size]


def read_metadata(code_object: Path) -> list[dict[str, str]]:
    """The top-level fields of each kernel in the code object's YAML note."""
    records = re.split(r"^  -(?= \.)", run("llvm-readelf", "--notes", code_object), flags=re.M)
    field = re.compile(r"^ {4}\.(\w+): +(\S+)$", re.M)
    return [dict(field.findall("   " + record)) for record in records[1:]]


def read_instructions(code_object: Path) -> dict[str, Counter[str]]:
    _, *parts = re.split(r"^\w+ <(\S+)>:$", run("llvm-objdump", "-d", code_object), flags=re.M)
    return {
        symbol: Counter(re.findall(r"^\t(\w+)", body, re.M))
        for symbol, body in zip(parts[::2], parts[1::2], strict=True)
    }


def short_names(symbols: list[str]) -> list[str]:
    noise = re.compile(r"^void |waveblas::|\(anonymous namespace\)::")
    names = run("llvm-cxxfilt", *symbols).splitlines() if symbols else []
    # An enumerator is written as a cast, whose parenthesis does not open the parameters.
    cast = re.compile(r"\((\w+)\)(?=\d)")
    return [cast.sub(r"\1 ", noise.sub("", name)).split("(")[0] for name in names]


def read_kernels(library: Path) -> dict[str, list[Kernel]]:
    """The library's kernels, by architecture."""
    kernels = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        section, code_object = Path(folder, "fatbin"), Path(folder, "code_object")
        run("llvm-objcopy", "-O", "binary", "--only-section=.hip_fatbin", library, section)
        for architecture, code in unbundle(section.read_bytes()):
            code_object.write_bytes(code)
            instructions = read_instructions(code_object)
            records = read_metadata(code_object)
            names = short_names([metadata["name"] for metadata in records])
            for name, metadata in zip(names, records, strict=True):
                kernels[architecture].append(Kernel(name, metadata, instructions[metadata["name"]]))
    return dict(kernels)


def assumed_wavefront(architecture: str) -> int:
    """The rule of targets_wavefront() in library/platform/amd/platform.hpp."""
    return 64 if re.fullmatch(r"gfx[89]..", architecture) else 32


def kernel_faults(kernel: Kernel, wavefront: int) -> Iterator[str]:
    if (actual := kernel.number("wavefront_size")) != wavefront:
        yield f"has wavefronts of {actual}, but the source assumes {wavefront}"
    for key, kind in ("sgpr_spill_count", "scalar"), ("vgpr_spill_count", "vector"):
        if kernel.number(key):
            yield f"spills {kernel.number(key)} {kind} registers"
    if kernel.scratch_bytes:
        yield f"uses {kernel.scratch_bytes} bytes of scratch"
    if kernel.metadata.get("uses_dynamic_stack") == "true":
        yield "uses a dynamic stack"
    if kernel.count("s_swappc_b64"):
        yield "calls a function, whose instructions cannot be checked"
    if flat := kernel.count(FLAT_ACCESS):
        yield f"makes {flat} flat accesses"
    for mnemonics in REQUIRED.get(kernel.family, ()):
        if not kernel.count(mnemonics):
            yield f"has no {mnemonics.replace('|', ' or ')}"


def faults(architecture: str, kernels: list[Kernel]) -> Iterator[str]:
    for family in sorted(REQUIRED.keys() - {kernel.family for kernel in kernels}):
        yield f"{architecture}: {family} is absent"
    for kernel in kernels:
        for fault in kernel_faults(kernel, assumed_wavefront(architecture)):
            yield f"{architecture}: {kernel.name} {fault}"


def print_table(architecture: str, kernels: list[Kernel]) -> None:
    """A row for each family, with the worst figure among its instances."""
    row = "{:<26}{:>9}{:>7}{:>7}{:>8}{:>9}{:>12}{:>13}".format
    title = f"{architecture}, wave{kernels[0].number('wavefront_size')}"
    print(row(title, "kernels", "VGPRs", "SGPRs", "spills", "scratch", "16 B loads", "16 B stores"))
    for family in sorted({kernel.family for kernel in kernels}):
        members = [kernel for kernel in kernels if kernel.family == family]
        figures = (
            max(kernel.number("vgpr_count") for kernel in members),
            max(kernel.number("sgpr_count") for kernel in members),
            max(kernel.spills for kernel in members),
            max(kernel.scratch_bytes for kernel in members),
            min(kernel.count(WIDE_LOAD) for kernel in members),
            min(kernel.count(WIDE_STORE) for kernel in members),
        )
        print(row(f"  {family}", len(members), *figures))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libwaveblas.so, from the amd target")
    parser.add_argument("architectures", nargs="*", help="that it must hold, such as gfx90a")
    arguments = parser.parse_args()
    try:
        kernels = read_kernels(arguments.library)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{parser.prog}: {error}")
    if not kernels:
        sys.exit(f"{parser.prog}: {arguments.library} holds no uncompressed AMD code")

    found = [f"{name} is absent" for name in arguments.architectures if name not in kernels]
    for architecture, members in sorted(kernels.items()):
        print_table(architecture, members)
        found += faults(architecture, members)
    sys.stdout.flush()
    for fault in found:
        print(f"{parser.prog}: {fault}", file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
