"""Read the files of cases that AMD's test programs take, and choose a bounded share of them."""

import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# What a case costs whatever its size, in units of work. A unit is about one multiply-add.
OVERHEAD = 50_000
# No case may take more than this share of its routine's budget.
LARGEST_SHARE = 1 / 20


@dataclass(frozen=True)
class Layout:
    """A file is a signature between two marks, then a record of the same size for each case."""

    marks: tuple[bytes, bytes]
    record_size: int
    routine_at: int
    category_at: int
    sizes: struct.Struct
    # Offsets and masks of the bits that rule a case out.
    unsuitable: tuple[tuple[int, int], ...] = ()
    # Offsets of fields, and what to put there.
    overrides: tuple[tuple[int, bytes], ...] = ()

    @property
    def header_size(self) -> int:
        return sum(map(len, self.marks)) + self.record_size


# The sizes are M, N, K and the batch counts.
ROCBLAS = Layout(
    marks=(b"rocBLAS\0", b"ROCblas\0"),
    record_size=576,
    routine_at=0,
    category_at=128,
    sizes=struct.Struct("<344x3q64xq"),
    # Cases about one chip's arithmetic, and those that call the library's internals.
    unsuitable=((508, 0xFF), (512, 4)),
)
ROCSPARSE = Layout(
    marks=(b"rocSPARSE\0", b"ROCsparse\0"),
    record_size=768,
    routine_at=539,
    category_at=667,
    sizes=struct.Struct("<3i324xi8xi"),
    # The chips that a case is for, and those that it is not for. Ours must pass them all.
    overrides=((699, struct.pack("32s32s", b"all", b"none")),),
)
HIPBLAS = Layout(
    marks=(b"hipBLAS\0", b"HIPblas\0"),
    record_size=544,
    routine_at=316,
    category_at=444,
    sizes=struct.Struct("<3q248xq"),
)


def text_at(record: bytes, offset: int) -> str:
    return record[offset : record.index(0, offset)].decode()


def read(file: Path, layout: Layout) -> tuple[bytes, dict[str, list[bytes]]]:
    """Returns the header, and each routine's quick and bad-argument cases, without repeats."""
    routines: dict[str, dict[bytes, None]] = defaultdict(dict)
    with file.open("rb") as data:
        header = data.read(layout.header_size)
        if not (header.startswith(layout.marks[0]) and header.endswith(layout.marks[1])):
            raise ValueError(f"the records of {file} are not {layout.record_size} bytes long")
        while record := data.read(layout.record_size):
            routine = text_at(record, layout.routine_at)
            is_quick = text_at(record, layout.category_at) == "quick"
            is_wanted = is_quick or routine.endswith("_bad_arg")
            if is_wanted and not any(record[at] & mask for at, mask in layout.unsuitable):
                for at, value in layout.overrides:
                    record = record[:at] + value + record[at + len(value) :]
                routines[routine][record] = None
    return header, {routine: list(records) for routine, records in routines.items()}


def work_of(cases: Iterable[tuple[int, ...]]) -> list[int]:
    """The product of each case's sizes. A size that no case varies is one the routine lacks."""
    sizes = list(cases)
    varied = [i for i, values in enumerate(zip(*sizes, strict=True)) if len(set(values)) > 1]
    return [OVERHEAD + math.prod(max(case[i], 1) for i in varied) for case in sizes]


def within_budget(records: list[bytes], layout: Layout, budget: float) -> list[bytes]:
    """All of one routine's cases if they fit, else a sample that is the same on every run."""
    work = dict(zip(records, work_of(map(layout.sizes.unpack_from, records)), strict=True))
    shuffled = sorted(work, key=zlib.crc32)
    if sum(work.values()) <= budget:
        return shuffled
    largest = max(budget * LARGEST_SHARE, min(work.values()))
    chosen: list[bytes] = []
    for record in shuffled:
        if work[record] <= largest and (work[record] <= budget or not chosen):
            chosen.append(record)
            budget -= work[record]
    return chosen
