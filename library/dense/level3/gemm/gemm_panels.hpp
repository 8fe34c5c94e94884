// How the tiled kernels hold their factors in shared memory.
//
// Both factors are seen as rows by terms, so `b` is transposed. A *panel* holds 128 bytes of the
// terms of each of a tile's rows.
#pragma once

#include "dense/level3/gemm/gemm_schedule.hpp"
#include "device/dense_view.hpp"
#include "device/matrix_product.hpp"
#include "device/pack.hpp"

namespace waveblas {

template <class T>
struct Factor {
    explicit Factor(const waveblas_matrix& a)
        : view(a), rows(a.rows), conjugate(is_conjugated(a)), along_terms(runs_along_terms(a)) {}

    [[nodiscard]] __device__ int64_t line_stride() const {
        return along_terms ? view.row_stride : view.col_stride;
    }

    DenseView<T> view;
    int64_t rows;
    bool conjugate;
    bool along_terms;  ///< Else the rows are contiguous.
};

/// A panel in which each row's terms are side by side.
template <class T>
struct AlongTerms {
    using Element = T;
    static constexpr bool along_terms = true;

    /// The padding and the order of the rows put these in different banks: a pack of each of eight
    /// rows that are 1, 2 or 4 apart, and two packs of each of four neighbours. Offsets add up if
    /// one of the rows is a multiple of 8, or the two share no bit.
    static constexpr int offset(unsigned row, unsigned term = 0) {
        const unsigned place = row / 8 * 8 + row % 4 * 2 + row / 4 % 2;
        return static_cast<int>(place * (panel_row_bytes + pack_bytes) + row / 8 * 2 * pack_bytes +
                                term * sizeof(T));
    }
};

/// A panel in which each term's rows are side by side, and padded for the reads of mma.sync.
template <class T, int Rows>
struct AcrossTerms {
    using Element = T;
    static constexpr bool along_terms = false;

    static constexpr int offset(unsigned row, unsigned term) {
        return static_cast<int>(row * sizeof(T) +
                                term * (Rows * sizeof(T) + (sizeof(T) < 4 ? 1 : 2) * pack_bytes));
    }
};

/// Room for either.
template <class T, int Rows>
struct alignas(pack_bytes) Panel {
    char bytes[at_least(AlongTerms<T>::offset(Rows),
                        AcrossTerms<T, Rows>::offset(0, panel_row_bytes / sizeof(T)))];

    template <class U>
    __device__ U& at(int offset) {
        return *reinterpret_cast<U*>(bytes + offset);
    }
};

/// Reads a lane's elements of the operands of a matrix instruction from a panel. `Fragment` is the
/// instruction's A, or its B, which has the terms as rows.
template <class Layout, class Fragment, bool IsB>
class PanelReader {
public:
    using Element = typename Layout::Element;
    struct Elements {
        Element items[Fragment::size];
    };

    /// Rows count from `top`.
    __device__ PanelReader(const char* panel, int top, bool conjugate = false)
        : conjugates(conjugate) {
        const int lane = lane_index<Fragment::lanes>();
        TilePosition at = position(lane, 0);
        if constexpr (by_matrices) {
            at = position(0, lane / 8 % words * word);
            (Layout::along_terms ? at.row : at.col) += lane % 8;
        }
        first_ = panel + Layout::offset(top + at.row, at.col);
    }

    [[nodiscard]] __device__ Elements read(int row, int term) const {
        const char* const corner = first_ + Layout::offset(row, term);
        if constexpr (by_matrices) {
            return __builtin_bit_cast(
                Elements, (platform::load_matrices<words, !Layout::along_terms>(corner)));
        } else {
            using Run = std::conditional_t<run == 1, Element, Pack<Element, run>>;
            struct {
                Run items[Fragment::size / run];
            } runs;
#pragma unroll
            for (int i = 0; i < Fragment::size / run; ++i) {
                const TilePosition at = position(0, i * run);
                runs.items[i] =
                    *reinterpret_cast<const Run*>(corner + Layout::offset(at.row, at.col));
            }
            return __builtin_bit_cast(Elements, runs);
        }
    }

    bool conjugates;

private:
    static constexpr TilePosition position(int lane, int item) {
        const TilePosition at = Fragment::position(lane, item);
        return IsB ? TilePosition{at.col, at.row} : at;
    }

    /// The lane's elements that are side by side in the panel.
    static constexpr int run = [] {
        int length = 1;
        while (Layout::along_terms && length < Fragment::size && position(0, length).col == length)
            ++length;
        return length;
    }();

    using Mma = Mma16x8<typename Fragment::Element>;
    static constexpr bool by_matrices =
        std::is_same_v<Fragment, std::conditional_t<IsB, typename Mma::B, typename Mma::A>> &&
        (sizeof(Element) == 2 || (sizeof(Element) == 1 && Layout::along_terms));
    static constexpr int word = Mma::word, words = Fragment::size / word;

    const char* first_;
};

}  // namespace waveblas
