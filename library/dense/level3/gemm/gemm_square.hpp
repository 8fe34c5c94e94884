// A wavefront's product in the single-stage kernel. It gathers the operands of the matrix cores
// element by element, from windows at any alignment.
#pragma once

#include "dense/level3/gemm/gemm_windows.hpp"
#include "device/matrix_product.hpp"

namespace waveblas {

/// A square's rows of a factor: those from `top`, in a window of `rows`.
struct Extent {
    const WindowLayout& layout;
    int top, rows;
    bool is_aligned;  ///< Whether the windows start on packs.
};

/// Reads a lane's elements of `Side` rows of a factor. `Fragment` is the instruction's A, or its B,
/// which has the terms as rows.
///
/// Only a line's offset takes a register; places along it are constants. Lines past the last repeat
/// it. What lies past a line's end is masked if it is a term, and else feeds a sum that is dropped.
template <class T, class Fragment, bool IsB, int Side, int FragmentRows>
class SquareFactor {
    using Element = typename Fragment::Element;

    static constexpr int words = sizeof(Fragment) / sizeof(uint32_t);
    using Words = Pack<uint32_t, words>;
    static constexpr int count = Side / FragmentRows, items = count * Fragment::size;
    static constexpr bool may_load_matrices = sizeof(Element) == 2;

public:
    /// The operands of a step, as the words of their registers.
    struct Step {
        __device__ Fragment operator[](int i) const {
            return __builtin_bit_cast(Fragment, fragments[i]);
        }
        Words fragments[count];
    };

    /// `first_terms` are those of the first step.
    __device__ SquareFactor(const Extent& factor, int terms, int first_terms)
        : along_terms_(factor.layout.by_rows),
          by_matrices_(may_load_matrices && factor.is_aligned &&
                       factor.layout.pitch % pack_bytes == 0 &&
                       (!along_terms_ || first_terms % pack_width<T> == 0)),
          term_step_(along_terms_ ? sizeof(T) : factor.layout.pitch) {
        const auto offset = [&](TilePosition of_rows, TilePosition of_terms) {
            const int line = along_terms_ ? at_most(factor.rows - 1, factor.top + of_rows.row)
                                          : at_most(terms - 1, of_terms.col);
            const int along = along_terms_ ? of_rows.col : factor.top + of_terms.row;
            return platform::settled(line * factor.layout.pitch + along * sizeof(T));
        };
        const int lane = lane_index<Fragment::lanes>();
        if (by_matrices_) {
            // Each eight lanes give the lines of one word's matrix.
            const auto [row, term] = position(0, lane / 8 * 2);
#pragma unroll
            for (int i = 0; i < Side / 16; ++i)
                lines_[i] =
                    offset({16 * i + row + lane % 8, term}, {16 * i + row, term + lane % 8});
        } else {
            const TilePosition first = position(lane, 0);
            TilePosition of_rows[lines] = {}, of_terms[lines] = {};
#pragma unroll
            for (int item = 0; item < items; ++item) {
                const auto [row, term] = position(0, item);
                of_rows[line_of<true>(item)] = {first.row + row, first.col};
                of_terms[line_of<false>(item)] = {first.row, first.col + term};
            }
#pragma unroll
            for (int i = 0; i < lines; ++i) lines_[i] = offset(of_rows[i], of_terms[i]);
        }
        mask_ = as_words(load_fragment<Fragment>([&](int i, int j) {
            const auto bits = static_cast<BitsOf<Element>>((IsB ? i : j) < first_terms ? -1 : 0);
            return __builtin_bit_cast(Element, bits);
        }));
    }

    [[nodiscard]] __device__ int term_step() const { return term_step_; }

    /// `corner` is the offset of the step's first term.
    [[nodiscard]] __device__ Step read(int corner) const {
        if constexpr (may_load_matrices) {
            if (by_matrices_)
                return along_terms_ ? load_matrices<true>(corner) : load_matrices<false>(corner);
        }
        return along_terms_ ? read_as<true>(corner) : read_as<false>(corner);
    }

    [[nodiscard]] __device__ Step read_first(int corner) const {
        Step step = read(corner);
#pragma unroll
        for (Words& fragment : step.fragments)
            fragment = make_pack<words>([&](int i) { return fragment[i] & mask_[i]; });
        return step;
    }

private:
    /// Of a lane's items, which go on through the fragments.
    static constexpr TilePosition position(int lane, int item) {
        const TilePosition at = Fragment::position(lane, item % Fragment::size);
        const int top = item / Fragment::size * FragmentRows;
        return IsB ? TilePosition{top + at.col, at.row} : TilePosition{top + at.row, at.col};
    }

    /// A bit for each line that the first lane reads.
    template <bool AlongTerms>
    static constexpr uint32_t line_bits = [] {
        uint32_t bits = 0;
        for (int item = 0; item < items; ++item)
            bits |= 1U << (AlongTerms ? position(0, item).row : position(0, item).col);
        return bits;
    }();
    static constexpr int lines =
        at_least(__builtin_popcount(line_bits<true>), __builtin_popcount(line_bits<false>));

    template <bool AlongTerms>
    __device__ static int line_of(int item) {
        const auto [row, term] = position(0, item);
        return __builtin_popcount(line_bits<AlongTerms> & ((1U << (AlongTerms ? row : term)) - 1));
    }

    /// Left to itself, the compiler would keep narrow elements apart until they are multiplied.
    __device__ static Words as_words(const Fragment& fragment) {
        const auto all = __builtin_bit_cast(Words, fragment);
        return make_pack<words>(
            [&](int i) { return sizeof(Element) == 2 ? platform::settled(all[i]) : all[i]; });
    }

    template <bool AlongTerms>
    [[nodiscard]] __device__ Step read_as(int corner) const {
        Fragment fragments[count];
#pragma unroll
        for (int item = 0; item < items; ++item) {
            const auto [row, term] = position(0, item);
            const T element = (&shared_at<T>(
                corner + lines_[line_of<AlongTerms>(item)]))[AlongTerms ? term : row];
            Element& to = fragments[item / Fragment::size].items[item % Fragment::size];
            if constexpr (std::is_same_v<Element, T>) {
                to = element;
            } else {
                to = promote<Element>(element);
            }
        }
        Step step;
#pragma unroll
        for (int i = 0; i < count; ++i) step.fragments[i] = as_words(fragments[i]);
        return step;
    }

    template <bool AlongTerms>
    [[nodiscard]] __device__ Step load_matrices(int corner) const {
        struct {
            MatrixWords<4> loads[Side / 16];
        } all;
#pragma unroll
        for (int i = 0; i < Side / 16; ++i)
            all.loads[i] =
                platform::load_matrices<4, !AlongTerms>(&shared_at<T>(corner + lines_[i]));
        return __builtin_bit_cast(Step, all);
    }

    bool along_terms_, by_matrices_;
    int term_step_;
    int lines_[lines] = {};
    Words mask_;
};

/// One square of a tile, in any of a block's members. The instruction computes its transpose, so
/// that a lane's sums are neighbours in a column.
template <class T, class Instruction, int Side>
class Square {
    using C = typename Instruction::C;
    static constexpr int m = Instruction::m, n = Instruction::n, k = Instruction::k;

public:
    struct Sums {
        C fragments[Side / m][Side / n] = {};
    };

    /// The first step takes the terms that whole steps would leave over.
    __device__ Square(const Extent& a, const Extent& b, int terms)
        : terms_(terms),
          first_terms_(((terms - 1) & (k - 1)) + 1),
          b_(b, terms, first_terms_),
          a_(a, terms, first_terms_) {}

    [[nodiscard]] __device__ Sums multiply(int a, int b) const {
        Sums sums;
        const auto add = [&](const auto& left, const auto& right) {
#pragma unroll
            for (int i = 0; i < Side / m; ++i) {
#pragma unroll
                for (int j = 0; j < Side / n; ++j)
                    wave_multiply_add<Instruction>(left[i], right[j], sums.fragments[i][j]);
            }
        };
        if (terms_ == 0) return sums;
        add(b_.read_first(b), a_.read_first(a));
#pragma unroll 1
        for (int term = first_terms_; term < terms_; term += k)
            add(b_.read(b + term * b_.term_step()), a_.read(a + term * a_.term_step()));
        return sums;
    }

    /// The place in the square of the lane's first sum.
    __device__ static TilePosition origin() {
        const auto [col, row] = C::position(lane_index<C::lanes>(), 0);
        return {row, col};
    }

    /// Neighbouring sums of a column that a lane has.
    static constexpr int run = at_most(2, C::size);

    /// Calls `body(pack of sums, row, col)`, with places that count from origin(). It leaves out
    /// the narrow squares beyond `rows` by `cols`.
    template <class Sum, int Width, class Body>
    __device__ static void for_each_run(const Sums& sums, int rows, int cols, Body body) {
#pragma unroll
        for (int quarter = 0; quarter < Side * Side / (narrow_square * narrow_square); ++quarter) {
            const int top = quarter % 2 * narrow_square, left = quarter / 2 * narrow_square;
            if (quarter > 0 && (top >= rows || left >= cols)) continue;
#pragma unroll
            for (int col = left; col < left + narrow_square; col += m) {
#pragma unroll
                for (int row = top; row < top + narrow_square; row += n) {
#pragma unroll
                    for (int item = 0; item < C::size; item += Width) {
                        const auto [across, down] = C::position(0, item);
                        const auto* const first = sums.fragments[col / m][row / n].items + item;
                        body(make_pack<Width>([&](int i) { return static_cast<Sum>(first[i]); }),
                             row + down, col + across);
                    }
                }
            }
        }
    }

private:
    int terms_, first_terms_;
    SquareFactor<T, typename Instruction::A, false, Side, m> b_;
    SquareFactor<T, typename Instruction::B, true, Side, n> a_;
};

}  // namespace waveblas
