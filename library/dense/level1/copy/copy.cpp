#include "dense/level1/copy/copy.hpp"

#include "api/checks.hpp"
#include "api/overlap.hpp"

using namespace waveblas;

CallDescription waveblas::describe_move(const Context& context, const char* routine,
                                        const waveblas_vector& x, const waveblas_vector& y) {
    CallDescription description(context, join(routine, batch_suffix(y.batch)));
    description.type("r", y.type);
    if (x.type != y.type) description.type("x_type", x.type);
    return description.shape("n", y.size)
        .vector("x", x, y.batch)
        .vector("y", y, y.batch)
        .batch_count(y.batch);
}

waveblas_vector waveblas::copy_to_scratch(Context& context, Scratch& scratch,
                                          const waveblas_vector& x) {
    waveblas_vector copy = x;
    copy.data = scratch.take<char>(x.size * x.batch.count * type_info(x.type).size);
    copy.increment = 1;
    if (x.batch.kind != WAVEBLAS_BATCH_NONE) copy.batch = waveblas_strided(x.batch.count, x.size);
    copy_table().find({x.type, x.type})(context, {x, copy});
    return copy;
}

waveblas_vector waveblas::read_first(Context& context, Scratch& scratch, const waveblas_vector& x,
                                     const waveblas_vector& y) {
    return overlap_only_in_place(x, y) ? x : copy_to_scratch(context, scratch, x);
}

waveblas_status waveblas_copy(waveblas_handle handle, waveblas_vector x, waveblas_vector y) {
    return run_routine(handle, "copy", [&](Handle& context) {
        check_view("y", y, dense_output);
        check_input("x", x, y.size, x.type, y.batch, {.batch = true, .repeats = true});
        const auto launch = copy_table().find({x.type, y.type});
        if (!is_empty(y)) {
            check_data("x", x);
            check_data("y", y);
        }

        if (context.log) context.log->record(describe_move(context, "copy", x, y));
        if (is_empty(y)) return;
        Scratch scratch(context);
        launch(context, {read_first(context, scratch, x, y), y});
    });
}
