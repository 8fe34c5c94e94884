// The names and descriptions of statuses.
#include <rocsparse/rocsparse.h>

namespace {

struct Words {
    const char* name;
    const char* description;
};

Words words_for(rocsparse_status status) {
    switch (status) {
        case rocsparse_status_success: return {"rocsparse_status_success", "success"};
        case rocsparse_status_invalid_handle:
            return {"rocsparse_status_invalid_handle",
                    "the handle is null, or belongs to another device"};
        case rocsparse_status_not_implemented:
            return {"rocsparse_status_not_implemented",
                    "this combination of arguments is not implemented"};
        case rocsparse_status_invalid_pointer:
            return {"rocsparse_status_invalid_pointer", "a pointer is null or misaligned"};
        case rocsparse_status_invalid_size:
            return {"rocsparse_status_invalid_size", "a size is out of range"};
        case rocsparse_status_memory_error:
            return {"rocsparse_status_memory_error", "memory ran out"};
        case rocsparse_status_internal_error:
            return {"rocsparse_status_internal_error", "the library or the GPU runtime failed"};
        case rocsparse_status_invalid_value:
            return {"rocsparse_status_invalid_value", "a value is not allowed"};
        case rocsparse_status_arch_mismatch:
            return {"rocsparse_status_arch_mismatch", "the library has no code for this GPU"};
        case rocsparse_status_zero_pivot: return {"rocsparse_status_zero_pivot", "a pivot is zero"};
        case rocsparse_status_not_initialized:
            return {"rocsparse_status_not_initialized", "a descriptor was never set up"};
        case rocsparse_status_type_mismatch:
            return {"rocsparse_status_type_mismatch", "the types of the operands disagree"};
        case rocsparse_status_requires_sorted_storage:
            return {"rocsparse_status_requires_sorted_storage",
                    "the routine needs a matrix marked as sorted"};
        case rocsparse_status_thrown_exception:
            return {"rocsparse_status_thrown_exception", "a C++ exception was thrown"};
        case rocsparse_status_continue:
            return {"rocsparse_status_continue", "nothing has failed so far"};
    }
    return {"Unrecognized status code", "Unrecognized status code"};
}

}  // namespace

const char* rocsparse_get_status_name(rocsparse_status status) {
    return words_for(status).name;
}

const char* rocsparse_get_status_description(rocsparse_status status) {
    return words_for(status).description;
}
