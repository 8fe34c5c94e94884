// A call as the command line describes it. What is absent takes a default that suits the rest.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "common/geam_case.hpp"
#include "common/sparse_operand.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {

enum class Routine { scal, geam, scatter, gemmi, sparse_to_dense };

inline std::string family_name(Routine routine) {
    constexpr const char* names[] = {"scal", "geam", "scatter", "gemmi", "sparse_to_dense"};
    return names[static_cast<int>(routine)];
}

/// What a name given to -f stands for.
struct Function {
    Routine routine{};
    waveblas_batch_kind batch = WAVEBLAS_BATCH_NONE;
    bool is_ex = false;
    waveblas_format format = WAVEBLAS_CSR;
};

enum class Pattern { uniform, stencil, power_law, consecutive, sorted, permutation };

enum class Measure {
    bandwidth,  ///< Calls back to back, against the copy rate.
    launch,     ///< The same, against the launch of an empty kernel.
    start_up,   ///< A new handle and its first call, against the first such launch.
};

using Size = std::optional<std::int64_t>;

struct ScalarFlags {
    std::optional<double> real;
    std::optional<double> imag;
};

struct Problem {
    std::string name;
    Function function;
    Measure measure = Measure::bandwidth;

    std::optional<waveblas_type> precision, a_type, b_type, compute_type;
    Size m, n, k, entries, batch_count;
    ScalarFlags alpha, beta;
    bool device_scalars = false;

    Op op_a = Op::none;
    std::optional<Op> op_b;
    InPlace in_place = InPlace::none;
    Order order = Order::col_major;  ///< Of the output.
    std::int64_t lda = 0, ldb = 0, ldc = 0;
    std::int64_t increment = 1;
    Size stride_a, stride_b, stride_c, stride_x;
    int offset = 0;

    SparseStorage sparse;
    std::optional<Pattern> pattern;
    std::optional<double> density;
    Size dim_x, dim_y, dim_z;
    std::filesystem::path mtx;
    double mtx_limit_gb = matrix_market::default_memory_limit / 1e9;
    std::uint64_t seed = 1;
};

}  // namespace waveblas::clients
