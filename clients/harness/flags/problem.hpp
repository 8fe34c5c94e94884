// A call as the command line describes it. What is absent takes a default that suits the rest.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "harness/flags/function.hpp"
#include "harness/flags/setting.hpp"
#include "harness/parameters.hpp"
#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients {

/// Beyond any memory, and far from overflow.
inline constexpr double largest_size = 1e15;

enum class Pattern {
    uniform,
    stencil,
    star,
    diagonals,
    power_law,
    rmat,
    band,
    consecutive,
    sorted,
    permutation,
};

enum class Measure {
    bandwidth,  ///< Calls back to back, against the copy rate.
    cold,       ///< Single calls on an empty cache, against the same.
    launch,     ///< Calls back to back, against the launch of an empty kernel.
    start_up,   ///< A new handle and its first call, against the first such launch.
};

/// The arrays that all members of a sparse batch have in common.
enum class SharedArrays { none, pattern, values };

using Size = std::optional<std::int64_t>;

struct ScalarFlags {
    Setting<std::optional<double>> real, imag;
};

struct IndexTypes {
    waveblas_type offsets = WAVEBLAS_I32;
    waveblas_type indices = WAVEBLAS_I32;

    bool operator==(const IndexTypes&) const = default;
};

struct Problem {
    Function function;
    GivenFlags given;
    Measure measure = Measure::bandwidth;
    bool writes_result = false;
    double mtx_limit_gb = matrix_market::default_memory_limit / 1e9;

    Setting<std::optional<waveblas_type>> precision, a_type, b_type, c_type, d_type, x_type,
        compute_type;
    Setting<waveblas_math_mode> math_mode{WAVEBLAS_MATH_DEFAULT};
    Setting<Size> m, n, k, entries, entries_b, entries_c, batch_count;
    ScalarFlags alpha, beta, threshold, boost;
    Setting<bool> device_scalars;
    /// Absent to leave out those that are optional.
    Setting<std::optional<waveblas_result_kind>> result_kind{WAVEBLAS_RESULT_DEVICE};

    Setting<Op> op_a{Op::none};
    Setting<std::optional<Op>> op_b;
    Setting<Op> op_c{Op::none};
    Setting<bool> conjugate_x, conjugate_y;
    Setting<std::optional<Side>> side;
    Setting<InPlace> in_place{InPlace::none};
    Setting<bool> out_of_place;
    Setting<Triangle> triangle{Triangle::whole};
    Setting<bool> unit_diagonal;
    Setting<Storage> storage{Storage::full};
    Setting<Size> kl, ku;
    bool swaps_factors = false, has_twins = false;  ///< As in Parameters. Only a name says so.
    Setting<bool> plus_min;                         ///< geam_ex's operation.
    Setting<Order> order{Order::col_major};         ///< Of the output.
    Setting<Order> order_b{Order::col_major};
    Setting<std::int64_t> lda, ldb, ldc, ldd;
    Setting<std::int64_t> incx{1}, incy{1};
    Setting<Size> stride_a, stride_b, stride_c, stride_d, stride_x, stride_y;
    Setting<Size> stride_offsets, stride_indices;
    /// Of an input that is not batched as the function is.
    Setting<std::optional<waveblas_batch_kind>> form_a, form_b, form_c, form_x, form_y;
    Setting<SharedArrays> shared_a{SharedArrays::none};
    Setting<int> offset;

    Setting<waveblas_format> format{WAVEBLAS_CSR};
    Setting<std::int64_t> block_side{2}, block_side_b{2};
    Setting<bool> transposed_blocks, transposed_blocks_b;
    Setting<int> parts{WAVEBLAS_ALL_PARTS};
    Setting<IndexTypes> index_types;
    Setting<int> base, value_offset, index_offset;
    Setting<int> first_position{1};  ///< Of iamax and iamin.
    Setting<bool> shuffled;
    Setting<std::int64_t> skipped_entries;
    Setting<std::optional<IndexTypes>> index_types_b;  ///< Of a conversion's output.
    Setting<std::optional<int>> base_b;
    Setting<bool> pattern_only, unknown_entries;
    Setting<Counts> counts{Counts::given};
    Setting<Symmetry> symmetry{Symmetry::general};
    Setting<std::optional<bool>> planned;
    Setting<std::optional<Pattern>> pattern;
    Setting<std::optional<double>> density;
    Setting<int> repeats{1};
    Setting<std::int64_t> unknowns{1};  ///< At each point of a grid.
    Setting<Size> dim_x, dim_y, dim_z;
    std::vector<std::int64_t> diagonals;
    Setting<std::filesystem::path> mtx, smtx;
    std::filesystem::path matrix_folder;  ///< Where `mtx` or `smtx` is.
    Setting<std::uint64_t> seed{1};
};

}  // namespace waveblas::clients
