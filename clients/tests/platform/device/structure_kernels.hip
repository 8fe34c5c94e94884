#include "device/structured_view.hpp"
#include "kernels.hpp"
#include "run.hpp"

namespace waveblas::device_tests {
namespace {

/// A block owns a member, and a thread an element.
__global__ void report_kernel(StructuredView<Complex<double>> a, int rows, int cols,
                              ElementReport* reports) {
    const int row = thread_index() % rows;
    const int col = thread_index() / rows;
    if (col >= cols) return;
    const Complex<double> value = a.load(a.start_of(block_index()), row, col);
    const IndexRange stored_rows = a.stored_rows(col);
    const IndexRange stored_cols = a.stored_cols(row);
    reports[block_index() * rows * cols + thread_index()] = {
        value.real, value.imag, a.is_stored(row, col) ? a.offset_of(row, col) : -1,
        stored_rows.begin <= row && row < stored_rows.end,
        stored_cols.begin <= col && col < stored_cols.end};
}

__global__ void locate_kernel(MatrixStructure a, int64_t row, int64_t col, int64_t* offset) {
    if (thread_index() == 0) *offset = a.source_of(row, col).offset;
}

}  // namespace

std::string report_elements(const waveblas_matrix& a, ElementReport* reports) {
    return run(report_kernel, {a.batch.count, 64}, StructuredView<Complex<double>>(a),
               static_cast<int>(a.rows), static_cast<int>(a.cols), reports);
}

std::string locate_element(const waveblas_matrix& a, int64_t row, int64_t col, int64_t* offset) {
    return run(locate_kernel, {1, 64}, MatrixStructure(a), row, col, offset);
}

}  // namespace waveblas::device_tests
