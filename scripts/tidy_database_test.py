#!/usr/bin/env python3
"""Tests of tidy_database.py."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCES = {
    "alias.cpp": "void f() {\n    namespace fs = std::filesystem;\n}\n",
    "declaration.cpp": "using std::vector;\n",
    "plain.cpp": "using namespace std;\nusing Int = int;\n",
}


class TidyDatabaseTest(unittest.TestCase):
    def checked_files(self, *options: str) -> dict[str, str]:
        """The name and text of each main file, for a unit of SOURCES and a file built alone."""
        with tempfile.TemporaryDirectory() as folder:
            build = Path(folder)
            unit, alone = build / "Unity/unity.cxx", build / "alone.cpp"
            unit.parent.mkdir()
            unit.write_text("".join(f'#include "{build / name}"\n' for name in SOURCES))
            alone.write_text('#include "header.hpp"\n')
            for name, text in SOURCES.items():
                (build / name).write_text(text)
            entries = [
                {"directory": folder, "command": f"c++ -DFLAG -c {file}", "file": str(file)}
                for file in (unit, alone)
            ]
            (build / "compile_commands.json").write_text(json.dumps(entries))

            script = Path(__file__).with_name("tidy_database.py")
            subprocess.run([sys.executable, script, build, *options], check=True)
            entries = json.loads((build / "tidy/compile_commands.json").read_text())
            for entry in entries:
                self.assertEqual(entry["command"], f"c++ -DFLAG -c {entry['file']}")
            return {Path(entry["file"]).name: Path(entry["file"]).read_text() for entry in entries}

    def test_parts_that_main_file_checks_examine_also_stand_alone(self) -> None:
        files = self.checked_files()
        self.assertEqual(set(files), {"unit_0.cxx", "alias.cpp", "declaration.cpp", "alone.cpp"})
        for name in SOURCES:
            self.assertIn(name, files["unit_0.cxx"])

    def test_each_file_stands_alone_on_request(self) -> None:
        self.assertEqual(set(self.checked_files("--each-file")), {*SOURCES, "alone.cpp"})


if __name__ == "__main__":
    unittest.main()
