#include "harness/references/sparse_product.hpp"

#include <vector>

#include "harness/references/inputs.hpp"

namespace waveblas::clients {
namespace {

/// The names of a product's operands, and the op() that brings its sparse factor to the left.
struct SparseProduct {
    explicit SparseProduct(const Case& call) {
        const std::vector<Operand>& operands = call.routine().operands;
        const bool is_left = operands[1].is_sparse();
        sparse = operands[is_left ? 1 : 2].name;
        dense = operands[is_left ? 2 : 1].name;
        output = operands.back().name;
        turn = is_left ? Op::none : Op::transpose;
    }

    std::string_view sparse, dense, output;
    Op turn;
};

/// Works row by row of the sparse matrix. If that is on the right, it transposes the whole product.
template <class Wide>
class ProductReference {
public:
    ProductReference(const SparseProduct& names, const Case& call, Snapshot& result)
        : call_(call),
          result_(result),
          turn_(names.turn),
          sparse_op_(turned(call.op(names.sparse))),
          alpha_(scalar_of<Wide>(call, "alpha")),
          beta_(scalar_of<Wide>(call, "beta")),
          dense_(call, names.dense, turned(call.op(names.dense))),
          largest_dense_(largest_element(call.dense(names.dense).format())),
          old_(call, names.output),
          cols_(stored_shape(turn_, call.output().layout().shape()).cols) {}

    [[nodiscard]] Mismatch compare_member(std::int64_t member) const {
        const SparseOperand& sparse = call_.sparse_input();
        const Format format = format_of(static_cast<waveblas_type>(sparse.view().type));
        const Symmetry symmetry = call_.parameters().symmetry;

        // The entries of a row of op(A) are in that row of `rows`, their mirror images in
        // `mirrors`.
        const bool is_transpose = transposes(sparse_op_);
        const bool is_mirrored = symmetry != Symmetry::general;
        const SparseMatrix& stored = sparse.matrix(member);
        const SparseMatrix transpose =
            is_transpose || is_mirrored ? transposed(stored) : SparseMatrix{};
        const SparseMatrix& rows = is_transpose ? transpose : stored;
        const SparseMatrix& mirrors = is_transpose ? stored : transpose;
        const bool conjugates_mirrors = conjugates(sparse_op_) != (symmetry == Symmetry::hermitian);
        const Op mirror_op = conjugates_mirrors ? Op::conjugate : Op::none;

        const auto check_rows = [&](std::int64_t first, std::int64_t last) -> Mismatch {
            std::vector<Wide> sums;
            for (std::int64_t row = first; row < last; ++row) {
                sums.assign(cols_, Wide{});
                std::int64_t terms = 0;
                double scale = 0;
                const auto add = [&](const SparseMatrix& lines, Op op) {
                    for (auto entry = lines.offsets[row]; entry < lines.offsets[row + 1]; ++entry) {
                        const std::int64_t inner = lines.columns[entry];
                        if (&lines == &mirrors && inner == row) continue;
                        const Element element =
                            sparse.value(lines, &lines == &transpose, row, entry, member);
                        const auto a = to<Wide>(format.decode(element), op);
                        for (std::int64_t col = 0; col < cols_; ++col)
                            sums[col] += a * dense_({inner, col, member});
                        scale += magnitude(a) * largest_dense_;
                        ++terms;
                    }
                };
                if (alpha_ != Wide{}) add(rows, sparse_op_);
                if (alpha_ != Wide{} && is_mirrored) add(mirrors, mirror_op);
                if (Mismatch found = compare_row({row, 0, member}, sums, terms, scale))
                    return found;
            }
            return std::nullopt;
        };
        return parallel_find(rows.rows, rows.row_grain(cols_), check_rows);
    }

private:
    [[nodiscard]] Op turned(Op op) const { return turn_ == Op::none ? op : then_transposed(op); }

    /// Each of the `sums` has `terms` terms, with magnitudes of `scale` in all.
    [[nodiscard]] Mismatch compare_row(Position start, const std::vector<Wide>& sums,
                                       std::int64_t terms, double scale) const {
        const Format& format = result_.format();
        const Tolerance tolerance =
            format.is_integer() ? Tolerance::exact(format) : Tolerance(format, terms + 2);
        for (std::int64_t col = 0; col < cols_; ++col) {
            const Position at = stored_position(turn_, {start.row, col, start.member});
            const Wide old = old_(at);
            const Wide expected = combination(format, alpha_, sums[col], beta_, old);
            const double size = magnitude(alpha_) * scale + magnitude(beta_) * magnitude(old);
            if (Mismatch found = tolerance.check(result_, at, expected, size)) return found;
        }
        return std::nullopt;
    }

    const Case& call_;
    Snapshot& result_;
    Op turn_;
    Op sparse_op_;
    Wide alpha_;
    Wide beta_;
    DecodedInput<Wide> dense_;
    double largest_dense_;
    Input<Wide> old_;
    std::int64_t cols_;
};

}  // namespace

Mismatch sparse_product_reference(const Case& call, Snapshot& result) {
    return with_wide_type(result, [&]<class Wide>() {
        const ProductReference<Wide> reference(SparseProduct(call), call, result);
        const std::int64_t members = call.output().layout().shape().members;
        Mismatch found;
        for (std::int64_t member = 0; !found && member < members; ++member)
            found = reference.compare_member(member);
        return found;
    });
}

double sparse_product_flops(const Case& call) {
    const SparseProduct names(call);
    const auto [rows, cols, members] = stored_shape(names.turn, call.output().layout().shape());
    const std::int64_t per_column =
        2 * call.parameters().entries + (call.reads(names.output) ? rows : 0);
    return static_cast<double>(per_column) * static_cast<double>(cols * members);
}

}  // namespace waveblas::clients
