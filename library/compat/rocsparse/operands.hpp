// The matrix of a typed routine, and upstream's checks in a form that reads as a list.
#pragma once

#include <initializer_list>

#include "rocsparse/call.hpp"
#include "rocsparse/views.hpp"

namespace waveblas::compat::rocsparse {

/// Ends the call with the first of the checks that fails. All are worked out beforehand, so each
/// passes over a null descriptor, which an earlier one refuses.
inline void require(std::initializer_list<rocsparse_status> checks) {
    for (const rocsparse_status status : checks) refuse_unless_success(status);
}

constexpr rocsparse_status refuse_if(bool fault, rocsparse_status status) {
    return fault ? status : rocsparse_status_success;
}

template <class... Pointers>
constexpr rocsparse_status pointers(Pointers... each) {
    return refuse_if(any_null(each...), rocsparse_status_invalid_pointer);
}

/// They may be null if they have no elements.
template <class... Pointers>
constexpr rocsparse_status arrays(int64_t count, Pointers... each) {
    return refuse_if(any_missing(count, each...), rocsparse_status_invalid_pointer);
}

template <class... Sizes>
constexpr rocsparse_status sizes(Sizes... each) {
    return refuse_if(any_negative(each...), rocsparse_status_invalid_size);
}

template <class... Enums>
constexpr rocsparse_status enums(Enums... each) {
    return refuse_if(any_invalid(each...), rocsparse_status_invalid_value);
}

constexpr rocsparse_status implemented(bool is) {
    return refuse_if(!is, rocsparse_status_not_implemented);
}

using Descriptor = const _rocsparse_mat_descr*;

/// For a routine that gives a unit diagonal its meaning, or has no use for the diagonal.
inline rocsparse_status general(Descriptor descr) {
    return implemented(descr == nullptr || descr->type == rocsparse_matrix_type_general);
}

/// For one that would take a unit diagonal for the stored one.
inline rocsparse_status plain(Descriptor descr) {
    return implemented(descr == nullptr || descr->is_general());
}

inline rocsparse_status sorted(Descriptor descr) {
    return refuse_if(descr != nullptr && !descr->is_sorted(),
                     rocsparse_status_requires_sorted_storage);
}

inline rocsparse_status general_and_sorted(Descriptor descr) {
    if (descr == nullptr) return rocsparse_status_invalid_pointer;
    return general(descr) != rocsparse_status_success ? general(descr) : sorted(descr);
}

/// For a routine that is not told the values' type, and has no use for them.
inline constexpr Array no_values{nullptr, rocsparse_datatype_f32_r};

/// For one that is not told the count of columns.
inline constexpr int64_t any_columns = INT32_MAX;

struct Blocks {
    rocsparse_direction direction;
    int64_t side;

    [[nodiscard]] rocsparse_status check_side() const { return sizes(side - 1); }
};

/// In CSR, or in BSR with its sizes in blocks.
struct Compressed {
    int64_t m;
    int64_t n;
    int64_t nnz;
    Descriptor descr;
    Array values;
    Indices offsets;
    Indices indices;
    std::optional<Blocks> blocks = std::nullopt;

    [[nodiscard]] rocsparse_status check_pattern() const {
        return refuse_if(any_missing(m, offsets.data) || any_missing(nnz, indices.data),
                         rocsparse_status_invalid_pointer);
    }
    [[nodiscard]] rocsparse_status check_arrays() const {
        return any_missing(nnz, values.data) ? rocsparse_status_invalid_pointer : check_pattern();
    }
    [[nodiscard]] rocsparse_status check_side() const {
        return blocks ? blocks->check_side() : rocsparse_status_success;
    }

    [[nodiscard]] waveblas_sparse_matrix view() const;

    /// The same matrix, with the count of entries that its offsets show. That waits for the stream;
    /// during graph capture the count is 1, which native routines take for a hint.
    [[nodiscard]] Compressed counted(const Call& call) const;

    /// For an output whose count the call is not told. Its entries' arrays may be null only if its
    /// offsets show none, and there is then nothing to write.
    [[nodiscard]] bool has_entries_to_write(const Call& call) const;
};

/// The triangle of `a` that the descriptor names, with the operation applied.
waveblas_sparse_matrix triangle_of(const waveblas_sparse_matrix& a,
                                   const _rocsparse_mat_descr& descr, rocsparse_operation op);

/// `y = alpha * a * x + beta * y`. `a` has its operation applied, and says how much of `x` and `y`
/// takes part.
rocsparse_status multiply_vector(const Call& call, Scalar alpha, const waveblas_sparse_matrix& a,
                                 Array x, Scalar beta, Array y);

/// The same with a matrix that has no entries, and no alpha.
rocsparse_status scale_vector(const Call& call, Scalar beta, Array y, int64_t size);

/// Writes the offsets and the total of a result without entries, as far as they are not null.
rocsparse_status write_empty_result(const Call& call, const Compressed& c, Indices total);

/// Calls `count(result)`, so that the total of a sparse result goes where the pointer mode says. If
/// it `may_overflow` it goes by way of the host, where that is an error.
template <class Count>
rocsparse_status write_total(const Call& call, Indices total, bool may_overflow, Count count) {
    if (call.in_host_mode() || !may_overflow)
        return call.status(count(call.result(WAVEBLAS_I32, total.data)));
    rocsparse_int number = 0;
    call.require(count(waveblas_host_result(WAVEBLAS_I32, &number)));
    call.store(number, total.data);
    return rocsparse_status_success;
}

inline constexpr uint32_t entry_parts = WAVEBLAS_INDICES | WAVEBLAS_VALUES;

}  // namespace waveblas::compat::rocsparse
