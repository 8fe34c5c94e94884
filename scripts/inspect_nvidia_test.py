#!/usr/bin/env python3
"""Show that inspect_nvidia.py finds the reads of unwritten registers in a listing."""

import unittest

from inspect_nvidia import unwritten_reads


def faults(*lines):
    listing = (line if line.endswith(":") else f"  /*0000*/  {line} ;" for line in lines)
    return list(unwritten_reads("\n".join(listing) + "\n"))


class UnwrittenReads(unittest.TestCase):
    def test_an_address_needs_both_of_its_halves(self):
        load = "LDG.E R0, desc[UR4][R2.64]"
        self.assertEqual(faults("LDC.64 R2, c[0x0][0x210]", load, "EXIT"), [])
        self.assertEqual(faults("LDC R2, c[0x0][0x210]", load, "EXIT"), [load])

    def test_a_write_that_a_branch_skips_does_not_count(self):
        use = "IADD3 R5, R4, 0x10, RZ"
        branch = "@P0 BRA `(.L_x_1)"
        self.assertEqual(faults("MOV R4, RZ", branch, ".L_x_1:", use, "EXIT"), [])
        self.assertEqual(faults(branch, "MOV R4, RZ", ".L_x_1:", use, "EXIT"), [use])

    def test_a_write_below_its_use_misses_the_first_pass_of_a_loop(self):
        use = "LDS R0, [R4]"
        self.assertEqual(faults(".L_x_1:", use, "MOV R4, RZ", "@P0 BRA `(.L_x_1)", "EXIT"), [use])

    def test_a_store_writes_no_register(self):
        use = "LDS R0, [R4]"
        self.assertEqual(faults("MOV R2, RZ", "STS [R2], R4", use, "EXIT"), [use])

    def test_a_result_may_follow_predicates(self):
        inputs = ["CS2R R4, SRZ", "IMNMX.S64 PT, PT, R2, R4, R4, PT, !PT"]
        self.assertEqual(faults(*inputs, "LDG.E R0, desc[UR4][R2.64]", "EXIT"), [])

    def test_only_code_that_can_run_is_followed(self):
        use = "LDS R0, [R4]"
        self.assertEqual(faults("EXIT", use), [])
        self.assertEqual(faults("@P0 EXIT", use), [use])


if __name__ == "__main__":
    unittest.main()
