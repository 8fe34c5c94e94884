// What the kernels of gemv on a structured matrix share.
//
// They see `a` as it is stored, column-major. An element of `y` then takes its terms *across* a row
// of that or, if `a` is the transpose, *down* a column. In a symmetric matrix it takes both.
#pragma once

#include "dense/level2/gemv/gemv_operands.hpp"
#include "device/structured_view.hpp"
#include "device/wave.hpp"

namespace waveblas {

/// The stored elements behind one element of `y`.
struct GemvTerms {
    IndexRange across;  ///< Columns.
    IndexRange down;    ///< Rows.
};

template <class T>
struct StructuredProduct : GemvOperands<T, T, 1> {
    explicit StructuredProduct(const GemvCall& call)
        : GemvOperands<T, T, 1>(call, call.a.rows),
          stored(as_stored(call.a)),
          members(call.y.batch.count),
          goes_across(is_col_major(call.a) || is_mirrored(call.a)),
          goes_down(!is_col_major(call.a) || is_mirrored(call.a)) {
        // The transpose of a Hermitian matrix is its conjugate.
        if (!is_col_major(call.a) && stored.has(WAVEBLAS_HERMITIAN)) {
            this->conjugate_x = !this->conjugate_x;
            this->conjugate_sums = !this->conjugate_sums;
        }
    }

    [[nodiscard]] __device__ bool has_product() const { return !this->alpha.load().equals(0); }

    /// A diagonal element that both ranges would have is left to the first.
    [[nodiscard]] __device__ GemvTerms terms_of(int64_t i) const {
        GemvTerms terms;
        if (goes_across) terms.across = stored.stored_cols(i);
        if (goes_down) terms.down = stored.stored_rows(i);
        if (goes_across && terms.down.begin == i) ++terms.down.begin;
        if (goes_across && terms.down.end == i + 1) --terms.down.end;
        return terms;
    }

    [[nodiscard]] __device__ T factor(const T* member_x, int64_t i) const {
        return conjugate_if(this->conjugate_x, member_x[i * this->x.row_stride]);
    }

    /// A stored element, as a term across and as one down.
    [[nodiscard]] __device__ T across(T element, bool is_diagonal) const {
        const bool is_real = is_diagonal && stored.has(WAVEBLAS_HERMITIAN);
        return is_real ? from_parts<T>(real_part(element), 0) : element;
    }
    [[nodiscard]] __device__ T down(T element) const {
        return conjugate_if(stored.has(WAVEBLAS_HERMITIAN), element);
    }

    /// Updates `y`, given the sum over the stored elements.
    __device__ void finish_with(int64_t member, int64_t i, T sum) const {
        if (stored.has(WAVEBLAS_UNIT_DIAGONAL) && i < this->cols && has_product())
            sum = sum + factor(this->x.at(member, 0, 0), i);
        this->finish(member * this->rows + i, single(sum));
    }

    MatrixStructure stored;
    int64_t members;
    bool goes_across;
    bool goes_down;
};

}  // namespace waveblas
