// How libraries that are built on rocBLAS size and borrow its workspace.
#include <cstdarg>
#include <vector>

#include "rocblas/handle.hpp"

using namespace waveblas::compat;
using namespace waveblas::compat::rocblas;

struct rocblas_device_malloc_base {
    Workspace::Loan loan;
    std::vector<void*> pieces;
};

namespace {

/// Where each of the `count` pieces starts, and then their total. None if no memory could hold
/// them.
std::optional<std::vector<size_t>> piece_offsets(size_t count, va_list sizes) {
    std::vector<size_t> offsets{0};
    for (size_t i = 0; i < count; ++i) {
        const Wide end =
            offsets.back() + (Wide{va_arg(sizes, size_t)} + granule - 1) / granule * granule;
        if (end > max_bytes) return std::nullopt;
        offsets.push_back(static_cast<size_t>(end));
    }
    return offsets;
}

rocblas_status note_need(Workspace& workspace, size_t count, va_list sizes) {
    if (!workspace.size_query) return rocblas_status_size_query_mismatch;
    const auto offsets = piece_offsets(count, sizes);
    if (!offsets) return rocblas_status_memory_error;
    if (offsets->back() <= *workspace.size_query) return rocblas_status_size_unchanged;
    workspace.size_query = offsets->back();
    return rocblas_status_size_increased;
}

rocblas_status lend_pieces(Workspace& workspace, rocblas_device_malloc_base** result, size_t count,
                           va_list sizes) {
    if (result == nullptr) return rocblas_status_invalid_pointer;
    if (count == 0) return rocblas_status_invalid_size;
    *result = nullptr;
    const auto offsets = piece_offsets(count, sizes);
    if (!offsets) return rocblas_status_memory_error;
    auto made = std::make_unique<rocblas_device_malloc_base>();
    made->pieces.resize(count);
    if (const auto status = workspace.lend(made->loan, offsets->back())) return status;
    for (size_t i = 0; i < count; ++i) {
        const size_t begin = (*offsets)[i];
        if (begin < (*offsets)[i + 1])
            made->pieces[i] = made->loan.block + made->loan.begin + begin;
    }
    *result = made.release();
    return rocblas_status_success;
}

}  // namespace

rocblas_status rocblas_set_optimal_device_memory_size_impl(rocblas_handle handle, size_t count,
                                                           ...) {
    va_list sizes;
    va_start(sizes, count);
    const rocblas_status status =
        with_handle(handle, [&] { return note_need(handle->workspace, count, sizes); });
    va_end(sizes);
    return status;
}

rocblas_status rocblas_device_malloc_alloc(rocblas_handle handle, rocblas_device_malloc_base** res,
                                           size_t count, ...) {
    va_list sizes;
    va_start(sizes, count);
    const rocblas_status status =
        with_handle(handle, [&] { return lend_pieces(handle->workspace, res, count, sizes); });
    va_end(sizes);
    return status;
}

bool rocblas_device_malloc_success(rocblas_device_malloc_base* ptr) {
    return ptr != nullptr;
}

rocblas_status rocblas_device_malloc_get(rocblas_device_malloc_base* ptr, size_t index,
                                         void** res) {
    if (any_null(ptr, res)) return rocblas_status_invalid_pointer;
    if (index >= ptr->pieces.size()) return rocblas_status_internal_error;
    *res = ptr->pieces[index];
    return rocblas_status_success;
}

rocblas_status rocblas_device_malloc_ptr(rocblas_device_malloc_base* ptr, void** res) {
    if (any_null(ptr, res)) return rocblas_status_invalid_pointer;
    if (ptr->pieces.size() != 1) return rocblas_status_internal_error;
    *res = ptr->pieces.front();
    return rocblas_status_success;
}

rocblas_status rocblas_device_malloc_free(rocblas_device_malloc_base* ptr) {
    const std::unique_ptr<rocblas_device_malloc_base> owner(ptr);
    if (ptr != nullptr && ptr->loan.lender != nullptr) ptr->loan.lender->take_back(ptr->loan);
    return rocblas_status_success;
}
