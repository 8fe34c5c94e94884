// csrgeam2's buffer, the plain csrgemm, and csr2csc with its type as an argument.
#include <memory>

#include "hipsparse/tools.hpp"

namespace waveblas::compat::hipsparse {
namespace {

using Info = std::unique_ptr<_rocsparse_mat_info, decltype(&rocsparse_destroy_mat_info)>;

/// For as long as it lives, the handle's scalars are on the host.
class HostScalars {
public:
    explicit HostScalars(rocsparse_handle handle) : handle_(handle) {
        check(rocsparse_get_pointer_mode(handle, &mode_));
        rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_host);
    }
    HostScalars(const HostScalars&) = delete;
    HostScalars& operator=(const HostScalars&) = delete;
    ~HostScalars() { rocsparse_set_pointer_mode(handle_, mode_); }

private:
    rocsparse_handle handle_;
    rocsparse_pointer_mode mode_{};
};

/// rocSPARSE's csrgemm learns which terms a sum has from its size query.
template <class... Factors>
Info info_of_product(rocsparse_handle handle, rocsparse_operation trans_A,
                     rocsparse_operation trans_B, int m, int n, int k, Factors... factors) {
    rocsparse_mat_info created = nullptr;
    check(rocsparse_create_mat_info(&created));
    Info info(created, rocsparse_destroy_mat_info);
    const HostScalars on_host(handle);
    const float one = 1;
    size_t size = 0;
    check(rocsparse_scsrgemm_buffer_size(handle, trans_A, trans_B, m, n, k, &one, factors...,
                                         nullptr, nullptr, 0, nullptr, nullptr, created, &size));
    return info;
}

}  // namespace

rocsparse_status report_sum_buffer(rocsparse_handle /*handle*/, int /*m*/, int /*n*/,
                                   const void* /*alpha*/, rocsparse_mat_descr /*descr_A*/,
                                   int /*nnz_A*/, const void* /*csr_val_A*/,
                                   const int* /*csr_row_ptr_A*/, const int* /*csr_col_ind_A*/,
                                   const void* /*beta*/, rocsparse_mat_descr /*descr_B*/,
                                   int /*nnz_B*/, const void* /*csr_val_B*/,
                                   const int* /*csr_row_ptr_B*/, const int* /*csr_col_ind_B*/,
                                   rocsparse_mat_descr /*descr_C*/, const void* /*csr_val_C*/,
                                   const int* /*csr_row_ptr_C*/, const int* /*csr_col_ind_C*/,
                                   size_t* buffer_size) {
    return answer(buffer_size, least_buffer_size);
}

rocsparse_status count_product(rocsparse_handle handle, rocsparse_operation trans_A,
                               rocsparse_operation trans_B, int m, int n, int k,
                               rocsparse_mat_descr descr_A, int nnz_A, const int* csr_row_ptr_A,
                               const int* csr_col_ind_A, rocsparse_mat_descr descr_B, int nnz_B,
                               const int* csr_row_ptr_B, const int* csr_col_ind_B,
                               rocsparse_mat_descr descr_C, int* csr_row_ptr_C, int* nnz_C) {
    return guarded([&] {
        const Info info =
            info_of_product(handle, trans_A, trans_B, m, n, k, descr_A, nnz_A, csr_row_ptr_A,
                            csr_col_ind_A, descr_B, nnz_B, csr_row_ptr_B, csr_col_ind_B);
        check(rocsparse_csrgemm_nnz(handle, trans_A, trans_B, m, n, k, descr_A, nnz_A,
                                    csr_row_ptr_A, csr_col_ind_A, descr_B, nnz_B, csr_row_ptr_B,
                                    csr_col_ind_B, nullptr, 0, nullptr, nullptr, descr_C,
                                    csr_row_ptr_C, nnz_C, info.get(), token));
    });
}

rocsparse_status form_product(
    rocsparse_handle handle, rocsparse_operation trans_A, rocsparse_operation trans_B, int m, int n,
    int k, rocsparse_mat_descr descr_A, int nnz_A, const void* csr_val_A, const int* csr_row_ptr_A,
    const int* csr_col_ind_A, rocsparse_mat_descr descr_B, int nnz_B, const void* csr_val_B,
    const int* csr_row_ptr_B, const int* csr_col_ind_B, rocsparse_mat_descr descr_C,
    void* csr_val_C, const int* csr_row_ptr_C, int* csr_col_ind_C, rocsparse_datatype type) {
    return guarded([&] {
        const Info info =
            info_of_product(handle, trans_A, trans_B, m, n, k, descr_A, nnz_A, csr_row_ptr_A,
                            csr_col_ind_A, descr_B, nnz_B, csr_row_ptr_B, csr_col_ind_B);
        const HostScalars on_host(handle);
        check(with_type(type, [&]<class T, int Form> {
            const T one(1);
            return TYPED(csrgemm)(handle, trans_A, trans_B, m, n, k, &one, descr_A, nnz_A,
                                  static_cast<const T*>(csr_val_A), csr_row_ptr_A, csr_col_ind_A,
                                  descr_B, nnz_B, static_cast<const T*>(csr_val_B), csr_row_ptr_B,
                                  csr_col_ind_B, nullptr, nullptr, 0, nullptr, nullptr, nullptr,
                                  descr_C, static_cast<T*>(csr_val_C), csr_row_ptr_C, csr_col_ind_C,
                                  info.get(), token);
        }));
    });
}

rocsparse_status report_transposition_buffer(
    rocsparse_handle handle, int m, int n, int nnz, const void* /*csr_val*/, const int* csr_row_ptr,
    const int* csr_col_ind, void* /*csc_val*/, int* /*csc_col_ptr*/, int* /*csc_row_ind*/,
    rocsparse_datatype /*type*/, rocsparse_action copy_values, rocsparse_index_base /*idx_base*/,
    size_t* buffer_size) {
    return rocsparse_csr2csc_buffer_size(handle, m, n, nnz, csr_row_ptr, csr_col_ind, copy_values,
                                         buffer_size);
}

rocsparse_status transpose(rocsparse_handle handle, int m, int n, int nnz, const void* csr_val,
                           const int* csr_row_ptr, const int* csr_col_ind, void* csc_val,
                           int* csc_col_ptr, int* csc_row_ind, rocsparse_datatype type,
                           rocsparse_action copy_values, rocsparse_index_base idx_base,
                           void* temp_buffer) {
    return guarded([&] {
        check(with_type(type, [&]<class T, int Form> {
            return TYPED(csr2csc)(handle, m, n, nnz, static_cast<const T*>(csr_val), csr_row_ptr,
                                  csr_col_ind, static_cast<T*>(csc_val), csc_row_ind, csc_col_ptr,
                                  copy_values, idx_base, temp_buffer);
        }));
    });
}

}  // namespace waveblas::compat::hipsparse
