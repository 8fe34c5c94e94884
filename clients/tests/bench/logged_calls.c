/* Makes rocBLAS calls for the tests to log and replay. The argument picks which: "working" calls
 * do work, and "odd" ones are empty, refused or overlapping. No result is looked at. */
#include <hip/hip_runtime_api.h>
#include <math.h>
#include <rocblas/rocblas.h>
#include <string.h>

enum { member_bytes = 4096, members = 3 };

typedef struct Operand {
    void* data;
    void* pointers;
} Operand;

static int allocate(Operand* operand) {
    void* pointers[members];
    if (hipMalloc(&operand->data, (size_t)members * member_bytes) != hipSuccess) return 0;
    if (hipMalloc(&operand->pointers, sizeof pointers) != hipSuccess) return 0;
    for (int i = 0; i < members; ++i) pointers[i] = (char*)operand->data + i * member_bytes;
    return hipMemcpy(operand->pointers, pointers, sizeof pointers, hipMemcpyHostToDevice) ==
           hipSuccess;
}

static const rocblas_operation n = rocblas_operation_none;
static const rocblas_operation t = rocblas_operation_transpose;
static const rocblas_operation ct = rocblas_operation_conjugate_transpose;
static const rocblas_datatype f16 = rocblas_datatype_f16_r;
static const rocblas_datatype f32 = rocblas_datatype_f32_r;
static const rocblas_datatype f64 = rocblas_datatype_f64_r;

/* Each also serves as a complex scalar. */
static const float singles[] = {2.5F, -1e-5F};
static const double doubles[] = {-0.125, 3};
static const void* const s = singles;
static const void* const d = doubles;

static void make_working_calls(rocblas_handle handle, Operand a, Operand b, Operand c) {
    const unsigned short half_two = 0x4000;
    const float zero = 0;
    const float not_a_number = NAN;
    double results[2 * members];
    void* const result = results;

    rocblas_sscal(handle, 100, s, c.data, 1);
    rocblas_sscal(handle, 10, &not_a_number, c.data, 1);
    rocblas_dscal_batched(handle, 10, d, c.pointers, 2, members);
    rocblas_cscal_strided_batched_64(handle, 10, s, c.data, 3, 40, members);
    rocblas_zscal_64(handle, 11, d, c.data, 1);
    rocblas_csscal(handle, 12, s, c.data, 1);
    rocblas_zdscal_strided_batched(handle, 13, d, c.data, 1, 0, 1);
    rocblas_sscal_strided_batched(handle, 14, s, (float*)c.data + 40, 1, -20, members);
    rocblas_scal_ex(handle, 15, &half_two, f16, c.data, f16, 1, f16);
    rocblas_scal_batched_ex_64(handle, 16, s, f32, c.pointers, rocblas_datatype_bf16_r, 1, members,
                               f32);
    rocblas_scal_strided_batched_ex(handle, 17, s, f32, c.data, f16, 2, 256, members, f32);
    rocblas_scal_ex(handle, 18, s, f32, c.data, rocblas_datatype_f32_c, 1, rocblas_datatype_f32_c);

    rocblas_haxpy(handle, 20, (const void*)&half_two, a.data, -1, c.data, 2);
    rocblas_axpy_strided_batched_ex(handle, 21, s, f32, a.data, f16, 1, 0, c.data, f16, -1, 30,
                                    members, f32);
    rocblas_zcopy_batched(handle, 22, a.pointers, 0, c.pointers, -2, members);
    rocblas_sswap_64(handle, 23, a.data, 1, c.data, 3);
    rocblas_bfdot(handle, 24, a.data, 1, b.data, 1, result);
    rocblas_cdotu_batched(handle, 25, a.pointers, -1, b.pointers, 1, members, result);
    rocblas_zdotc(handle, 26, a.data, 1, b.data, 2, result);
    rocblas_dot_ex(handle, 27, a.data, f32, 1, b.data, f32, 1, result, f64, f64);
    rocblas_scnrm2(handle, 28, a.data, 2, result);
    rocblas_nrm2_batched_ex(handle, 29, a.pointers, f16, 1, members, result, f16, f32);
    rocblas_dzasum(handle, 30, a.data, 1, result);
    rocblas_isamax_strided_batched_64(handle, 31, a.data, 1, 40, members, result);
    rocblas_izamin(handle, 32, a.data, 1, result);
    rocblas_cgemv(handle, ct, 4, 3, s, a.data, 5, b.data, -1, s, c.data, 2);
    rocblas_tssgemv_strided_batched(handle, n, 4, 3, s, a.data, 4, 0, b.data, 1, 3, &zero, c.data,
                                    1, 4, members);
    rocblas_hshgemv_batched(handle, t, 4, 3, s, a.pointers, 4, b.pointers, 1, s, c.pointers, -1,
                            members);
    rocblas_zgerc(handle, 4, 3, d, a.data, 1, b.data, -2, c.data, 5);
    rocblas_ddgmm(handle, rocblas_side_right, 4, 3, a.data, 4, b.data, -1, c.data, 5);

    rocblas_sgeam(handle, t, n, 4, 3, s, a.data, 3, &zero, NULL, 4, c.data, 5);
    rocblas_dgeam_batched(handle, n, t, 4, 3, d, a.pointers, 4, d, b.pointers, 6, c.pointers, 4,
                          members);

    const int whole[] = {16777217, -1};
    const rocblas_datatype i8 = rocblas_datatype_i8_r, i32 = rocblas_datatype_i32_r;
    const rocblas_gemm_algo standard = rocblas_gemm_algo_standard;
    rocblas_hgemm(handle, t, n, 4, 3, 5, (const void*)&half_two, a.data, 5, b.data, 6,
                  (const void*)&half_two, c.data, 7);
    rocblas_zgemm_batched_64(handle, n, ct, 4, 3, 0, d, a.pointers, 4, b.pointers, 3, d, c.pointers,
                             4, members);
    rocblas_gemm_ex(handle, n, n, 4, 3, 5, whole, a.data, i8, 4, a.data, i8, 5, whole + 1, b.data,
                    i32, 4, c.data, i32, 4, i32, standard, 0, rocblas_gemm_flags_use_cu_efficiency);
    rocblas_gemm_batched_ex(handle, n, t, 4, 3, 5, s, a.pointers, f16, 4, b.pointers, f16, 3, s,
                            c.pointers, f32, 6, c.pointers, f32, 6, members, f32, standard, 0, 0);
    rocblas_gemm_strided_batched_ex(handle, t, t, 4, 3, 5, d, a.data, f64, 5, 0, a.data, f64, 3, 15,
                                    d, b.data, f64, 4, 0, c.data, f64, 5, 20, members, f64,
                                    rocblas_gemm_algo_solution_index, -1, 6);
    rocblas_set_math_mode(handle, rocblas_xf32_xdl_math_op);
    rocblas_sgemm_strided_batched(handle, n, n, 4, 3, 5, s, a.data, 4, 20, b.data, 5, 0, &zero,
                                  c.data, 4, 12, members);

    rocblas_set_atomics_mode(handle, rocblas_atomics_not_allowed);
    rocblas_zgeam_strided_batched_64(handle, ct, n, 4, 3, d, a.data, 3, 12, d, b.data, 4, 20,
                                     c.data, 5, 15, members);
}

static void make_odd_calls(rocblas_handle handle, Operand a, Operand b, Operand c) {
    rocblas_sscal(handle, 0, s, c.data, 1);
    rocblas_sscal(handle, 10, s, c.data, 0);
    rocblas_dscal(handle, 10, d, c.data, -2);
    rocblas_cscal_batched(handle, 10, s, c.pointers, 1, -1);
    rocblas_sgeam(handle, n, n, 0, 3, s, NULL, 0, s, NULL, 0, NULL, 0);
    rocblas_sgeam(handle, n, t, 4, 5, s, a.data, 4, s, b.data, 4, c.data, 4);
    rocblas_saxpy(handle, 10, s, a.data, 1, c.data, 0);
    rocblas_snrm2(handle, 10, a.data, -1, NULL);
    rocblas_sgemv(handle, n, 4, 3, s, a.data, 4, b.data, 0, s, c.data, 1);

    rocblas_zscal(handle, 10, NULL, c.data, 1);
    rocblas_sscal_strided_batched(handle, 10, s, c.data, 1, 0, members);
    rocblas_sgeam_strided_batched(handle, n, n, 4, 3, s, a.data, 4, 0, s, b.data, 4, 0, c.data, 4,
                                  12, members);

    rocblas_sscal(handle, -1, s, c.data, 1);
}

int main(int argc, char** argv) {
    Operand a, b, c;
    rocblas_handle handle = NULL;
    if (argc != 2 || !allocate(&a) || !allocate(&b) || !allocate(&c)) return 1;
    if (rocblas_create_handle(&handle) != rocblas_status_success) return 1;

    (strcmp(argv[1], "odd") == 0 ? make_odd_calls : make_working_calls)(handle, a, b, c);

    const Operand operands[] = {a, b, c};
    for (int i = 0; i < 3; ++i) {
        if (hipFree(operands[i].data) != hipSuccess) return 1;
        if (hipFree(operands[i].pointers) != hipSuccess) return 1;
    }
    return rocblas_destroy_handle(handle) != rocblas_status_success;
}
