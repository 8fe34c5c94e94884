"""The check of emulated coverage counts each chip's own kernels and launches."""

import unittest

from check_emulated_coverage import launched_on, working_kernels


class EmulatedCoverageTest(unittest.TestCase):
    def test_a_stub_does_not_count(self) -> None:
        records = [{"name": "fill", "vgpr_count": "10"}, {"name": "stub", "vgpr_count": "0"}]
        self.assertEqual(working_kernels(records), {"fill"})

    def test_a_launch_counts_only_on_its_chip(self) -> None:
        self.assertEqual(launched_on("gfx942", "gfx942 fill\ngfx1100 sort\n"), {"fill"})


if __name__ == "__main__":
    unittest.main()
