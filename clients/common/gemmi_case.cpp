#include "common/gemmi_case.hpp"

#include <optional>
#include <vector>

#include "common/host_vector.hpp"
#include "common/reference.hpp"

namespace waveblas::clients {
namespace {

/// The narrowest type that holds exactly the elements for which `Wide` is the reference's type.
template <class Wide>
struct Exact {
    using Type = std::conditional_t<std::is_same_v<Wide, double>, float, double>;
};

template <class Wide>
struct Exact<std::complex<Wide>> {
    using Type = std::complex<typename Exact<Wide>::Type>;
};

/// op(A), column by column. The product reads each element too often to generate it every time.
template <class Number>
HostVector<Number> pack_columns(const DenseOperand& a, Op op) {
    const Shape shape = stored_shape(op, a.layout().shape());
    HostVector<Number> packed(shape.rows * shape.cols);
    const std::int64_t grain = 1 + element_grain / (shape.rows + 1);
    parallel_for(shape.cols, grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t col = first; col < last; ++col) {
            for (std::int64_t row = 0; row < shape.rows; ++row) {
                const Element element = a.initial(stored_position(op, {row, col}));
                packed[row + col * shape.rows] = to<Number>(a.format().decode(element), op);
            }
        }
    });
    return packed;
}

}  // namespace

GemmiCase::GemmiCase(const GemmiParameters& parameters)
    : op_a_(parameters.op_a),
      op_b_(parameters.op_b),
      alpha_(parameters.alpha, parameters.type),
      beta_(parameters.beta, parameters.type),
      b_(parameters.type, parameters.matrix, parameters.b, alpha_.is_zero(),
         Random(parameters.seed).fork(0)),
      a_(parameters.type, stored_shape(op_a_, {parameters.m, apply(op_b_, b_.view()).rows}),
         parameters.a, alpha_.is_zero() ? Access::hidden : Access::read,
         Random(parameters.seed).fork(1)),
      c_(parameters.type, {parameters.m, apply(op_b_, b_.view()).cols}, parameters.c,
         beta_.is_zero() ? Access::write : Access::update, Random(parameters.seed).fork(2)),
      arguments_{alpha_.view(), apply(op_a_, a_.matrix()), apply(op_b_, b_.view()), beta_.view(),
                 c_.matrix()} {}

double GemmiCase::floor_bytes() const {
    return (alpha_.is_zero() ? 0 : a_.bytes() + b_.bytes()) +
           c_.bytes() * (beta_.is_zero() ? 1 : 2);
}

double GemmiCase::flops() const {
    const std::int64_t per_row =
        2 * arguments_.b.entries + (beta_.is_zero() ? 0 : arguments_.c.cols);
    return static_cast<double>(per_row) * static_cast<double>(arguments_.c.rows);
}

Mismatch GemmiCase::compare(Snapshot& result) const {
    return with_wide_type(c_.format().type, [&]<class Wide>() { return compare_in<Wide>(result); });
}

template <class Wide>
Mismatch GemmiCase::compare_in(Snapshot& result) const {
    const Format& format = c_.format();
    const std::int64_t m = arguments_.c.rows;
    const auto alpha = to<Wide>(alpha_.value());
    const auto beta = to<Wide>(beta_.value());
    const auto a = pack_columns<typename Exact<Wide>::Type>(a_, op_a_);
    const double largest_a = random_part_limit * format.parts;

    // Row j of `lines` is column j of op(B).
    std::optional<SparseMatrix> transpose;
    if (!transposes(op_b_)) transpose = transposed(b_.matrix());
    const SparseMatrix& lines = transpose ? *transpose : b_.matrix();

    const auto check_columns = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        std::vector<Wide> sums;
        for (std::int64_t col = first; col < last; ++col) {
            const std::int64_t begin = lines.offsets[col];
            const std::int64_t end = alpha_.is_zero() ? begin : lines.offsets[col + 1];
            sums.assign(m, Wide{});
            double scale = 0;
            for (std::int64_t entry = begin; entry < end; ++entry) {
                const Element stored = b_.value(lines, transpose.has_value(), col, entry);
                const auto b = to<Wide>(format.decode(stored), op_b_);
                const auto* a_column = a.data() + lines.columns[entry] * m;
                for (std::int64_t row = 0; row < m; ++row) sums[row] += Wide(a_column[row]) * b;
                scale += magnitude(alpha) * largest_a * magnitude(b);
            }

            const Tolerance tolerance(format, end - begin + 2);
            for (Position at{.col = col}; at.row < m; ++at.row) {
                const Wide old = beta_.is_zero() ? Wide{} : to<Wide>(format.decode(c_.initial(at)));
                Mismatch found =
                    tolerance.check(result, at, result.get(at), alpha * sums[at.row] + beta * old,
                                    scale + magnitude(beta) * magnitude(old));
                if (found) return found;
            }
        }
        return std::nullopt;
    };
    return parallel_find(lines.rows, lines.row_grain(m), check_columns);
}

}  // namespace waveblas::clients
