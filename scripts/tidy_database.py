#!/usr/bin/env python3
"""Turn a build's compilation database into one from which clang-tidy checks every file.

The build compiles most files as parts of units, and checking a unit is many times faster than
checking its parts. But some checks look only at the main file, so a part that they could fault is
also listed alone.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[1] / "library"
INCLUDE = re.compile(r'^#include "(.+)"$', re.M)
# What misc-unused-using-decls and misc-unused-alias-decls examine.
MAIN_FILE_DECLARATION = re.compile(r"^using (?!namespace )[^=;]+;|^ *namespace \w+ =", re.M)

Entry = dict[str, str]


def for_file(entry: Entry, file: Path) -> Entry:
    command = entry["command"].replace(entry["file"], str(file))
    return {"directory": entry["directory"], "command": command, "file": str(file)}


def tidy_entries(entry: Entry, unit_copy: Path, each_file: bool) -> Iterator[Entry]:
    source = Path(entry["file"])
    if "Unity" not in source.parts[-3:]:
        yield entry
        return
    parts = [LIBRARY / name for name in INCLUDE.findall(source.read_text("utf-8"))]
    if not each_file:
        lines = (f'#include "{part}"  // NOLINT(bugprone-suspicious-include)\n' for part in parts)
        unit_copy.write_text("".join(lines), "utf-8")
        yield for_file(entry, unit_copy)
    for part in parts:
        if each_file or MAIN_FILE_DECLARATION.search(part.read_text("utf-8")):
            yield for_file(entry, part)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder; the result goes to BUILD/tidy")
    parser.add_argument("--each-file", action="store_true", help="list every part alone")
    arguments = parser.parse_args()
    database = arguments.build / "compile_commands.json"
    if not database.is_file():
        parser.error(f"there is no file {database}")
    folder = arguments.build.resolve() / "tidy"
    folder.mkdir(exist_ok=True)

    entries: list[Entry] = []
    for number, entry in enumerate(json.loads(database.read_text("utf-8"))):
        unit_copy = folder / f"unit_{number}{Path(entry['file']).suffix}"
        entries += tidy_entries(entry, unit_copy, arguments.each_file)
    (folder / database.name).write_text(json.dumps(entries, indent=1), "utf-8")


if __name__ == "__main__":
    main()
