// Sorts the rows of a matrix in place, and keeps the permutation that undoes it.
#include <algorithm>
#include <memory>

#include "hipsparse/tools.hpp"

struct csru2csrInfo {
    struct Free {
        void operator()(int* memory) const { static_cast<void>(hipFree(memory)); }
    };

    std::unique_ptr<int, Free> permutation;
    int size = 0;
};

namespace waveblas::compat::hipsparse {
namespace {

/// Returns whether there are entries.
template <class... Pointers>
bool check_rows(rocsparse_handle handle, int m, int n, int nnz, Pointers... pointers) {
    require_all(handle);
    if (std::min({m, n, nnz}) < 0 || (nnz > 0 && std::min(m, n) == 0))
        throw Failure{rocsparse_status_invalid_size};
    if (nnz > 0) require_all(pointers...);
    return nnz > 0;
}

}  // namespace

rocsparse_status create_permutation(csru2csrInfo_t* info) {
    return guarded([&] {
        require_all(info);
        *info = new csru2csrInfo;
    });
}

rocsparse_status destroy_permutation(csru2csrInfo_t info) {
    delete info;
    return rocsparse_status_success;
}

rocsparse_status report_permutation_buffer(rocsparse_handle handle, int m, int n, int nnz,
                                           void* csr_val, const int* csr_row_ptr, int* csr_col_ind,
                                           csru2csrInfo_t info, size_t* buffer_size,
                                           rocsparse_datatype type) {
    return guarded([&] {
        check_rows(handle, m, n, nnz, csr_val, csr_row_ptr, csr_col_ind, info);
        check(answer(buffer_size, std::max(least_buffer_size, nnz * size_of(type))));
    });
}

rocsparse_status sort_rows(rocsparse_handle handle, int m, int n, int nnz,
                           rocsparse_mat_descr descr, void* csr_val, const int* csr_row_ptr,
                           int* csr_col_ind, csru2csrInfo_t info, void* buffer,
                           rocsparse_datatype type) {
    return guarded([&] {
        if (!check_rows(handle, m, n, nnz, descr, csr_val, csr_row_ptr, csr_col_ind, info, buffer))
            return;
        if (info->size != nnz) {
            void* memory = nullptr;
            check(status_of(hipMalloc(&memory, nnz * sizeof(int))));
            info->permutation.reset(static_cast<int*>(memory));
            info->size = nnz;
        }
        int* const permutation = info->permutation.get();
        check(rocsparse_create_identity_permutation(handle, nnz, permutation));
        check(rocsparse_csrsort(handle, m, n, nnz, descr, csr_row_ptr, csr_col_ind, permutation,
                                token));
        copy(handle, buffer, csr_val, nnz * size_of(type));
        check(with_type(type, [&]<class T, int Form> {
            return TYPED(gthr)(handle, nnz, static_cast<const T*>(buffer), static_cast<T*>(csr_val),
                               permutation, rocsparse_index_base_zero);
        }));
    });
}

rocsparse_status unsort_rows(rocsparse_handle handle, int m, int n, int nnz,
                             rocsparse_mat_descr descr, void* csr_val, const int* csr_row_ptr,
                             int* csr_col_ind, csru2csrInfo_t info, void* buffer,
                             rocsparse_datatype type) {
    return guarded([&] {
        if (!check_rows(handle, m, n, nnz, descr, csr_val, csr_row_ptr, csr_col_ind, info, buffer))
            return;
        if (info->size != nnz) throw Failure{rocsparse_status_invalid_value};
        const auto restore = [&]<class T>(auto scatter, T* array) {
            copy(handle, buffer, array, nnz * sizeof(T));
            check(scatter(handle, nnz, static_cast<const T*>(buffer), info->permutation.get(),
                          array, rocsparse_index_base_zero));
        };
        restore(rocsparse_isctr, csr_col_ind);
        with_type(type, [&]<class T, int Form> { restore(TYPED(sctr), static_cast<T*>(csr_val)); });
    });
}

}  // namespace waveblas::compat::hipsparse
