// How a reference reads the operands of a case: as they were before the call, and after their op().
#pragma once

#include <complex>
#include <string_view>
#include <type_traits>

#include "harness/case.hpp"
#include "harness/references/reference.hpp"

namespace waveblas::clients {

template <class Wide>
Wide scalar_of(const Case& call, std::string_view name) {
    return to<Wide>(call.scalar(name).value());
}

template <class Wide>
Wide decoded(const Snapshot& snapshot, Position at) {
    return to<Wide>(snapshot.format().decode(snapshot.get(at)));
}

/// Over the elements of the output, with one count for real data and one for complex.
inline double flops_per_element(const Case& call, double real, double complex) {
    const auto elements = static_cast<double>(call.output().layout().elements());
    return elements * (format_of(call.parameters().type).is_complex() ? complex : real);
}

/// Generates an element at each use, stored or not. An operand that the call does not read is all
/// zeros.
template <class Wide>
class Input {
public:
    Input(const Case& call, std::string_view name) : Input(call, name, call.op(name)) {}
    Input(const Case& call, std::string_view name, Op op)
        : operand_(call.dense(name)),
          stored_(call.structure(name)),
          op_(op),
          is_read_(call.reads(name)) {}

    Wide operator()(Position at) const {
        if (!is_read_) return {};
        at = stored_position(op_, at);
        return to<Wide>(stored_.is_plain() ? value(at) : structured_value(at), op_);
    }

    /// After the op().
    [[nodiscard]] Structure structure() const {
        return transposes(op_) ? stored_.transposed() : stored_;
    }
    [[nodiscard]] Span nonzero_cols(std::int64_t row) const {
        return structure().transposed().nonzero_rows(row, is_read_ ? cols() : 0);
    }
    /// No row has more nonzeros.
    [[nodiscard]] std::int64_t longest_row() const {
        const std::int64_t halves = stored_.symmetry == Symmetry::general ? 1 : 2;
        return is_read_ ? std::min(cols(), halves * stored_.column_length(cols())) : 0;
    }

private:
    [[nodiscard]] std::int64_t cols() const {
        return stored_shape(op_, operand_.layout().shape()).cols;
    }
    [[nodiscard]] Value value(Position at) const {
        return operand_.format().decode(operand_.initial(at));
    }

    [[nodiscard]] Value structured_value(Position at) const {
        const bool is_hermitian = stored_.symmetry == Symmetry::hermitian;
        if (at.row == at.col && stored_.unit_diagonal) return 1;
        if (at.row == at.col && is_hermitian) return value(at).real();
        if (stored_.stores(at.row, at.col)) return value(at);
        if (stored_.symmetry == Symmetry::general || !stored_.stores(at.col, at.row)) return 0;
        const Value image = value({at.col, at.row, at.member});
        return is_hermitian ? std::conj(image) : image;
    }

    const DenseOperand& operand_;
    Structure stored_;
    Op op_;
    bool is_read_;
};

/// The narrowest type that holds exactly the elements for which `Wide` is the reference's type.
template <class Wide>
struct Exact {
    using Type = std::conditional_t<std::is_same_v<Wide, double>, float, double>;
};
template <class Wide>
struct Exact<std::complex<Wide>> {
    using Type = std::complex<typename Exact<Wide>::Type>;
};

/// The same as Input, for an operand whose elements are used many times: it decodes each once, and
/// keeps them row by row.
template <class Wide>
class DecodedInput {
public:
    DecodedInput(const Case& call, std::string_view name)
        : DecodedInput(call, name, call.op(name)) {}
    DecodedInput(const Case& call, std::string_view name, Op op)
        : shape_(stored_shape(op, call.dense(name).layout().shape())) {
        if (call.dense(name).layout().member_stride() == 0) shape_.members = 1;
        const Input<Stored> input(call, name, op);
        elements_.resize(shape_.members * shape_.rows * shape_.cols);
        const auto decode = [&](std::int64_t first, std::int64_t last) {
            for (std::int64_t line = first; line < last; ++line) {
                Position at{.row = line % shape_.rows, .member = line / shape_.rows};
                for (; at.col < shape_.cols; ++at.col)
                    elements_[line * shape_.cols + at.col] = input(at);
            }
        };
        parallel_for(shape_.members * shape_.rows, 1 + element_grain / (shape_.cols + 1), decode);
    }

    Wide operator()(Position at) const {
        const std::int64_t member = shape_.members == 1 ? 0 : at.member;
        return Wide(elements_[(member * shape_.rows + at.row) * shape_.cols + at.col]);
    }

private:
    using Stored = typename Exact<Wide>::Type;

    Shape shape_;
    HostVector<Stored> elements_;
};

}  // namespace waveblas::clients
