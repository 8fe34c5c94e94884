#include "dense/level1/classify/classify.hpp"

#include "api/checks.hpp"
#include "api/handle.hpp"

using namespace waveblas;

waveblas_status waveblas_classify(waveblas_handle handle, waveblas_matrix a, uint32_t* found) {
    return run_routine(handle, "classify", [&](Handle& context) {
        check_view("a", a, with_any_structure(dense_input));
        check_structured_type("a", a);
        const auto launch = classify_table().find({a.type});
        if (found == nullptr) fail(WAVEBLAS_INVALID_POINTER, "found is null");
        if (is_empty(a)) {
            *found = 0;
            return;
        }
        check_data("a", a);
        context.require_waiting();
        launch(context, {a, found});
    });
}
