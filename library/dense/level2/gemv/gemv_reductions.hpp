// gemv as a reduction, in a form for each layout of `a`. An output is a few consecutive rows of
// `y`.
#pragma once

#include "api/views.hpp"
#include "dense/level2/gemv/gemv.hpp"
#include "device/coefficient.hpp"
#include "device/dense_view.hpp"
#include "device/line.hpp"
#include "device/reduce.hpp"

namespace waveblas {

template <class T, class Y, int Rows>
struct GemvOperands {
    using Sum = Pack<Compute<T>, Rows>;

    explicit GemvOperands(const GemvCall& call)
        : alpha(call.alpha),
          beta(call.beta),
          a(call.a),
          x(as_column(call.x)),
          y(as_column(call.y)),
          rows(call.a.rows),
          cols(call.a.cols),
          outputs_per_member(ceil_div(rows, Rows)),
          // conj(a) * x = conj(a * conj(x)), which keeps conjugation off the larger operand.
          conjugate_x(is_conjugated(call.a) != is_conjugated(call.x)),
          conjugate_sums(is_conjugated(call.a)) {}

    /// An output's rows of `a`, and its `x`. If alpha is 0, they have no columns.
    struct Place {
        const T* a;
        const T* x;
        int rows;
        int64_t cols;
    };

    [[nodiscard]] __device__ Place place(int64_t output) const {
        if (alpha.load().equals(0)) return {nullptr, nullptr, 1, 0};
        const auto [member, index] = outputs_per_member.divide(output);
        return {a.at(member, index * Rows, 0), x.at(member, 0, 0),
                at_most(Rows, rows - index * Rows), cols};
    }

    __device__ void finish(int64_t output, const Sum& sum) const {
        const auto [member, index] = outputs_per_member.divide(output);
        const int count = at_most(Rows, rows - index * Rows);
        Y* const out = y.at(member, index * Rows, 0);
        const LinearCombination<Compute<T>> combine{alpha.load(), beta.load()};
        if (!combine.has_first() && combine.beta.equals(1)) return;
        const Sum old = make_pack<Rows>([&](int i) {
            return widen(combine.has_second() && i < count ? out[i * y.row_stride] : Y{});
        });
        const Sum result = combine(conjugate_pack_if(conjugate_sums, sum), old);
#pragma unroll
        for (int i = 0; i < Rows; ++i) {
            if (i < count) out[i * y.row_stride] = narrow<Y>(result[i]);
        }
    }

    ScalarArgument<Y> alpha;
    ScalarArgument<Y> beta;
    DenseView<T> a;
    DenseView<T> x;
    DenseView<Y> y;
    int64_t rows;
    int64_t cols;
    Divider outputs_per_member;
    bool conjugate_x;
    bool conjugate_sums;
};

/// For a column-major `a`. An output is a pack of rows, and a term one column of them.
template <class T, class Y>
struct ColumnSums : GemvOperands<T, Y, pack_width<T>> {
    using Operands = GemvOperands<T, Y, pack_width<T>>;
    using Sum = typename Operands::Sum;
    static constexpr int in_flight = 4;

    struct Term {
        Pack<T> a;
        T x;
    };

    struct Reader {
        const Operands& operands;
        typename Operands::Place place;
        int64_t terms;
        int64_t whole_terms;

        template <bool Whole>
        [[nodiscard]] __device__ Term load(int64_t col) const {
            const Line<T> column{place.a + col * operands.a.col_stride, 1, place.rows};
            return {column.template load<Whole>(0),
                    platform::in_device_memory(place.x)[col * operands.x.row_stride]};
        }

        template <bool Whole>
        [[nodiscard]] __device__ Sum add(const Sum& sum, const Term& term, int64_t /*col*/) const {
            const Compute<T> factor = conjugate_if(operands.conjugate_x, widen(term.x));
            return make_pack<pack_width<T>>(
                [&](int i) { return multiply_add(widen(term.a[i]), factor, sum[i]); });
        }
    };

    [[nodiscard]] __device__ Reader read(int64_t output) const {
        const auto place = this->place(output);
        const bool vectorized = place.rows == pack_width<T> && is_aligned(place.a) &&
                                this->a.col_stride % pack_width<T> == 0;
        return {*this, place, place.cols, vectorized ? place.cols : 0};
    }

    [[nodiscard]] ReduceShape shape(int64_t members) const {
        return {members * this->outputs_per_member.divisor(), this->cols, true};
    }
};

/// For a row-major `a`. An output is a few rows, which share each load of `x`, and a term a pack of
/// each.
template <class T, class Y, int Rows = sizeof(T) <= 8 ? 4 : 2>
struct RowSums : GemvOperands<T, Y, Rows> {
    using Operands = GemvOperands<T, Y, Rows>;
    using Sum = typename Operands::Sum;
    static constexpr int in_flight = 2;

    struct Term {
        Pack<T> a[Rows];
        Pack<T> x;
    };

    struct Reader {
        const Operands& operands;
        typename Operands::Place place;
        int64_t terms;
        int64_t whole_terms;

        /// The last row stands in for those past it.
        [[nodiscard]] __device__ Line<T> row(int i) const {
            return {place.a + at_most(place.rows - 1, i) * operands.a.row_stride,
                    operands.a.col_stride, place.cols};
        }

        [[nodiscard]] __device__ Line<T> vector() const {
            return {place.x, operands.x.row_stride, place.cols};
        }

        template <bool Whole>
        [[nodiscard]] __device__ Term load(int64_t pack) const {
            // If only some rows are aligned, they would take different branches.
            const auto pack_of = [&](const Line<T>& line) {
                return Whole ? line.template load<true>(pack) : line.load_elements(pack);
            };
            Term term;
#pragma unroll
            for (int i = 0; i < Rows; ++i) term.a[i] = pack_of(row(i));
            term.x = pack_of(vector());
            return term;
        }

        template <bool Whole>
        [[nodiscard]] __device__ Sum add(const Sum& sum, const Term& term, int64_t /*pack*/) const {
            const auto factors = conjugate_pack_if(operands.conjugate_x, widen_pack(term.x));
            return make_pack<Rows>([&](int i) {
                Compute<T> total = sum[i];
#pragma unroll
                for (int j = 0; j < pack_width<T>; ++j)
                    total = multiply_add(widen(term.a[i][j]), factors[j], total);
                return total;
            });
        }
    };

    [[nodiscard]] __device__ Reader read(int64_t output) const {
        const auto place = this->place(output);
        Reader reader{*this, place, ceil_div(place.cols, pack_width<T>), 0};
        // If two neighbouring rows are aligned, all are.
        reader.whole_terms =
            at_most(reader.vector().whole_packs(),
                    at_most(reader.row(0).whole_packs(), reader.row(1).whole_packs()));
        return reader;
    }

    [[nodiscard]] ReduceShape shape(int64_t members) const {
        return {members * this->outputs_per_member.divisor(), ceil_div(this->cols, pack_width<T>)};
    }
};

}  // namespace waveblas
