// What descriptors hold, and the steps that their C functions share.
#pragma once

#include <new>
#include <optional>
#include <type_traits>

#include "rocsparse/analyses.hpp"
#include "rocsparse/arguments.hpp"
#include "rocsparse/plan.hpp"

struct _rocsparse_mat_descr {
    rocsparse_matrix_type type = rocsparse_matrix_type_general;
    rocsparse_fill_mode fill_mode = rocsparse_fill_mode_lower;
    rocsparse_diag_type diag_type = rocsparse_diag_type_non_unit;
    rocsparse_index_base base = rocsparse_index_base_zero;
    rocsparse_storage_mode storage_mode = rocsparse_storage_mode_sorted;

    [[nodiscard]] bool has_unit_diagonal() const { return diag_type == rocsparse_diag_type_unit; }
    [[nodiscard]] bool is_general() const {
        return type == rocsparse_matrix_type_general && !has_unit_diagonal();
    }
    /// Whether the matrix has entries that its arrays do not hold.
    [[nodiscard]] bool implies_entries() const {
        return type == rocsparse_matrix_type_symmetric || type == rocsparse_matrix_type_hermitian ||
               has_unit_diagonal();
    }
    [[nodiscard]] bool is_sorted() const { return storage_mode == rocsparse_storage_mode_sorted; }
};

struct _rocsparse_mat_info {
    /// The arguments of csrmv_analysis that later calls must repeat.
    struct Analysed {
        rocsparse_operation trans;
        int64_t m;
        int64_t n;
        int64_t nnz;
        const _rocsparse_mat_descr* descr;
        const void* offsets;
        const void* indices;
    };

    std::optional<Analysed> analysed;
    waveblas::compat::rocsparse::Plan plan;
    waveblas::compat::rocsparse::Analyses solvers;
    std::optional<waveblas::compat::rocsparse::Terms> terms;  ///< Of csrgemm.
};

struct _rocsparse_spvec_descr {
    int64_t size;
    int64_t nnz;
    waveblas::compat::rocsparse::Indices indices;
    waveblas::compat::rocsparse::Array values;
    rocsparse_index_base base;
};

struct _rocsparse_spmat_descr {
    rocsparse_format format;
    int64_t rows;
    int64_t cols;
    int64_t nnz;
    waveblas::compat::rocsparse::Indices row_array;  ///< Offsets in CSR, else indices.
    waveblas::compat::rocsparse::Indices col_array;  ///< Offsets in CSC, else indices.
    waveblas::compat::rocsparse::Array values;
    _rocsparse_mat_descr attributes;
    int batch_count = 1;
    int64_t offsets_batch_stride = 0;
    int64_t entries_batch_stride = 0;
    bool nnz_was_counted = false;                         ///< By dense_to_sparse.
    mutable waveblas::compat::rocsparse::Plan plan = {};  ///< spmv preprocesses const descriptors.
    mutable waveblas::compat::rocsparse::SolvePlans solves = {};
    std::optional<waveblas::compat::rocsparse::Terms> terms = {};  ///< Of an spgemm into it.
};

struct _rocsparse_dnvec_descr {
    int64_t size;
    waveblas::compat::rocsparse::Array values;
};

struct _rocsparse_dnmat_descr {
    int64_t rows;
    int64_t cols;
    int64_t ld;
    waveblas::compat::rocsparse::Array values;
    rocsparse_order order;
    int batch_count = 1;
    int64_t batch_stride = 0;
};

namespace waveblas::compat::rocsparse {

/// Runs the body of a C function. No exception gets past it.
template <class Body>
rocsparse_status guarded(Body body) noexcept {
    try {
        return body();
    } catch (const Refusal& refusal) {
        return refusal.status;
    } catch (const std::bad_alloc&) {
        return rocsparse_status_memory_error;
    } catch (...) {
        return rocsparse_status_thrown_exception;
    }
}

/// Gives the caller a copy of `contents` on the heap.
template <class Pointer, class Contents>
rocsparse_status publish(Pointer* descr, const Contents& contents) {
    *descr = new (std::nothrow) Contents(contents);
    return *descr != nullptr ? rocsparse_status_success : rocsparse_status_memory_error;
}

template <class Descriptor>
rocsparse_status destroy(const Descriptor* descr) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    delete descr;
    return rocsparse_status_success;
}

/// One result of a getter.
template <class T, class Value>
struct Output {
    T* place;
    Value value;

    void write() const {
        // Like strchr, a getter gives back as mutable what it was given as mutable.
        if constexpr (std::is_same_v<T, void*>) {
            *place = const_cast<void*>(value);
        } else {
            *place = value;
        }
    }
};

template <class T, class Value>
Output<T, Value> out(T* place, Value value) {
    return {place, value};
}

/// Writes all the results of a getter, or none if one has nowhere to go.
template <class... Outputs>
rocsparse_status answer(const Outputs&... outputs) {
    if (any_null(outputs.place...)) return rocsparse_status_invalid_pointer;
    (outputs.write(), ...);
    return rocsparse_status_success;
}

template <class Descriptor, class Pointer>
rocsparse_status get_values(const Descriptor* descr, Pointer* values) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return answer(out(values, descr->values.data));
}

template <class Descriptor>
rocsparse_status set_values(Descriptor* descr, const void* values) {
    if (any_null(descr, values)) return rocsparse_status_invalid_pointer;
    descr->values.data = values;
    return rocsparse_status_success;
}

template <class Enum>
rocsparse_status set_enum(Enum& field, Enum value) {
    if (!is_valid(value)) return rocsparse_status_invalid_value;
    field = value;
    return rocsparse_status_success;
}

}  // namespace waveblas::compat::rocsparse
