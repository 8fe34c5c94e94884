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
    /// All blocks read the same panels, and would queue at a few banks of the cache that they
    /// share.
    bool is_hot = false;
};

// The layouts of a panel. Each gives the offset of an element, and that of the sum of two positions
// that share no bit: a lane's, and one that is known at compile time.

/// For panels that pass through registers: a row's terms are side by side.
template <class T>
struct Padded {
    using Element = T;
    static constexpr bool along_terms = true;

    /// The padding and the order of the rows put the same pack of eight rows in different banks, if
    /// they are 1, 2 or 4 apart.
    static constexpr int offset(unsigned row, unsigned term = 0) {
        const unsigned place = row / 8 * 8 + row % 4 * 2 + row / 4 % 2;
        return static_cast<int>(place * (panel_row_bytes + pack_bytes) + row / 8 * 2 * pack_bytes +
                                term * sizeof(T));
    }
    static constexpr int join(int lane, int known) { return lane + known; }
};

/// For panels that are copied as they lie, in lines that run along the terms or across them.
/// Asynchronous copies are fastest if lines stay aligned, so instead of padding, the packs
/// of each line are permuted: two of each of four lines, or one of eight, lie in different banks.
template <class T, int Rows, bool AlongTerms>
struct Swizzled {
    using Element = T;
    static constexpr bool along_terms = AlongTerms;
    static constexpr unsigned line_bytes = AlongTerms ? panel_row_bytes : Rows * sizeof(T);

    static constexpr int at_byte(unsigned line, unsigned byte) {
        const unsigned reversed = (line & 1) << 2 | (line & 2) | (line & 4) >> 2;
        return static_cast<int>(line * line_bytes + (byte ^ reversed * pack_bytes % line_bytes));
    }
    static constexpr int offset(unsigned row, unsigned term) {
        return AlongTerms ? at_byte(row, term * sizeof(T)) : at_byte(term, row * sizeof(T));
    }
    static constexpr int join(int lane, int known) {
        constexpr int permuted = 7 * pack_bytes;
        return (lane ^ (known & permuted)) + (known & ~permuted);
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
        : conjugates(conjugate), panel_(panel) {
        const int lane = lane_index<Fragment::lanes>();
        TilePosition at = position(lane, 0);
        if constexpr (by_matrices) {
            at = position(0, lane / 8 % words * word);
            (Layout::along_terms ? at.row : at.col) += lane % 8;
        }
        first_ = Layout::offset(top + at.row, at.col);
    }

    [[nodiscard]] __device__ Elements read(int row, int term) const {
        const auto address = [&](TilePosition at) {
            return panel_ + Layout::join(first_, Layout::offset(row + at.row, term + at.col));
        };
        if constexpr (by_matrices) {
            return __builtin_bit_cast(
                Elements, (platform::load_matrices<words, !Layout::along_terms>(address({0, 0}))));
        } else {
            using Run = Pack<Element, run>;
            struct {
                Run items[Fragment::size / run];
            } runs;
#pragma unroll
            for (int i = 0; i < Fragment::size / run; ++i)
                runs.items[i] = *reinterpret_cast<const Run*>(address(position(0, i * run)));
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

    const char* panel_;
    int first_;
};

}  // namespace waveblas
