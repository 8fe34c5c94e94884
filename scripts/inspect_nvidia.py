#!/usr/bin/env python3
"""Checks that no kernel in NVIDIA machine code can read a register that nothing has written.

ptxas 13.0 has done that, after moving the sum that made an address below one of its uses. Only
addresses and integer additions are followed, since their operands are never left undefined on
purpose. Needs cuobjdump and nvdisasm on the PATH, and no GPU.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LINE = re.compile(r"^(?:(\.L_\w+):|\s+/\*\w+\*/\s+(@!?\w+ )?(\S+) ?(.*?) *(?:\(\*.*)?;)", re.M)
REGISTER = re.compile(r"(?<!U)\bR(\d+)")
ADDRESS = re.compile(r"\[R(\d+)(\.64)?")
# The registers that an instruction writes, by the first pattern that its name matches.
WIDTHS = [
    (r"ST|RED|LDGSTS|CCTL|.*SETP|R2UR|R2P|BAR|WARPSYNC|RET", 0),
    (r"[HIQ]GMMA", 128),
    (r"DMMA", 8),
    (r".MMA|.*\.128|LDSM.*\.4", 4),
    (r"D(ADD|MUL|FMA)|CS2R|LEPC|.*\.([FSU]?64|WIDE)|LDSM.*\.2", 2),
    (r"", 1),
]


@dataclass(frozen=True)
class Instruction:
    text: str
    reads: int  # A bit for each register.
    writes: int
    target: str | None
    falls_through: bool


def parse(guard: str, name: str, operands: str) -> Instruction:
    width = next(width for pattern, width in WIDTHS if re.match(pattern, name))
    registers = [int(number) for number in REGISTER.findall(operands)]
    reads = 0
    for number, is_pair in ADDRESS.findall(operands):
        reads |= (3 if is_pair else 1) << int(number)
    has_result = width > 0 and re.match(r"(P\w, )*R\d", operands)
    if name.startswith(("IADD", "LEA")):
        reads |= sum({1 << number for number in registers[1 if has_result else 0 :]})
    writes = ((1 << width) - 1) << registers[0] if has_result else 0
    label = re.search(r"\.L_\w+", operands) if name.startswith("BRA") else None
    is_unconditional = not guard and operands[:1] in ("`", "") and "." not in name
    leaves = (name in ("BRA", "EXIT") and is_unconditional) or name.startswith(("RET", "BPT"))
    return Instruction(f"{name} {operands}", reads, writes, label and label[0], not leaves)


def unwritten_reads(listing: str) -> Iterator[str]:
    """The instructions of a kernel that some path reaches without a write to what they read."""
    code: list[Instruction] = []
    places: dict[str, int] = {}
    for label, guard, name, operands in LINE.findall(listing):
        if label:
            places[label] = len(code)
        else:
            code.append(parse(guard, name, operands))
    written: dict[int, int] = {}
    pending = [(0, 0)]
    while pending:
        place, known = pending.pop()
        while place < len(code) and (place not in written or written[place] & ~known):
            known = written[place] = written.get(place, known) & known
            instruction = code[place]
            # A subroutine's results are not followed.
            known |= -1 if instruction.text.startswith("CALL") else instruction.writes
            if instruction.target:
                pending.append((places[instruction.target], known))
            place = place + 1 if instruction.falls_through else len(code)
    return (code[place].text for place, known in written.items() if code[place].reads & ~known)


def kernels(binary: Path) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        extract = ["cuobjdump", "--extract-elf", "all", str(binary.resolve())]
        subprocess.run(extract, check=True, stdout=subprocess.DEVNULL, cwd=folder)
        for cubin in sorted(Path(folder).iterdir()):
            command = ["nvdisasm", "--print-code", str(cubin)]
            text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
            for section in text.split("//--------------------- .text.")[1:]:
                yield section.split()[0], section


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", nargs="+", type=Path, help="libraries or objects")
    count = faults = 0
    for binary in parser.parse_args().binaries:
        for name, listing in kernels(binary):
            count += 1
            for text in unwritten_reads(listing):
                faults += 1
                print(f"{name}: '{text}' may read an unwritten register", file=sys.stderr)
    if count == 0:
        sys.exit(f"{parser.prog}: there is no NVIDIA machine code")
    print(f"{count} kernels were inspected")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
