#include "dense/level2/gemv/gemv.hpp"
#include "dense/level2/gemv/gemv_reduction.hpp"
#include "dense/level2/gemv/gemv_shared.hpp"
#include "dense/level2/gemv/gemv_tuning.hpp"
#include "device/structured_view.hpp"

namespace waveblas {
namespace {

template <class Reduction>
void launch_sums(Context& context, const GemvCall& call) {
    Scratch scratch(context);
    launch_reduction(context, scratch, Reduction(call), Reduction::shape_of(call));
}

/// Whether each column of 16-bit elements is a whole number of aligned words.
bool has_pairs_down(const waveblas_matrix& a) {
    const auto start = static_cast<int64_t>(reinterpret_cast<uintptr_t>(a.data) / 2);
    return a.row_stride == 1 && !is_indirect(a) &&
           (start | a.rows | a.col_stride | a.batch.stride | a.batch.offset) % 2 == 0;
}

/// Whether a thread should take two rows of a large matrix, and so halve its set-up and its loads
/// of `x`. That pays for short rows, and for 4-byte elements but in long contiguous columns.
bool pairs_rows(const Device& device, const GemvCall& call) {
    const GemvTuning& tuning = gemv_tuning.on(device);
    const waveblas_matrix& a = call.a;
    const int size = type_info(a.type).size;
    const double rows = static_cast<double>(a.rows) * static_cast<double>(call.y.batch.count);
    const bool is_large =
        rows * static_cast<double>(a.cols) >= 1.0 * tuning.paired_elements * device.processors;
    const bool has_many_rows = rows >= 1.0 * tuning.paired_rows * device.processors;
    if (a.row_stride == 1) {
        return (has_many_rows && a.cols * size <= tuning.thin_row_bytes) ||
               (is_large && size == 4 && a.rows * size <= tuning.short_column_bytes);
    }
    const bool has_short_rows = a.cols * size <= tuning.short_row_bytes;
    return is_large ? size == 4 || has_short_rows : has_many_rows && has_short_rows;
}

bool shares_matrix(const GemvCall& call) {
    const int64_t members = call.y.batch.count;
    return members > 1 && members <= most_sharing_members && !is_indirect(call.a) &&
           call.a.batch.stride == 0 && !is_indirect(as_column(call.x));
}

template <class T, class Y>
void launch_gemv(Context& context, const GemvCall& call) {
    if constexpr (has_structured_kernels<T>) {
        if (has_any(call.a, structure_flags) && !call.alpha.known_to_be(0))
            return launch_structured_gemv<T>(context, call);
    }
    if constexpr (std::is_same_v<T, float>) {
        if (shares_matrix(call)) return launch_sums<SharedRowSums<T>>(context, call);
    }
    if constexpr (sizeof(T) == 2) {
        if (has_pairs_down(call.a))
            return launch_sums<RowSums<T, Y, GeneralForm, 2, 2, 1>>(context, call);
        if (has_pairs_down(waveblas_transposed(call.a)) && has_pairs_down(as_column(call.x)))
            return launch_sums<RowSums<T, Y, GeneralForm, 2, 1, 2>>(context, call);
        launch_sums<RowSums<T, Y, GeneralForm, 4>>(context, call);
    } else {
        const auto launch_in = [&]<class Form>() {
            pairs_rows(context.device, call) ? launch_sums<RowSums<T, Y, Form, 2>>(context, call)
                                             : launch_sums<RowSums<T, Y, Form, 1>>(context, call);
        };
        with_form<T>(launch_in, call.alpha, call.a, call.x, call.beta, call.y);
    }
}

}  // namespace

#include "generated/gemv_table.inc"

}  // namespace waveblas
