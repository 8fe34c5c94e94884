"""The run of AMD's tests takes the right cases, and excuses only the failures that it should."""

import struct
import tempfile
import unittest
from pathlib import Path

import cases
import expected
from outcomes import Failure, parse
from run import is_exported

KINDS = expected.read(Path(__file__).with_name("expected.ini"))
LAYOUT = cases.Layout((b"<", b">"), 48, 0, 16, struct.Struct("<32x3i"), unsuitable=((44, 4),))
SCALARS = {"compute_type": "f32_r", "alpha": "1.0", "beta": "-1.0"}


def record(routine: str, m: int, n: int = 1, category: str = "quick", api: int = 0) -> bytes:
    return struct.pack("<16s16s4i", routine.encode(), category.encode(), m, n, 128, api)


def mismatch(left: object, right: object, names: tuple[str, str] = ("A[i]", "B[i]")) -> str:
    return (
        "check.cpp:1: Failure\nExpected equality of these values:\n"
        f"  {names[0]}\n    Which is: {left}\n  {names[1]}\n    Which is: {right}\n\n"
    )


def is_excused(function: str, output: str, **arguments: str) -> bool:
    failure = Failure("case", {"function": function} | SCALARS | arguments, output)
    return expected.explanation(failure, KINDS) is not None


class CasesTest(unittest.TestCase):
    def read(self, content: bytes) -> dict[str, list[bytes]]:
        with tempfile.NamedTemporaryFile() as file:
            Path(file.name).write_bytes(content)
            return cases.read(Path(file.name), LAYOUT)[1]

    def test_quick_and_bad_argument_cases_of_the_public_interface_are_taken(self) -> None:
        quick, bad = record("dot", 5), record("dot_bad_arg", 5, category="nightly")
        others = record("dot", 6, category="nightly") + record("dot", 7, api=4)
        routines = self.read(b"<" + bytes(48) + b">" + quick + others + bad + quick)
        self.assertEqual(routines, {"dot": [quick], "dot_bad_arg": [bad]})

    def test_another_record_size_is_refused(self) -> None:
        with self.assertRaisesRegex(ValueError, "not 48 bytes"):
            self.read(b"<" + bytes(56) + b">")

    def test_only_the_sizes_that_vary_are_work(self) -> None:
        work = cases.work_of([(10, 3, 128), (20, -1, 128)])
        self.assertEqual(work, [cases.OVERHEAD + 30, cases.OVERHEAD + 20])

    def test_a_sample_keeps_to_the_budget_whatever_the_order(self) -> None:
        small, large = [record("gemm", m, 2) for m in range(200)], record("gemm", 9000, 9000)
        budget = 50.5 * cases.OVERHEAD
        chosen = cases.within_budget([large, *small], LAYOUT, budget)
        self.assertEqual(len(chosen), 50)
        self.assertEqual(chosen, cases.within_budget([*reversed(small), large], LAYOUT, budget))
        self.assertEqual(len(cases.within_budget([large, *small], LAYOUT, 1e8)), 201)
        self.assertEqual(len(cases.within_budget([large, *small], LAYOUT, 1)), 1)

    def test_a_routine_is_known_among_the_exports(self) -> None:
        exports = {"rocblas_sgemm", "rocblas_isamax", "rocblas_dot_ex"}
        for routine in ("gemm", "gemm_bad_arg", "iamax", "dot_ex"):
            self.assertTrue(is_exported(routine, exports), routine)
        for routine in ("gemmt", "gemm_ex", "dot_ex3"):
            self.assertFalse(is_exported(routine, exports), routine)


class OutcomesTest(unittest.TestCase):
    OUTPUT = (
        "[ RUN      ] quick/a.b/1\n[       OK ] quick/a.b/1 (0 ms)\n"
        "[ RUN      ] quick/a.b/2\nwaveblas lacks rocblas_srot\n"
        '[  FAILED  ] quick/a.b/2, where GetParam() = { function: "rot", M: 5 }\n (1 ms)\n'
    )

    def test_passes_and_failures_are_read(self) -> None:
        outcomes = parse(self.OUTPUT + "[==========] 2 tests from 1 test suite ran. (1 ms)\n")
        self.assertEqual(outcomes.passed, {"a": 1})
        (failure,) = outcomes.failures
        self.assertEqual(failure.arguments, {"function": "rot", "M": "5"})
        self.assertEqual(failure.lacking, "rocblas_srot")

    def test_no_case_can_go_missing(self) -> None:
        with self.assertRaisesRegex(ValueError, "did not finish"):
            parse(self.OUTPUT)
        with self.assertRaisesRegex(ValueError, "3 cases ran"):
            parse(self.OUTPUT + "[==========] 3 tests from 1 test suite ran. (1 ms)\n")


class ExpectedTest(unittest.TestCase):
    def test_rounding_is_excused_only_within_the_bound(self) -> None:
        near = mismatch("0.00100000", "0.00100020")
        self.assertTrue(is_excused("axpyi", near))
        self.assertFalse(is_excused("axpyi", mismatch("0.00100000", "0.00100030")))
        self.assertFalse(is_excused("axpyi", near, compute_type="f64_r"))
        self.assertFalse(is_excused("csrmv", near))

    def test_no_other_failure_passes_for_rounding(self) -> None:
        status = mismatch(3, 3, ("status", "rocsparse_status_success"))
        for output in ("", status, mismatch(0.5, "nan"), mismatch(0.5, 0.5) + mismatch(0.5, 0.75)):
            self.assertFalse(is_excused("gemmi", output), output)

    def test_a_lacking_function_is_excused_only_by_name(self) -> None:
        kinds = {"ell": {"lacks": "create_ell"}, "skipped": {"crashes": "*/x.*"}}
        thrown = "unknown file: Failure\nUnknown C++ exception thrown\n"
        for output, verdict in [
            ("waveblas lacks create_ell\n" + thrown, "ell"),
            ("waveblas lacks create_csr\n" + thrown, None),
            ("a.cpp:1: Failure\nwrong\nwaveblas lacks create_ell\n" + thrown, None),
        ]:
            self.assertEqual(expected.explanation(Failure("x", {}, output), kinds), verdict)
        self.assertEqual(expected.runnable(kinds), "*/*-*/x.*")

    def test_a_log_may_differ_only_in_the_routines_named(self) -> None:
        check = mismatch(256, 0, ("bench_cmp", "0"))
        trmm, gemv = (f"< ./rocblas-bench -f {name} -m 3\n" for name in ("trmm", "gemv"))
        self.assertTrue(is_excused("logging", trmm + check))
        for output in (check, trmm + gemv + check, trmm + mismatch(256, 0, ("trace_cmp", "0"))):
            self.assertFalse(is_excused("logging", output), output)

    def test_a_defect_is_excused_only_where_it_shows(self) -> None:
        names = ("data_status", "rocsparse_data_status_success")
        fill, other = mismatch(7, 0, names), mismatch(4, 0, names)
        self.assertTrue(is_excused("check_matrix_csc", fill, matrix_type="symmetric"))
        self.assertFalse(is_excused("check_matrix_csc", fill, matrix_type="general"))
        self.assertFalse(is_excused("check_matrix_csc", other, matrix_type="symmetric"))


if __name__ == "__main__":
    unittest.main()
