#include "dense/level1/swap/swap.hpp"

#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level1/copy/copy.hpp"

using namespace waveblas;

void waveblas::check_pair_views(const waveblas_vector& x, const waveblas_vector& y) {
    check_view("y", y, dense_output);
    check_input("x", x, y.size, y.type, y.batch, dense_output);
    check_extent("x", "batch members", x.batch.count, y.batch.count);
}

void waveblas::check_pair_data(const waveblas_vector& x, const waveblas_vector& y) {
    if (is_empty(y)) return;
    check_data("x", x);
    check_data("y", y);
    // An element that is x[i] and y[j] would be given two values.
    if (!overlap_only_in_place(x, y) || !overlap_only_in_place(y, x)) fail_overlap("x", "y");
}

waveblas_status waveblas_swap(waveblas_handle handle, waveblas_vector x, waveblas_vector y) {
    return run_routine(handle, "swap", [&](Handle& context) {
        check_pair_views(x, y);
        const auto launch = swap_table().find({y.type});
        check_pair_data(x, y);

        if (context.log) context.log->record(describe_move(context, "swap", x, y));
        if (!is_empty(y)) launch(context, {x, y});
    });
}
