#include "dense/classify/classify.hpp"

#include "core/views.hpp"

using namespace waveblas;

waveblas_status waveblas_classify(waveblas_handle handle, waveblas_matrix a, uint32_t* found) {
    return run_routine(handle, "classify", [&](Context& context) {
        check_view("a", a, {.conjugate = true, .batch = true});
        const auto launch = classify_table().find({a.type});
        if (found == nullptr) fail(WAVEBLAS_INVALID_POINTER, "found is null");
        if (is_empty(a)) {
            *found = 0;
            return;
        }
        check_data("a", a);
        if (context.capturing()) {
            fail(WAVEBLAS_INVALID_VALUE,
                 "the stream is being captured, so it cannot be waited for");
        }
        launch(context, {a, found});
    });
}
