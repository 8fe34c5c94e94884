#!/usr/bin/env python3
"""Turn the routines' tuples.txt files into dispatch tables and the docs' lists.

A tuples.txt is a table. Its first line names the columns, and stars mark those whose types are
the launcher's template arguments. A cell such as `f32|f64` stands for one row with each type.
"""

import argparse
import itertools
import sys
from dataclasses import dataclass
from pathlib import Path

from routine_lists import routines_page

CXX_TYPES = {
    "i8": "int8_t",
    "i32": "int32_t",
    "i64": "int64_t",
    "f16": "Half",
    "bf16": "BFloat16",
    "f32": "float",
    "f64": "double",
    "c32": "Complex<float>",
    "c64": "Complex<double>",
}


@dataclass(frozen=True)
class Routine:
    name: str
    columns: list[str]
    template_columns: list[int]
    rows: list[list[list[str]]]

    def tuples(self) -> list[tuple[str, ...]]:
        return [types for row in self.rows for types in itertools.product(*row)]

    def template_arguments(self, types: tuple[str, ...]) -> str:
        return ", ".join(CXX_TYPES[types[column]] for column in self.template_columns)


def read_routine(path: Path) -> Routine:
    lines = [line.partition("#")[0].split() for line in path.read_text().splitlines()]
    header, *body = [line for line in lines if line]
    starred = [i for i, column in enumerate(header) if column.endswith("*")]
    if not starred:
        sys.exit(f"{path}: no column has a star")
    rows = [[cell.split("|") for cell in line] for line in body]
    for line, row in zip(body, rows, strict=True):
        if len(row) != len(header) or not set(itertools.chain(*row)) <= CXX_TYPES.keys():
            sys.exit(f"{path}: '{' '.join(line)}' is not {len(header)} cells of known types")
    return Routine(path.parent.name, [column.rstrip("*") for column in header], starred, rows)


def dispatch_table(routine: Routine) -> str:
    call = routine.name.title().replace("_", "") + "Call"
    tuples = "".join(
        "        {" + ", ".join(f"WAVEBLAS_{name.upper()}" for name in types) + "},\n"
        for types in routine.tuples()
    )
    launchers = "".join(
        f"        launch_{routine.name}<{routine.template_arguments(types)}>,\n"
        for types in routine.tuples()
    )
    return (
        "// Generated from tuples.txt.\n"
        f"DispatchTable<{call}> {routine.name}_table() {{\n"
        f"    static const TypeTuple tuples[] = {{\n{tuples}    }};\n"
        f"    static const Launcher<{call}> launchers[] = {{\n{launchers}    }};\n"
        f'    return {{"{", ".join(routine.columns)}", tuples, launchers}};\n'
        "}\n"
    )


def types_page(routines: list[Routine]) -> str:
    lines = ["# Supported types", "", "Written by `scripts/generate.py docs`."]
    lines.append("A function without a section has its types in `waveblas.h`.")
    for routine in routines:
        lines += ["", f"## {routine.name}", "", "| " + " | ".join(routine.columns) + " |"]
        lines.append("|" + "---|" * len(routine.columns))
        lines += ["| " + " | ".join(map(", ".join, row)) + " |" for row in routine.rows]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    table = commands.add_parser("table", help="write one routine's dispatch table")
    table.add_argument("tuples", type=Path)
    table.add_argument("output", type=Path)
    docs = commands.add_parser("docs", help="write docs/types.md and docs/routines.md")
    docs.add_argument("--check", action="store_true", help="only test that they are up to date")
    args = parser.parse_args()

    if args.command == "table":
        args.output.parent.mkdir(parents=True, exist_ok=True)
        args.output.write_text(dispatch_table(read_routine(args.tuples)))
        return
    root = Path(__file__).resolve().parent.parent
    routines = [read_routine(path) for path in sorted(root.glob("library/*/*/*/tuples.txt"))]
    pages = {"docs/types.md": types_page(routines), "docs/routines.md": routines_page(root)}
    for name, text in pages.items():
        if not args.check:
            (root / name).write_text(text)
        elif (root / name).read_text() != text:
            sys.exit(f"{name} is out of date; run scripts/generate.py docs")


if __name__ == "__main__":
    main()
