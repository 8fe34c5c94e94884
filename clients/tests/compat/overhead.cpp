// waveblas-compat-overhead [CALLS] prints the time that the drop-in adds to a call.
//
// This program defines the native routines, which the drop-in then finds in place of the real ones,
// so all the time is the drop-in's. It fails if a call allocates, or does not arrive exactly once.
#include <rocblas/rocblas.h>
#include <rocsparse/rocsparse.h>
#include <waveblas/waveblas.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

long arrivals = 0;
thread_local long allocations = 0;

waveblas_status arrive() {
    ++arrivals;
    return WAVEBLAS_SUCCESS;
}

template <class Call>
bool measure(const char* name, long calls, Call call) {
    constexpr int rounds = 9;
    arrivals = allocations = 0;
    std::chrono::duration<double, std::nano> best = std::chrono::hours(1);
    for (int round = 0; round < rounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        for (long i = 0; i < calls; ++i) call();
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::printf("%-36s %6.1f ns a call, %ld allocations\n", name, best.count() / calls,
                allocations);
    return arrivals == rounds * calls && allocations == 0;
}

}  // namespace

void* operator new(size_t bytes) {
    ++allocations;
    void* memory = std::malloc(bytes);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, size_t) noexcept {
    operator delete(memory);
}

waveblas_status waveblas_scal(waveblas_handle, waveblas_scalar, waveblas_vector) {
    return arrive();
}
waveblas_status waveblas_axpy(waveblas_handle, waveblas_scalar, waveblas_vector, waveblas_vector) {
    return arrive();
}
waveblas_status waveblas_dot(waveblas_handle, waveblas_vector, waveblas_vector, waveblas_result) {
    return arrive();
}
waveblas_status waveblas_gemv(waveblas_handle, waveblas_scalar, waveblas_matrix, waveblas_vector,
                              waveblas_scalar, waveblas_vector) {
    return arrive();
}
waveblas_status waveblas_geam(waveblas_handle, waveblas_scalar, waveblas_matrix, waveblas_scalar,
                              waveblas_matrix, waveblas_matrix) {
    return arrive();
}
waveblas_status waveblas_gemm(waveblas_handle, waveblas_scalar, waveblas_matrix, waveblas_matrix,
                              waveblas_scalar, waveblas_matrix, waveblas_matrix) {
    return arrive();
}
waveblas_status waveblas_scatter(waveblas_handle, waveblas_sparse_vector, waveblas_vector) {
    return arrive();
}
waveblas_status waveblas_spmv(waveblas_handle, waveblas_scalar, waveblas_sparse_matrix,
                              waveblas_vector, waveblas_scalar, waveblas_vector) {
    return arrive();
}
waveblas_status waveblas_gemmi(waveblas_handle, waveblas_scalar, waveblas_matrix,
                               waveblas_sparse_matrix, waveblas_scalar, waveblas_matrix) {
    return arrive();
}
waveblas_status waveblas_sparse_to_dense(waveblas_handle, waveblas_sparse_matrix, waveblas_matrix) {
    return arrive();
}

int main(int argc, char** argv) {
    constexpr int skipped = 77;
    const long calls = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 200000;
    if (calls <= 0) {
        std::fprintf(stderr, "CALLS is '%s', expected a positive number\n", argv[1]);
        return EXIT_FAILURE;
    }
    rocblas_handle dense = nullptr;
    rocsparse_handle sparse = nullptr;
    if (rocblas_create_handle(&dense) != 0 || rocsparse_create_handle(&sparse) != 0) {
        std::puts(waveblas_last_error(nullptr));
        return skipped;
    }

    // No kernel runs, so host memory will do.
    const float two = 2;
    float a[4]{};
    float b[4]{};
    float c[4]{};
    int index[4]{};
    rocsparse_mat_descr descr = nullptr;
    rocsparse_spmat_descr csr = nullptr;
    rocsparse_dnmat_descr output = nullptr;
    rocsparse_dnvec_descr vector = nullptr;
    rocsparse_create_dnvec_descr(&vector, 2, c, rocsparse_datatype_f32_r);
    rocsparse_create_mat_descr(&descr);
    rocsparse_create_csr_descr(&csr, 2, 2, 2, index, index, a, rocsparse_indextype_i32,
                               rocsparse_indextype_i32, rocsparse_index_base_zero,
                               rocsparse_datatype_f32_r);
    rocsparse_create_dnmat_descr(&output, 2, 2, 2, c, rocsparse_datatype_f32_r,
                                 rocsparse_order_column);

    bool passed = measure("rocblas_sscal", calls, [&] { rocblas_sscal(dense, 4, &two, a, 1); });
    passed &= measure("rocblas_scal_strided_batched_ex_64", calls, [&] {
        rocblas_scal_strided_batched_ex_64(dense, 2, &two, rocblas_datatype_f32_r, a,
                                           rocblas_datatype_f16_r, 1, 2, 4, rocblas_datatype_f32_r);
    });
    passed &= measure("rocblas_saxpy", calls, [&] { rocblas_saxpy(dense, 4, &two, a, 1, b, 1); });
    passed &= measure("rocblas_sdot", calls, [&] { rocblas_sdot(dense, 4, a, 1, b, 1, c); });
    passed &= measure("rocblas_sgemv", calls, [&] {
        rocblas_sgemv(dense, rocblas_operation_none, 2, 2, &two, a, 2, b, 1, &two, c, 1);
    });
    passed &= measure("rocblas_sgeam", calls, [&] {
        rocblas_sgeam(dense, rocblas_operation_transpose, rocblas_operation_none, 2, 2, &two, a, 2,
                      &two, b, 2, c, 2);
    });
    passed &= measure("rocblas_sgemm", calls, [&] {
        rocblas_sgemm(dense, rocblas_operation_transpose, rocblas_operation_none, 2, 2, 2, &two, a,
                      2, b, 2, &two, c, 2);
    });
    passed &= measure("rocsparse_ssctr", calls,
                      [&] { rocsparse_ssctr(sparse, 2, a, index, c, rocsparse_index_base_zero); });
    passed &= measure("rocsparse_scsrmv", calls, [&] {
        rocsparse_scsrmv(sparse, rocsparse_operation_none, 2, 2, 2, &two, descr, a, index, index,
                         nullptr, b, &two, c);
    });
    passed &= measure("rocsparse_spmv", calls, [&] {
        rocsparse_spmv(sparse, rocsparse_operation_none, &two, csr, vector, &two, vector,
                       rocsparse_datatype_f32_r, rocsparse_spmv_alg_default,
                       rocsparse_spmv_stage_compute, nullptr, b);
    });
    passed &= measure("rocsparse_sgemmi", calls, [&] {
        rocsparse_sgemmi(sparse, rocsparse_operation_none, rocsparse_operation_transpose, 2, 2, 2,
                         2, &two, a, 2, descr, b, index, index, &two, c, 2);
    });
    passed &= measure("rocsparse_scsr2dense", calls,
                      [&] { rocsparse_scsr2dense(sparse, 2, 2, descr, a, index, index, c, 2); });
    passed &= measure("rocsparse_sparse_to_dense", calls, [&] {
        rocsparse_sparse_to_dense(sparse, csr, output, rocsparse_sparse_to_dense_alg_default,
                                  nullptr, b);
    });

    rocsparse_destroy_dnvec_descr(vector);
    rocsparse_destroy_dnmat_descr(output);
    rocsparse_destroy_spmat_descr(csr);
    rocsparse_destroy_mat_descr(descr);
    rocsparse_destroy_handle(sparse);
    rocblas_destroy_handle(dense);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
