#!/usr/bin/env python3
"""Hold generate_forwarders.py to functions that are spelled out."""

import unittest

from forwarder_generator.entries import EntryError
from generate_forwarders import generate

HEADERS = """
typedef enum { HIPSPARSE_ACTION_SYMBOLIC = 0 } hipsparseAction_t;
/* rocsparse_status rocsparse_comment(int n); */
rocsparse_status rocsparse_sspread_out(rocsparse_handle handle, const float* x[], int* y);
rocsparse_status rocsparse_cspread_out_64(rocsparse_float_complex tol, rocsparse_action action);
"""


def written(entries, suffix="cpp"):
    files = generate("hipsparse", f"[Heading]\n{entries}", HEADERS)
    return " ".join(files[f"hipsparse-functions.{suffix}"].split())


class Forwarders(unittest.TestCase):
    def test_names_and_types_are_translated(self):
        self.assertIn(
            "hipsparseCspreadOut_64(hipComplex tol, hipsparseAction_t action) { "
            "if (const auto status = check_enums(action)) return status; "
            "return to_status(rocsparse_cspread_out_64(as<rocsparse_float_complex>(tol), "
            "as<rocsparse_action>(action))); }",
            written("*: .*"),
        )

    def test_edits_change_the_parameters_but_not_the_order_of_the_arguments(self):
        text = written("@Go: @spread_out, x swaps with y, T* z after y,\n    handle = f(1, 2)")
        self.assertIn("hipsparseSGo(int* y, [[maybe_unused]] float* z, const float** x)", text)
        self.assertIn("rocsparse_sspread_out(f(1, 2), x, y)", text)

    def test_a_shared_edit_applies_where_it_can(self):
        text = written("each: needs y\n*: .*")
        self.assertEqual(text.count("if (y == nullptr) return HIPSPARSE_STATUS_INVALID_VALUE"), 1)

    def test_the_first_entry_for_a_name_wins(self):
        text = written("-: c.*\n*: s.*, y = nullptr\n*: .*", "inc")
        self.assertEqual(text.count("HIPSPARSE_EXPORT"), 1)
        self.assertIn("hipsparseSspreadOut(hipsparseHandle_t handle, const float** x);", text)

    def test_a_bad_entry_is_refused_by_name(self):
        for entry, message in [
            ("Go: comment", "nothing matches 'comment'"),
            ("Go: s.*, int z", "'int z' does not suit rocsparse_sspread_out"),
        ]:
            with self.assertRaisesRegex(EntryError, message):
                written(entry)


if __name__ == "__main__":
    unittest.main()
