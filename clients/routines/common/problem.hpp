// A call as the command line describes it. What is absent takes a default that suits the rest.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "common/operands/sparse_operand.hpp"
#include "matrix_market/matrix_market.hpp"
#include "routines/common/function.hpp"
#include "routines/common/sparse_product_case.hpp"
#include "routines/dense_to_sparse/case.hpp"
#include "routines/dgmm/case.hpp"
#include "routines/geam/case.hpp"

namespace waveblas::clients {

/// Beyond any memory, and far from overflow.
inline constexpr double largest_size = 1e15;

enum class Pattern {
    uniform,
    stencil,
    five_point,
    diagonals,
    power_law,
    consecutive,
    sorted,
    permutation,
};

enum class Measure {
    bandwidth,  ///< Calls back to back, against the copy rate.
    launch,     ///< The same, against the launch of an empty kernel.
    start_up,   ///< A new handle and its first call, against the first such launch.
};

/// The arrays that all members of a sparse batch have in common.
enum class SharedArrays { none, pattern, values };

using Size = std::optional<std::int64_t>;

struct ScalarFlags {
    std::optional<double> real;
    std::optional<double> imag;
};

struct IndexTypes {
    waveblas_type offsets = WAVEBLAS_I32;
    waveblas_type indices = WAVEBLAS_I32;
};

struct Problem {
    Function function;
    Measure measure = Measure::bandwidth;

    std::optional<waveblas_type> precision, a_type, b_type, c_type, x_type, compute_type;
    Size m, n, k, entries, batch_count;
    ScalarFlags alpha, beta;
    bool device_scalars = false;
    waveblas_result_kind result_kind = WAVEBLAS_RESULT_DEVICE;

    Op op_a = Op::none;
    std::optional<Op> op_b;
    Side side = Side::left;
    InPlace in_place = InPlace::none;
    Order order = Order::col_major;  ///< Of the output.
    Order order_b = Order::col_major;
    std::int64_t lda = 0, ldb = 0, ldc = 0, ldd = 0;
    std::int64_t incx = 1, incy = 1;
    Size stride_a, stride_b, stride_c, stride_x, stride_y;
    SharedArrays shared_a = SharedArrays::none;
    int offset = 0;

    SparseStorage sparse;
    std::optional<IndexTypes> index_types_b;  ///< Of a conversion's output.
    std::optional<int> base_b;
    bool pattern_only = false;
    Counts counts = Counts::given;
    Symmetry symmetry = Symmetry::general;
    std::optional<bool> planned;
    std::optional<Pattern> pattern;
    std::optional<double> density;
    int repeats = 1;
    Size dim_x, dim_y, dim_z;
    std::vector<std::int64_t> diagonals;
    std::filesystem::path mtx, smtx;
    double mtx_limit_gb = matrix_market::default_memory_limit / 1e9;
    std::uint64_t seed = 1;
};

}  // namespace waveblas::clients
