#include "routines/common/sparse_product_case.hpp"

#include <stdexcept>
#include <vector>

#include "harness/host_vector.hpp"
#include "harness/references/reference.hpp"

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

/// A member of op(B), row by row. The product reads each element too often to generate it anew.
template <class Number>
HostVector<Number> pack_rows(const DenseOperand& b, Op op, std::int64_t member) {
    const Shape shape = stored_shape(op, b.layout().shape());
    HostVector<Number> packed(shape.rows * shape.cols);
    const std::int64_t grain = 1 + element_grain / (shape.cols + 1);
    parallel_for(shape.rows, grain, [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t row = first; row < last; ++row) {
            for (std::int64_t col = 0; col < shape.cols; ++col) {
                packed[row * shape.cols + col] = initial<Number>(b, {row, col, member}, op);
            }
        }
    });
    return packed;
}

/// No generated element has a greater magnitude.
double largest_element(const Format& format) {
    return format.is_integer() ? static_cast<double>(format.sign_mask())
                               : random_part_limit * format.parts;
}

SparseStorage sparse_storage(const SparseProduct& product) {
    SparseStorage storage = product.sparse;
    storage.real_diagonal |= product.symmetry == Symmetry::hermitian;
    return storage;
}

/// A whole number, modulo 2^32.
template <class Number>
std::uint32_t wrapped(Number whole) {
    return static_cast<std::uint32_t>(std::llround(std::real(whole)));
}

}  // namespace

SparseProductCase::SparseProductCase(const SparseProduct& product)
    : product_(product),
      alpha_(product.alpha, product.output_type),
      beta_(product.beta, product.output_type),
      sparse_(product.sparse_type, product.matrix, sparse_storage(product), alpha_.is_zero(),
              Random(product.seed).fork(0), product.batch_count),
      dense_(product.dense_type,
             stored_shape(product.dense_op, {sparse().cols, product.cols, product.batch_count}),
             product.dense, alpha_.input_access(false), Random(product.seed).fork(1)),
      output_(product.output_type,
              stored_shape(product.output_op, {sparse().rows, product.cols, product.batch_count}),
              product.output, beta_.is_zero() ? Access::write : Access::update,
              Random(product.seed).fork(2)) {
    if (product.symmetry != Symmetry::general && sparse().rows != sparse().cols) {
        throw std::invalid_argument("a symmetric or Hermitian matrix must be square");
    }
}

waveblas_sparse_matrix SparseProductCase::sparse() const {
    const waveblas_sparse_matrix a = apply(product_.sparse_op, sparse_.view());
    switch (product_.symmetry) {
        case Symmetry::symmetric: return waveblas_sparse_symmetric(a);
        case Symmetry::hermitian: return waveblas_sparse_hermitian(a);
        default: return a;
    }
}

double SparseProductCase::floor_bytes() const {
    return (alpha_.is_zero() ? 0 : sparse_.bytes() + bytes(dense_, 1)) +
           bytes(output_, beta_.is_zero() ? 1 : 2);
}

double SparseProductCase::flops() const {
    const std::int64_t per_column = 2 * sparse().entries + (beta_.is_zero() ? 0 : sparse().rows);
    return static_cast<double>(per_column) *
           static_cast<double>(product_.cols * output_.layout().shape().members);
}

Mismatch SparseProductCase::compare(Snapshot& result) const {
    return with_wide_type(product_.output_type, [&]<class Wide>() {
        Mismatch found;
        for (std::int64_t member = 0; !found && member < output_.layout().shape().members; ++member)
            found = compare_member<Wide>(result, member);
        return found;
    });
}

template <class Wide>
Mismatch SparseProductCase::compare_member(Snapshot& result, std::int64_t member) const {
    const std::int64_t cols = product_.cols;
    const Format format = format_of(product_.sparse_type);
    const auto b = pack_rows<typename Exact<Wide>::Type>(dense_, product_.dense_op, member);
    const double largest_b = largest_element(dense_.format());

    // The entries of a row of op(A) are in that row of `rows`, and its mirror images in `mirrors`.
    const bool is_transpose = transposes(product_.sparse_op);
    const bool is_mirrored = product_.symmetry != Symmetry::general;
    const SparseMatrix& stored = sparse_.matrix(member);
    const SparseMatrix transpose =
        is_transpose || is_mirrored ? transposed(stored) : SparseMatrix{};
    const SparseMatrix& rows = is_transpose ? transpose : stored;
    const SparseMatrix& mirrors = is_transpose ? stored : transpose;
    const bool conjugates_mirrors =
        conjugates(product_.sparse_op) != (product_.symmetry == Symmetry::hermitian);
    const Op mirror_op = conjugates_mirrors ? Op::conjugate : Op::none;

    const auto check_rows = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        std::vector<Wide> sums;
        for (std::int64_t row = first; row < last; ++row) {
            sums.assign(cols, Wide{});
            std::int64_t terms = 0;
            double scale = 0;
            const auto add = [&](const SparseMatrix& lines, Op op) {
                for (auto entry = lines.offsets[row]; entry < lines.offsets[row + 1]; ++entry) {
                    if (&lines == &mirrors && lines.columns[entry] == row) continue;
                    const Element element =
                        sparse_.value(lines, &lines == &transpose, row, entry, member);
                    const auto a = to<Wide>(format.decode(element), op);
                    const auto* b_row = b.data() + lines.columns[entry] * cols;
                    for (std::int64_t col = 0; col < cols; ++col) sums[col] += a * Wide(b_row[col]);
                    scale += magnitude(a) * largest_b;
                    ++terms;
                }
            };
            if (!alpha_.is_zero()) add(rows, product_.sparse_op);
            if (!alpha_.is_zero() && is_mirrored) add(mirrors, mirror_op);
            Mismatch found = compare_row<Wide>(result, {row, 0, member}, sums, terms, scale);
            if (found) return found;
        }
        return std::nullopt;
    };
    return parallel_find(rows.rows, rows.row_grain(cols), check_rows);
}

template <class Wide>
Mismatch SparseProductCase::compare_row(Snapshot& result, Position start,
                                        std::span<const Wide> sums, std::int64_t terms,
                                        double scale) const {
    const Format& format = output_.format();
    const auto alpha = to<Wide>(alpha_.value());
    const auto beta = to<Wide>(beta_.value());
    const Tolerance tolerance =
        format.is_integer() ? Tolerance::exact(format) : Tolerance(format, terms + 2);
    for (std::int64_t col = 0; col < std::ssize(sums); ++col) {
        const Position at = stored_position(product_.output_op, {start.row, col, start.member});
        const Wide old = beta_.is_zero() ? Wide{} : initial<Wide>(output_, at);
        Wide expected = alpha * sums[col] + beta * old;
        if (format.is_integer()) {
            expected = static_cast<std::int32_t>(wrapped(alpha) * wrapped(sums[col]) +
                                                 wrapped(beta) * wrapped(old));
        }
        Mismatch found =
            tolerance.check(result, at, result.get(at), expected,
                            magnitude(alpha) * scale + magnitude(beta) * magnitude(old));
        if (found) return found;
    }
    return std::nullopt;
}

}  // namespace waveblas::clients
