// With random weights w for a group of columns, D w must be alpha A (B w) + beta C w, which takes
// one sum for each row instead of one for each element. A disagreement only leads to a check of
// the group's elements, so its bound can be tight without ever failing a right result.
#include "harness/references/dense_product.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "harness/references/inputs.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// In a wider group, the roundings of a bf16 result could hide a wrong element.
constexpr double widest_group = 256;

/// Columns of the output that are judged together.
struct ColumnGroup {
    int64_t first, last;
};

/// The first and the last column have groups to themselves.
std::vector<ColumnGroup> group_columns(int64_t cols, int64_t width) {
    std::vector<ColumnGroup> groups;
    for (int64_t col = 0; col < cols; col = groups.back().last) {
        const bool is_edge = col == 0 || col == cols - 1;
        groups.push_back({col, is_edge ? col + 1 : std::min(col + width, cols - 1)});
    }
    return groups;
}

/// Odd numbers of about one size, so that no error is lost, even modulo 2^32. A lone column has 1.
std::vector<double> column_weights(const std::vector<ColumnGroup>& groups, Random random) {
    std::vector<double> weights;
    for (const auto [first, last] : groups) {
        for (int64_t col = first; col < last; ++col) {
            const int64_t sign = 2 * random.below(2, ~col) - 1;
            const int64_t weight = last - first == 1 ? 1 : sign * (129 + 2 * random.below(64, col));
            weights.push_back(static_cast<double>(weight));
        }
    }
    return weights;
}

template <class Wide>
class DenseProduct {
public:
    DenseProduct(const Case& call, Snapshot& result, bool adds_mirror_image, int64_t group_width)
        : output_(call.output()),
          result_(result),
          is_mirrored_(output_.layout().structure().symmetry != Symmetry::general),
          is_hermitian_(output_.layout().structure().symmetry == Symmetry::hermitian),
          has_twins_(call.parameters().has_twins),
          alpha_(scalar_of<Wide>(call, "alpha")),
          beta_(scalar_of<Wide>(call, "beta")),
          a_(call, "a"),
          b_(call, "b"),
          c_(call, "c"),
          depth_(call.reads("a") ? call.parameters().k : 0),
          terms_(adds_mirror_image ? 2 * depth_ : depth_),
          image_factor_(depth_ > 0 ? image(alpha_) / alpha_ : 1),
          largest_b_(largest_element(call.dense("b").format())),
          has_tf32_(call.parameters().math_mode == WAVEBLAS_MATH_TF32 &&
                    call.parameters().type == WAVEBLAS_F32),
          // One thread may add up all terms. The scalars round twice, and matrix cores truncate.
          tolerance_(result.format().is_integer() ? Tolerance::exact(result.format())
                                                  : Tolerance(result.format(), terms_ + 3)),
          groups_(group_columns(result.shape().cols, group_width)),
          weights_(column_weights(groups_, Random(call.parameters().seed).fork(-1))) {}

    [[nodiscard]] Mismatch compare() const {
        const auto [rows, cols, members] = result_.shape();
        // The cores share either the members, or the rows of each.
        const int64_t work = rows * row_work() + terms_ * cols;
        const int64_t grain = members < 32 ? members : 1 + element_grain / (work + 1);
        return parallel_find(members, grain, [&](int64_t first, int64_t last) {
            HostVector<Wide> projected(terms_ * groups_.size());
            Mismatch found;
            for (int64_t member = first; !found && member < last; ++member) {
                project_b(member, projected);
                found = compare_member(member, projected);
            }
            return found;
        });
    }

private:
    using Real = decltype(std::real(Wide{}));

    /// What holds for every element of a row, with alpha applied.
    struct RowBounds {
        double scale;        ///< Of the partial sums.
        double input_error;  ///< From rounding the factors to TF32.
    };

    [[nodiscard]] int64_t row_work() const {
        return terms_ * std::ssize(groups_) + result_.shape().cols;
    }

    [[nodiscard]] Wide image(Wide number) const {
        if constexpr (std::is_floating_point_v<Wide>) {
            return number;
        } else {
            return is_hermitian_ ? std::conj(number) : number;
        }
    }

    // The factors. The mirror image of the product is as many terms again.
    [[nodiscard]] Wide left(Position at) const {
        return at.col < depth_ ? a_(at)
                               : image_factor_ * image(b_({at.col - depth_, at.row, at.member}));
    }
    [[nodiscard]] Wide right(Position at) const {
        return at.row < depth_ ? b_(at) : image(a_({at.col, at.row - depth_, at.member}));
    }

    [[nodiscard]] bool is_made_real(Position at) const { return is_hermitian_ && at.row == at.col; }

    [[nodiscard]] Real weight(int64_t col) const { return weights_[col]; }

    /// B w for each group, row by row.
    void project_b(int64_t member, HostVector<Wide>& projected) const {
        const int64_t grain = 1 + element_grain / (std::ssize(weights_) + 1);
        parallel_for(terms_, grain, [&](int64_t first_term, int64_t last_term) {
            Wide* next = projected.data() + first_term * groups_.size();
            for (int64_t term = first_term; term < last_term; ++term) {
                for (const auto [first, last] : groups_) {
                    Wide sum{};
                    for (int64_t col = first; col < last; ++col)
                        sum += weight(col) * right({term, col, member});
                    *next++ = sum;
                }
            }
        });
    }

    [[nodiscard]] Mismatch compare_member(int64_t member, const HostVector<Wide>& projected) const {
        const auto compare_rows = [&](int64_t first, int64_t last) -> Mismatch {
            std::vector<Wide> sums;
            for (int64_t row = first; row < last; ++row) {
                const RowBounds bounds = multiply_row({row, 0, member}, projected, sums);
                for (size_t i = 0; i < groups_.size(); ++i) {
                    const Position start{row, groups_[i].first, member};
                    if (Mismatch found = compare_group(start, groups_[i].last, sums[i], bounds))
                        return found;
                }
            }
            return std::nullopt;
        };
        const int64_t grain = 1 + element_grain / (row_work() + 1);
        return parallel_find(result_.shape().rows, grain, compare_rows);
    }

    RowBounds multiply_row(Position row, const HostVector<Wide>& projected,
                           std::vector<Wide>& sums) const {
        sums.assign(groups_.size(), Wide{});
        double magnitudes = 0;
        double squares = 0;
        const Wide* next = projected.data();
        for (int64_t term = 0; term < terms_; ++term) {
            const Wide a = left({row.row, term, row.member});
            for (Wide& sum : sums) sum += a * *next++;
            magnitudes += magnitude(a);
            squares += magnitude(a) * magnitude(a);
        }
        // Terms have random signs, so they, and any errors in them, add up like a random walk.
        const auto walk = [&](double deviations) {
            return magnitude(alpha_) * largest_b_ *
                   std::min(magnitudes, deviations * std::sqrt(squares));
        };
        // Each of two factors may lose all but 10 bits of its fraction.
        return {walk(2), has_tf32_ ? 2 * 0x1p-10 * walk(8) : 0};
    }

    [[nodiscard]] Mismatch compare_group(Position start, int64_t last, Wide sum,
                                         RowBounds bounds) const {
        const bool is_alone = last == start.col + 1;
        if (!is_alone && agrees(start, last, sum, bounds)) return std::nullopt;
        for (Position at = start; at.col < last; ++at.col) {
            if (!output_.layout().stores(at)) continue;
            if (Mismatch found = compare_element(at, is_alone ? sum : element_sum(at), bounds))
                return found;
        }
        return std::nullopt;
    }

    /// Errors that are all allowed seldom add up to twice the root of their bounds' squares.
    [[nodiscard]] bool agrees(Position start, int64_t last, Wide sum, RowBounds bounds) const {
        const Format& format = result_.format();
        Wide actual{};
        Wide old{};
        double squares = 0;
        for (Position at = start; at.col < last; ++at.col) {
            const bool is_stored = output_.layout().stores(at);
            if (!is_stored && !is_mirrored_) return false;
            if (is_made_real(at) && result_.get(at).imag != 0) return false;
            const Wide d = is_stored ? decoded<Wide>(result_, at)
                                     : image(decoded<Wide>(result_, {at.col, at.row, at.member}));
            const Wide c = c_(at);
            actual += weight(at.col) * d;
            old += weight(at.col) * c;
            const double allowed =
                tolerance_.allowance(magnitude(d), scale(bounds, c)) + bounds.input_error;
            squares += std::pow(weights_[at.col] * allowed, 2);
        }
        const Wide expected = combination(format, alpha_, sum, beta_, old);
        const double error = magnitude(combination<Wide>(format, 1, actual, -1, expected));
        return std::isfinite(error) && error <= 2 * std::sqrt(squares);
    }

    [[nodiscard]] double scale(RowBounds bounds, Wide c) const {
        return bounds.scale + magnitude(beta_) * magnitude(c);
    }

    [[nodiscard]] Wide element_sum(Position at) const {
        Wide sum{};
        for (int64_t term = 0; term < terms_; ++term)
            sum += left({at.row, term, at.member}) * right({term, at.col, at.member});
        return sum;
    }

    [[nodiscard]] Mismatch compare_element(Position at, Wide sum, RowBounds bounds) const {
        const Wide c = c_(at);
        const Wide expected = combination(result_.format(), alpha_, sum, beta_, c);
        // A row times itself is a sum of squares, which is no random walk.
        if (has_twins_ && at.row == at.col)
            bounds.scale = std::max(bounds.scale, magnitude(alpha_) * magnitude(sum));
        if (is_made_real(at) && result_.get(at).imag != 0)
            return result_.complaint(at, "a real number");
        return tolerance_.check(result_, at, is_made_real(at) ? std::real(expected) : expected,
                                scale(bounds, c), bounds.input_error);
    }

    const DenseOperand& output_;
    Snapshot& result_;
    bool is_mirrored_, is_hermitian_, has_twins_;
    Wide alpha_, beta_;
    Input<Wide> a_, b_, c_;
    int64_t depth_;
    int64_t terms_;
    Wide image_factor_;  ///< What the mirror image has in place of alpha, over alpha.
    double largest_b_;
    bool has_tf32_;
    Tolerance tolerance_;
    std::vector<ColumnGroup> groups_;
    std::vector<double> weights_;
};

}  // namespace

Mismatch dense_product_reference(const Case& call, Snapshot& result, double most_products,
                                 bool adds_mirror_image) {
    const auto elements = static_cast<double>(call.output().layout().elements());
    if (elements == 0) return std::nullopt;
    const Parameters& p = call.parameters();
    if ((p.k == 0 || !call.reads("a")) && call.scalar("beta").value() == 1.0 &&
        p.in_place == InPlace::c && !conjugates(p.op_c))
        return result.find_different([&](Position at) { return call.output().initial(at); });
    const double products = elements * static_cast<double>(p.k);
    const double width = result.takes_expectations()
                             ? 1
                             : std::clamp(std::ceil(products / most_products), 1.0, widest_group);
    return with_wide_type(result, [&]<class Wide>() {
        return DenseProduct<Wide>(call, result, adds_mirror_image, static_cast<int64_t>(width))
            .compare();
    });
}

}  // namespace waveblas::clients
