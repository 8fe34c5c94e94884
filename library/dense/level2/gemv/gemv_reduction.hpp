// gemv as a reduction, for either layout of `a`. Elements are loaded one by one, so no alignment,
// stride or size is a special case. Only 16-bit ones are too narrow to keep memory busy that way.
#pragma once

#include "dense/level2/gemv/gemv_operands.hpp"
#include "device/reduce.hpp"

namespace waveblas {

/// A load takes `Down` neighbouring elements of a column of `a`, or `Across` of a row. A term is
/// such a load from each of an output's places, which share the load from `x`.
template <class T, class Y, class Form, int Places, int Down = 1, int Across = 1>
class RowSums : public GemvOperands<T, Y, Places, Down, Form> {
    using Operands = GemvOperands<T, Y, Places, Down, Form>;
    using Elements = Pack<T, Down * Across>;
    using Factors = Pack<T, Across>;

public:
    using Sum = typename Operands::Sum;
    /// What 64 registers hold. A narrow load takes a whole one.
    static constexpr int in_flight = sizeof(Elements) < 4 ? 5 : 64 / sizeof(Elements) / Places;

    explicit RowSums(const GemvCall& call) : Operands(call, outputs_of(call.a)) {}

    static ReduceShape shape_of(const GemvCall& call) {
        return {call.y.batch.count * outputs_of(call.a), call.a.cols / Across, sizeof(Elements),
                Places, is_by_columns(call.a)};
    }

    [[nodiscard]] __device__ Sum sum(int64_t output, int first, int step) const {
        Sum sums{};
        if (this->alpha.load().equals(0)) return sums;
        const auto [member, index] = this->outputs_per_member.divide(output);
        const int64_t spacing = this->spacing() * this->a.row_stride;
        const T* next_x = this->x.at(member, first * Across, 0);
        const T* next_a[Places] = {this->a.at(member, index * Down, first * Across)};
        // The last place stands in for those past it.
#pragma unroll
        for (int i = 1; i < Places; ++i)
            next_a[i] = next_a[i - 1] + (this->has_place(index, i) ? spacing : 0);

#pragma unroll 1
        for (auto left = static_cast<typename Form::Int>(this->cols / Across) - first; left > 0;
             left -= in_flight * step) {
            const int reach = at_most(in_flight * step, left);
            Elements elements[in_flight][Places] = {};
            Factors factors[in_flight] = {};
#pragma unroll
            for (int term = 0; term < in_flight; ++term) {
                const auto fetch = [&](auto& pack, const T*& address, auto stride) {
                    address = platform::opaque_pointer(address);
                    if (term * step < reach) load(pack, address);
                    address += int64_t{step} * Across * stride;
                };
#pragma unroll
                for (int i = 0; i < Places; ++i)
                    fetch(elements[term][i], next_a[i], this->a.col_stride);
                fetch(factors[term], next_x, this->x.row_stride);
            }
#pragma unroll
            for (int term = 0; term < in_flight; ++term)
                sums = add(sums, elements[term], factors[term]);
        }
        return sums;
    }

private:
    template <int Width>
    __device__ static void load(Pack<T, Width>& pack, const T* address) {
        if constexpr (Width == 1) {
            pack = single(*address);
        } else {
            pack = platform::load_whole<Pack<T, Width>>(address);
        }
    }

    [[nodiscard]] __device__ Sum add(Sum sums, const Elements (&elements)[Places],
                                     const Factors& factors) const {
#pragma unroll
        for (int col = 0; col < Across; ++col) {
            const Compute<T> factor = conjugate_if(this->conjugate_x, widen(factors[col]));
            sums = make_pack<Places * Down>([&](int i) {
                return multiply_add(widen(elements[i / Down][i % Down + col]), factor, sums[i]);
            });
        }
        return sums;
    }

    /// Long columns are cut at sectors, so that no two blocks load the same one.
    static int64_t outputs_of(const waveblas_matrix& a) {
        constexpr int long_column = 256;
        const bool is_cut = Places > 1 && is_by_columns(a) && a.rows > long_column;
        return round_up(ceil_div(a.rows, Places * Down),
                        is_cut ? sector_bytes / sizeof(Elements) : 1);
    }
};

}  // namespace waveblas
