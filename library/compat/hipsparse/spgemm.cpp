// The generic sparse product, in its two protocols. Until the caller has allocated C's arrays,
// they are made in the caller's buffers. C's descriptor gets only the count of entries.
#include <algorithm>
#include <cstddef>
#include <memory>

#include "hipsparse/forward.hpp"
#include "hipsparse/tools.hpp"

/// Where the buffers hold each array, if they do yet.
struct hipsparseSpGEMMDescr {
    void* offsets = nullptr;
    void* indices = nullptr;
    void* values = nullptr;
    bool holds_old_values = false;  ///< Of C, for beta, in place of the product's.
};

namespace waveblas::compat::hipsparse {
namespace {

using Descriptor =
    std::unique_ptr<_rocsparse_spmat_descr, decltype(&rocsparse_destroy_spmat_descr)>;

struct Csr {
    explicit Csr(rocsparse_spmat_descr descr) {
        rocsparse_format format{};
        check(rocsparse_spmat_get_format(descr, &format));
        if (format != rocsparse_format_csr) throw Failure{rocsparse_status_not_implemented};
        check(rocsparse_csr_get(descr, &rows, &cols, &nnz, &offsets, &indices, &values,
                                &offset_type, &index_type, &base, &type));
    }

    [[nodiscard]] size_t offset_bytes() const { return (rows + 1) * width(offset_type); }
    [[nodiscard]] size_t index_bytes() const { return nnz * width(index_type); }
    [[nodiscard]] size_t value_bytes() const { return nnz * size_of(type); }

    /// Of the same matrix in other arrays, with no entries if they have no place.
    [[nodiscard]] Descriptor in(void* other_offsets, void* other_indices,
                                void* other_values) const {
        rocsparse_spmat_descr descr = nullptr;
        check(rocsparse_create_csr_descr(&descr, rows, cols, other_indices != nullptr ? nnz : 0,
                                         other_offsets, other_indices, other_values, offset_type,
                                         index_type, base, type));
        return {descr, rocsparse_destroy_spmat_descr};
    }

    static size_t width(rocsparse_indextype of) {
        return of == rocsparse_indextype_i64 ? sizeof(int64_t) : sizeof(int32_t);
    }

    int64_t rows = 0, cols = 0, nnz = 0;
    void *offsets = nullptr, *indices = nullptr, *values = nullptr;
    rocsparse_indextype offset_type{}, index_type{};
    rocsparse_index_base base{};
    rocsparse_datatype type{};
};

struct Product {
    rocsparse_handle handle;
    rocsparse_operation trans_A, trans_B;
    const void* alpha;
    rocsparse_const_spmat_descr A, B;
    rocsparse_datatype type;

    /// `c = alpha * A * B`, plus `beta * d` unless beta is null.
    void run(rocsparse_spgemm_stage stage, const Descriptor& c, const void* beta,
             const Descriptor& d) const {
        size_t size = 0;
        for (const auto each : {rocsparse_spgemm_stage_buffer_size, stage}) {
            check(rocsparse_spgemm(handle, trans_A, trans_B, alpha, A, B, beta, d.get(), c.get(),
                                   type, rocsparse_spgemm_alg_default, each, &size, token));
        }
    }

    void run(rocsparse_spgemm_stage stage, const Descriptor& c) const { run(stage, c, nullptr, c); }

    [[nodiscard]] bool is_known_zero(const void* scalar) const {
        rocsparse_pointer_mode mode{};
        check(rocsparse_get_pointer_mode(handle, &mode));
        return mode == rocsparse_pointer_mode_host && with_type(type, [&]<class T, int Form> {
                   return *static_cast<const T*>(scalar) == T(0);
               });
    }

    /// The values of `c`, whose pattern is that of the product. `spare` has room for its old ones.
    void update(const Csr& c, const void* beta, void* spare) const {
        if (c.nnz > 0) require_all(c.indices, c.values);
        const Descriptor output = c.in(c.offsets, c.indices, c.values);
        if (is_known_zero(beta)) return run(rocsparse_spgemm_stage_numeric, output);
        copy(handle, spare, c.values, c.value_bytes());
        run(rocsparse_spgemm_stage_numeric, output, beta, c.in(c.offsets, c.indices, spare));
    }
};

/// Returns whether the call only asks how many bytes the buffer needs.
bool is_query(const void* buffer, size_t* size, size_t needed) {
    if (buffer == nullptr) *size = std::max(needed, least_buffer_size);
    return buffer == nullptr;
}

/// Keeps what follows aligned for any type, and at another address even if there are no bytes.
size_t padded(size_t bytes) {
    return (bytes / 256 + 1) * 256;
}

void copy_pattern_to(rocsparse_handle handle, const Csr& c, const hipsparseSpGEMMDescr& held) {
    require_all(held.offsets, held.indices, c.offsets);
    if (c.nnz > 0) require_all(c.indices, c.values);
    copy(handle, c.offsets, held.offsets, c.offset_bytes());
    copy(handle, c.indices, held.indices, c.index_bytes());
}

}  // namespace

rocsparse_datatype type_of(hipsparseConstSpMatDescr_t matrix) {
    rocsparse_datatype type{};
    guarded([&] { type = Csr(as<rocsparse_spmat_descr>(matrix)).type; });
    return type;
}

rocsparse_status create_product(hipsparseSpGEMMDescr_t* descr) {
    return guarded([&] {
        require_all(descr);
        *descr = new hipsparseSpGEMMDescr;
    });
}

rocsparse_status destroy_product(hipsparseSpGEMMDescr_t descr) {
    delete descr;
    return rocsparse_status_success;
}

rocsparse_status count_entries(rocsparse_handle handle, rocsparse_operation trans_A,
                               rocsparse_operation trans_B, const void* alpha,
                               rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                               const void* beta, rocsparse_spmat_descr C,
                               rocsparse_datatype compute_type, rocsparse_spgemm_alg /*alg*/,
                               hipsparseSpGEMMDescr_t descr, size_t* buffer_size1, void* buffer1) {
    return guarded([&] {
        require_all(handle, alpha, A, B, beta, C, descr, buffer_size1);
        const Csr c(C);
        if (is_query(buffer1, buffer_size1, c.offset_bytes())) return;
        const Descriptor counted = c.in(buffer1, nullptr, nullptr);
        Product{handle, trans_A, trans_B, alpha, A, B, compute_type}.run(rocsparse_spgemm_stage_nnz,
                                                                         counted);
        *descr = {.offsets = buffer1};
        check(rocsparse_spmat_set_nnz(C, Csr(counted.get()).nnz));
    });
}

rocsparse_status form_in_buffer(rocsparse_handle handle, rocsparse_operation trans_A,
                                rocsparse_operation trans_B, const void* alpha,
                                rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                                const void* beta, rocsparse_spmat_descr C,
                                rocsparse_datatype compute_type, rocsparse_spgemm_alg /*alg*/,
                                hipsparseSpGEMMDescr_t descr, size_t* buffer_size2, void* buffer2) {
    return guarded([&] {
        require_all(handle, alpha, A, B, beta, C, descr, buffer_size2);
        const Csr c(C);
        if (is_query(buffer2, buffer_size2, padded(c.value_bytes()) + c.index_bytes())) return;
        require_all(descr->offsets);
        void* const indices = static_cast<std::byte*>(buffer2) + padded(c.value_bytes());
        Product{handle, trans_A, trans_B, alpha, A, B, compute_type}.run(
            rocsparse_spgemm_stage_compute, c.in(descr->offsets, indices, buffer2));
        *descr = {descr->offsets, indices, buffer2};
    });
}

rocsparse_status copy_from_buffer(rocsparse_handle handle, rocsparse_operation trans_A,
                                  rocsparse_operation trans_B, const void* alpha,
                                  rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                                  const void* beta, rocsparse_spmat_descr C,
                                  rocsparse_datatype compute_type, rocsparse_spgemm_alg /*alg*/,
                                  hipsparseSpGEMMDescr_t descr) {
    return guarded([&] {
        require_all(handle, alpha, A, B, beta, C, descr);
        require_all(descr->values);
        const Csr c(C);
        const Product product{handle, trans_A, trans_B, alpha, A, B, compute_type};
        copy_pattern_to(handle, c, *descr);
        if (product.is_known_zero(beta) && !descr->holds_old_values)
            return copy(handle, c.values, descr->values, c.value_bytes());
        descr->holds_old_values = true;
        product.update(c, beta, descr->values);
    });
}

rocsparse_status form_pattern_in_buffer(rocsparse_handle handle, rocsparse_operation trans_A,
                                        rocsparse_operation trans_B, rocsparse_const_spmat_descr A,
                                        rocsparse_const_spmat_descr B, rocsparse_spmat_descr C,
                                        rocsparse_spgemm_alg /*alg*/, hipsparseSpGEMMDescr_t descr,
                                        size_t* buffer_size2, void* buffer2, size_t* buffer_size3,
                                        void* buffer3, size_t* buffer_size4, void* buffer4) {
    return guarded([&] {
        require_all(handle, A, B, C, descr, buffer_size2, buffer_size3, buffer_size4);
        if ((buffer2 == nullptr) != (buffer3 == nullptr) ||
            (buffer4 == nullptr) != (buffer3 == nullptr))
            throw Failure{rocsparse_status_invalid_value};
        const Csr c(C);
        is_query(buffer2, buffer_size2, 0);
        is_query(buffer4, buffer_size4, c.value_bytes());
        if (is_query(buffer3, buffer_size3, padded(c.offset_bytes()) + c.index_bytes())) return;
        // The first buffer may be freed after this step.
        require_all(descr->offsets);
        copy(handle, buffer3, descr->offsets, c.offset_bytes());
        *descr = {buffer3, static_cast<std::byte*>(buffer3) + padded(c.offset_bytes()), buffer4,
                  true};
        Product{handle, trans_A, trans_B, token, A, B, c.type}.run(
            rocsparse_spgemm_stage_symbolic, c.in(descr->offsets, descr->indices, descr->values));
    });
}

rocsparse_status copy_pattern(rocsparse_handle handle, rocsparse_operation /*trans_A*/,
                              rocsparse_operation /*trans_B*/, rocsparse_const_spmat_descr A,
                              rocsparse_const_spmat_descr B, rocsparse_spmat_descr C,
                              rocsparse_spgemm_alg /*alg*/, hipsparseSpGEMMDescr_t descr,
                              size_t* buffer_size5, void* buffer5) {
    return guarded([&] {
        require_all(handle, A, B, C, descr, buffer_size5);
        if (!is_query(buffer5, buffer_size5, 0)) copy_pattern_to(handle, Csr(C), *descr);
    });
}

rocsparse_status form_values(rocsparse_handle handle, rocsparse_operation trans_A,
                             rocsparse_operation trans_B, const void* alpha,
                             rocsparse_const_spmat_descr A, rocsparse_const_spmat_descr B,
                             const void* beta, rocsparse_spmat_descr C,
                             rocsparse_datatype compute_type, rocsparse_spgemm_alg /*alg*/,
                             hipsparseSpGEMMDescr_t descr) {
    return guarded([&] {
        require_all(handle, alpha, A, B, beta, C, descr);
        require_all(descr->values);
        Product{handle, trans_A, trans_B, alpha, A, B, compute_type}.update(Csr(C), beta,
                                                                            descr->values);
    });
}

}  // namespace waveblas::compat::hipsparse
