#!/usr/bin/env python3
"""Hold generate_compat.py to prototypes that are spelled out as upstream declares them."""

import re
import unittest

from compat_generator import call_table, symbols
from compat_generator.conventions import ROCBLAS, ROCSPARSE, Library
from compat_generator.declarations import DeclarationError, Family, Variant, read_families
from generate_compat import generate

SCAL = "handle, size n, scalar S alpha, vector T x, batch, execution"
GEMM_EX = """handle, rocblas_operation transA, rocblas_operation transB, size m, size n, size k,
    scalar E alpha, matrix const T a, matrix const T b, scalar E beta, matrix const Y c, matrix Y d,
    batch, execution compute, rocblas_gemm_algo algo, int32_t solution_index, uint32_t flags"""


def declare(parameters: str, stems: str, more: str = "", name: str = "family") -> str:
    return f"[{name}]\nsummary = A test.\nparameters = {parameters}\nsymbols = {stems}\n{more}"


def find(library: Library, declaration: str, symbol: str) -> tuple[Family, Variant]:
    (family,) = read_families(library, declaration)
    (variant,) = (each for each in family.variants() if each.symbol() == symbol)
    return family, variant


def without_names(prototype: str) -> str:
    return re.sub(r" \w+(?=[,)])", "", re.sub(r" (\w+)\[\]", r"* \1", prototype))


class Prototypes(unittest.TestCase):
    def expect(self, library: Library, declaration: str, *texts: str, names: bool = True) -> None:
        for text in texts:
            expected = " ".join(text.split())
            symbol = expected.split()[1].partition("(")[0]
            found = symbols.prototype(*find(library, declaration, symbol))
            spell = str if names else without_names
            self.assertEqual(spell(found), spell(expected))

    def test_the_scalars_of_gemm_ex_have_no_type_arguments(self) -> None:
        self.expect(
            ROCBLAS,
            declare(GEMM_EX, "gemm_ex"),
            """rocblas_status rocblas_gemm_ex(rocblas_handle handle, rocblas_operation transA,
            rocblas_operation transB, rocblas_int m, rocblas_int n, rocblas_int k,
            const void* alpha, const void* a, rocblas_datatype a_type, rocblas_int lda,
            const void* b, rocblas_datatype b_type, rocblas_int ldb, const void* beta,
            const void* c, rocblas_datatype c_type, rocblas_int ldc, void* d,
            rocblas_datatype d_type, rocblas_int ldd, rocblas_datatype compute_type,
            rocblas_gemm_algo algo, int32_t solution_index, uint32_t flags)""",
            """rocblas_status rocblas_gemm_strided_batched_ex_64(rocblas_handle handle,
            rocblas_operation transA, rocblas_operation transB, int64_t m, int64_t n, int64_t k,
            const void* alpha, const void* a, rocblas_datatype a_type, int64_t lda,
            rocblas_stride stride_a, const void* b, rocblas_datatype b_type, int64_t ldb,
            rocblas_stride stride_b, const void* beta, const void* c, rocblas_datatype c_type,
            int64_t ldc, rocblas_stride stride_c, void* d, rocblas_datatype d_type, int64_t ldd,
            rocblas_stride stride_d, int64_t batch_count, rocblas_datatype compute_type,
            rocblas_gemm_algo algo, int32_t solution_index, uint32_t flags)""",
        )

    # Upstream has no one way to name a stride, so these two compare only the types.

    def test_the_packed_matrix_of_spmv(self) -> None:
        parameters = """handle, rocblas_fill uplo, size n, scalar T alpha, packed const T A,
            vector const T x, scalar T beta, vector T y, batch"""
        self.expect(
            ROCBLAS,
            declare(parameters, "sspmv T=s, dspmv T=d"),
            """rocblas_status rocblas_sspmv(rocblas_handle handle, rocblas_fill uplo, rocblas_int n,
            const float* alpha, const float* A, const float* x, rocblas_int incx, const float* beta,
            float* y, rocblas_int incy)""",
            """rocblas_status rocblas_sspmv_strided_batched_64(rocblas_handle handle,
            rocblas_fill uplo, int64_t n, const float* alpha, const float* A,
            rocblas_stride strideA, const float* x, int64_t incx, rocblas_stride stridex,
            const float* beta, float* y, int64_t incy, rocblas_stride stridey,
            int64_t batch_count)""",
            names=False,
        )

    def test_the_packed_matrix_of_tpmv(self) -> None:
        parameters = """handle, rocblas_fill uplo, rocblas_operation transA, rocblas_diagonal diag,
            size n, packed const T A, vector T x, batch"""
        self.expect(
            ROCBLAS,
            declare(parameters, "?tpmv"),
            """rocblas_status rocblas_ctpmv_batched(rocblas_handle handle, rocblas_fill uplo,
            rocblas_operation transA, rocblas_diagonal diag, rocblas_int n,
            const rocblas_float_complex* const* A, rocblas_float_complex* const* x,
            rocblas_int incx, rocblas_int batch_count)""",
            """rocblas_status rocblas_ctpmv_strided_batched(rocblas_handle handle,
            rocblas_fill uplo, rocblas_operation transA, rocblas_diagonal diag, rocblas_int n,
            const rocblas_float_complex* A, rocblas_stride stride_A, rocblas_float_complex* x,
            rocblas_int incx, rocblas_stride stride_x, rocblas_int batch_count)""",
            names=False,
        )


class Bodies(unittest.TestCase):
    def test_gemm_ex_gives_its_scalars_the_compute_type(self) -> None:
        declaration = declare(GEMM_EX, "gemm_ex", name="gemm_ex")
        body = symbols.definition(*find(ROCBLAS, declaration, "rocblas_gemm_batched_ex"))
        self.assertIn("Scalar{alpha, compute_type}, Matrix{a, a_type, lda, 0}", body)
        self.assertIn('{"rocblas_gemm_batched_ex", "gemm", "_batched_ex",', body)

    def test_a_prologue_is_declared_and_invoked(self) -> None:
        declaration = declare(SCAL, "?scal", "prologue = first", name="scal")
        family, variant = find(ROCBLAS, declaration, "rocblas_sscal")
        self.assertIn("rocblas_status first(const Call& call, int64_t n,", symbols.adapter(family))
        self.assertIn(
            "invoke<adapters::scal, adapters::first>", symbols.definition(family, variant)
        )

    def test_log_rules_come_from_the_declaration(self) -> None:
        rules = "mixed_type_flags = --a_type T --b_type S\nlog = ex_types_last"
        declaration = declare(SCAL, "?scal, csscal T=c S=s", rules)
        for symbol, flags in [("cscal", "-r f32_c"), ("csscal", "--a_type f32_c --b_type f32_r")]:
            body = symbols.definition(*find(ROCBLAS, declaration, f"rocblas_{symbol}"))
            self.assertIn(f'{{.type_flags = " {flags}", .ex_types_last = true}}', body)

    def test_a_row_of_the_call_table_passes_fields(self) -> None:
        declaration = declare("handle, indices const coo_row_ind, indices csr_row_ptr", "convert")
        self.assertIn(
            "rocsparse_convert(given.handle, given.major, given.new_major)",
            call_table.row(*find(ROCSPARSE, declaration, "rocsparse_convert")),
        )

    def test_a_bad_declaration_is_refused_by_name(self) -> None:
        for library, declaration, message in [
            (ROCBLAS, "[scal]\nsummary = A test.", "[scal] lacks the key 'parameters'"),
            (ROCBLAS, declare(SCAL, "?scal", "log = late"), "unknown log rule 'late'"),
            (ROCSPARSE, declare(SCAL, "?scal", "log = ex_types_last"), "unknown key 'log'"),
            (ROCSPARSE, declare(SCAL, "scal_ex"), "rocsparse has no _ex symbols"),
            (ROCBLAS, declare(SCAL, "qscal T=q"), "rocblas has no type 'q'"),
            (ROCBLAS, declare(SCAL, "sscal"), "sscal gives the type S no letter"),
            (ROCBLAS, declare("handle, n", "?scal"), "'n' is not a parameter"),
        ]:
            with self.assertRaisesRegex(DeclarationError, re.escape(message)):
                generate(library, "routines", declaration)


if __name__ == "__main__":
    unittest.main()
