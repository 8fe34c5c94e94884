#!/usr/bin/env python3
"""Show that check_layers.py passes a sound tree, and names each kind of wrong include."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOUND_TREE = {
    "clients/bench/peers/cublas.hpp": "<cublas_v2.h>",
    "clients/harness/case.hpp": "<waveblas/waveblas.h>",
    "clients/routines/geam.cpp": '"harness/case.hpp"',
    "clients/tests/faults_test.cpp": '"platform/host/platform.hpp"',
    "include/waveblas/waveblas.h": "<stdint.h>",
    "library/compat/common/session.hpp": "<hip/hip_runtime_api.h>",
    "library/api/views.hpp": "<waveblas/waveblas.h>",
    "library/dense/level3/geam/geam.hpp": '"api/views.hpp"',
    "library/dense/level3/geam/geam_launch.hip": '"dense/level3/geam/geam_tiles.hpp"',
    "library/dense/level3/geam/geam_tiles.hpp": '"device/pack.hpp"',
    "library/device/pack.hpp": '"platform.hpp"',
    "library/platform/host/platform.hpp": "<hip/hip_runtime.h>",
    "library/sparse/products/gemmi/gemmi.hpp": '"dense/level3/geam/geam.hpp"',
}

# A new file, what it includes, and the complaint.
WRONG_INCLUDES = [
    ("library/api/a.hpp", '"dense/level3/geam/geam.hpp"', "fronts may not include dense"),
    ("library/api/a.hpp", '"../device/pack.hpp"', "fronts may not include device"),
    ("library/api/a.hpp", "<cuda_runtime.h>", "fronts may not include vendor"),
    ("library/device/a.hpp", "<dense/level3/geam/geam.hpp>", "device may not include dense"),
    ("library/platform/amd/a.hpp", '"api/views.hpp"', "platform may not include fronts"),
    (
        "library/dense/level1/a/a.hpp",
        '"sparse/products/gemmi/gemmi.hpp"',
        "dense may not include sparse",
    ),
    (
        "library/sparse/primitives/a.hpp",
        '"sparse/products/gemmi/gemmi.hpp"',
        "primitives may not include sparse",
    ),
    (
        "library/dense/level1/a/a.hip",
        '"dense/level3/geam/geam_tiles.hpp"',
        "through library/dense/level3/geam/geam.hpp",
    ),
    (
        "library/dense/level3/geam/geam.cpp",
        '"geam_tiles.hpp"',
        "only kernel files see device headers",
    ),
    ("library/compat/rocblas/a.cpp", '"api/views.hpp"', "drop-in may not include fronts"),
    ("library/compat/rocblas/a.cpp", '"harness/case.hpp"', "drop-in may not include harness"),
    ("clients/harness/a.hpp", '"routines/geam.cpp"', "harness may not include routines"),
    ("clients/harness/a.hpp", '"bench/peers/cublas.hpp"', "harness may not include vendor bench"),
    ("clients/tests/a_test.cpp", '"platform/host/platform.hpp"', "may not include platform"),
    ("clients/bench/a.cpp", "<cusparse.h>", "clients may not include vendor"),
    ("clients/bench/a.cpp", '"bench/peers/cublas.hpp"', "clients may not include vendor bench"),
    ("include/waveblas/a.h", "<hip/hip_runtime_api.h>", "api may not include hip"),
    ("library/extra/a.cpp", "<vector>", "is in no layer"),
]


def check(tree: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, header in tree.items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"#include {header}\n", encoding="utf-8")
        command = [sys.executable, str(Path(__file__).with_name("check_layers.py")), root]
        return subprocess.run(command, capture_output=True, text=True, check=False)


class CheckLayers(unittest.TestCase):
    def test_passes_a_sound_tree(self) -> None:
        result = check(SOUND_TREE)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_names_a_wrong_include(self) -> None:
        for source, header, complaint in WRONG_INCLUDES:
            with self.subTest(source=source, header=header):
                result = check(SOUND_TREE | {source: header})
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, rf"\A{source}:.*{complaint}\n\Z")

    def test_refuses_a_tree_without_sources(self) -> None:
        result = check({})
        self.assertEqual(result.returncode, 1)
        self.assertIn("has no sources", result.stderr)


if __name__ == "__main__":
    unittest.main()
