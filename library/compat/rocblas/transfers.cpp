// Copies between the host and the device. A vector is a matrix of one row.
#include <algorithm>

#include "common/relaxed_capture.hpp"
#include "rocblas-transfers.hpp"

namespace waveblas::compat::rocblas {
namespace {

struct Transfer {
    int64_t rows;
    int64_t cols;
    int64_t element_bytes;
    const void* from;
    int64_t from_ld;
    void* to;
    int64_t to_ld;
};

hipError_t queue(const Transfer& transfer, hipMemcpyKind kind, hipStream_t stream) {
    const auto& [rows, cols, element_bytes, from, from_ld, to, to_ld] = transfer;
    const int64_t column_bytes = rows * element_bytes;
    if (cols == 1 || (from_ld == rows && to_ld == rows)) {
        return hipMemcpyAsync(to, from, cols * column_bytes, kind, stream);
    }
    const int64_t from_pitch = from_ld * element_bytes;
    const int64_t to_pitch = to_ld * element_bytes;
    if (std::max(from_pitch, to_pitch) <= INT32_MAX) {
        return hipMemcpy2DAsync(to, to_pitch, from, from_pitch, column_bytes, cols, kind, stream);
    }
    // A 2D copy allows no longer pitch. Memory has room for few columns that far apart.
    hipError_t error = hipSuccess;
    for (int64_t col = 0; col < cols && error == hipSuccess; ++col) {
        error = hipMemcpyAsync(static_cast<char*>(to) + col * to_pitch,
                               static_cast<const char*>(from) + col * from_pitch, column_bytes,
                               kind, stream);
    }
    return error;
}

/// Without a stream, returns when the copy is done.
rocblas_status run_transfer(const Transfer& transfer, hipMemcpyKind kind,
                            std::optional<hipStream_t> stream) {
    const auto& [rows, cols, element_bytes, from, from_ld, to, to_ld] = transfer;
    if (rows == 0 || cols == 0) return rocblas_status_success;
    if (any_negative(rows, cols) || from_ld < rows || to_ld < rows || element_bytes <= 0) {
        return rocblas_status_invalid_size;
    }
    if (any_null(from, to)) return rocblas_status_invalid_pointer;
    const int64_t most_elements = INT64_MAX / element_bytes;
    if (rows > most_elements || cols - 1 > (most_elements - rows) / std::max(from_ld, to_ld)) {
        return rocblas_status_invalid_size;
    }
    const RelaxedCapture relaxed;
    if (const auto status = to_status(queue(transfer, kind, stream.value_or(nullptr))))
        return status;
    return stream ? rocblas_status_success : to_status(hipStreamSynchronize(nullptr));
}

}  // namespace

rocblas_status adapters::set_vector(int64_t n, int64_t elem_size, const void* x, int64_t incx,
                                    void* y, int64_t incy, std::optional<hipStream_t> stream) {
    return run_transfer({1, n, elem_size, x, incx, y, incy}, hipMemcpyHostToDevice, stream);
}

rocblas_status adapters::get_vector(int64_t n, int64_t elem_size, const void* x, int64_t incx,
                                    void* y, int64_t incy, std::optional<hipStream_t> stream) {
    return run_transfer({1, n, elem_size, x, incx, y, incy}, hipMemcpyDeviceToHost, stream);
}

rocblas_status adapters::set_matrix(int64_t rows, int64_t cols, int64_t elem_size, const void* a,
                                    int64_t lda, void* b, int64_t ldb,
                                    std::optional<hipStream_t> stream) {
    return run_transfer({rows, cols, elem_size, a, lda, b, ldb}, hipMemcpyHostToDevice, stream);
}

rocblas_status adapters::get_matrix(int64_t rows, int64_t cols, int64_t elem_size, const void* a,
                                    int64_t lda, void* b, int64_t ldb,
                                    std::optional<hipStream_t> stream) {
    return run_transfer({rows, cols, elem_size, a, lda, b, ldb}, hipMemcpyDeviceToHost, stream);
}

}  // namespace waveblas::compat::rocblas
