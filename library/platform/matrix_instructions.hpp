// The instructions of the matrix cores, as data. With each, a wavefront computes C += A * B, where
// A is m by k and B is k by n, and every lane holds a few elements of each: its *fragment*.
//
// The layouts are those of NVIDIA's PTX manual and of AMD's Matrix Instruction Calculator.
#pragma once

#include <cstdint>
#include <type_traits>

#include "platform/narrow_floats.hpp"

namespace waveblas {

struct TilePosition {
    int row;
    int col;
};

namespace layout {

/// One digit of a lane's number, or of an item's, and how far a step of it moves in the matrix.
template <int Radix, int RowStep, int ColStep>
struct Digit {
    static constexpr int radix = Radix;

    static constexpr void take(unsigned& number, TilePosition& position) {
        position.row += static_cast<int>(number % Radix) * RowStep;
        position.col += static_cast<int>(number % Radix) * ColStep;
        number /= Radix;
    }
};

template <int Count, int Step = 1>
using Rows = Digit<Count, Step, 0>;
template <int Count, int Step = 1>
using Cols = Digit<Count, 0, Step>;
template <int Count>
using Copies = Digit<Count, 0, 0>;

/// The digits of a number, least significant first.
template <class... Digits>
struct Number {
    static constexpr int count = (Digits::radix * ...);

    static constexpr TilePosition move(TilePosition position, unsigned number) {
        (Digits::take(number, position), ...);
        return position;
    }
};

template <class... Digits>
using Lanes = Number<Digits...>;
template <class... Digits>
using Items = Number<Digits...>;

template <class T, class LaneDigits, class ItemDigits>
struct Fragment {
    using Element = T;
    static constexpr int lanes = LaneDigits::count;
    static constexpr int size = ItemDigits::count;

    static constexpr TilePosition position(int lane, int item) {
        return ItemDigits::move(LaneDigits::move({0, 0}, lane), item);
    }

    T items[size];
};

/// What products of `T` are added up in.
template <class T>
using Sum =
    std::conditional_t<sizeof(T) == 1, int32_t, std::conditional_t<sizeof(T) == 2, float, T>>;

/// No matrix core: each of 32 neighbouring lanes adds a few products to one sum, and needs no
/// other.
template <class T>
struct Fma8x4 {
    static constexpr int m = 8, n = 4, k = 16 / sizeof(T);
    using A = Fragment<T, Lanes<Rows<8>, Copies<4>>, Items<Cols<k>>>;
    using B = Fragment<T, Lanes<Copies<8>, Cols<4>>, Items<Rows<k>>>;
    using C = Fragment<T, Lanes<Rows<8>, Cols<4>>, Items<Cols<1>>>;
};

/// NVIDIA's mma.sync for f16 and i8, and from sm_80 for bf16 and f64.
template <class T>
struct Mma16x8 {
    static constexpr const char* host_profile = "hopper";
    static constexpr int word = sizeof(T) < 4 ? 4 / sizeof(T) : 1;  ///< Elements in a register.
    static constexpr int runs = sizeof(T) < 4 ? 2 : 1;  ///< Of terms, in each of a lane's rows.
    static constexpr int m = 16, n = 8, k = 4 * word * runs;
    using A = Fragment<T, Lanes<Cols<4, word>, Rows<8>>,
                       Items<Cols<word>, Rows<2, 8>, Cols<runs, k / 2>>>;
    using B = Fragment<T, Lanes<Rows<4, word>, Cols<8>>, Items<Rows<word>, Rows<runs, k / 2>>>;
    using C = Fragment<Sum<T>, Lanes<Cols<4, 2>, Rows<8>>, Items<Cols<2>, Rows<2, 8>>>;
};

/// CDNA's MFMA, from gfx90a. `K` is 4 for f64 and f32, and 16 for f16 and bf16. For i8 it is 16 on
/// gfx90a, and 32 on later chips.
template <class T, int K>
struct Mfma16x16 {
    static constexpr const char* host_profile = "cdna";
    static constexpr int m = 16, n = 16, k = K;
    using A = Fragment<T, Lanes<Rows<16>, Cols<4, k / 4>>, Items<Cols<k / 4>>>;
    using B = Fragment<T, Lanes<Cols<16>, Rows<4, k / 4>>, Items<Rows<k / 4>>>;
    using C = std::conditional_t<std::is_same_v<T, double>,
                                 Fragment<double, Lanes<Cols<16>, Rows<4>>, Items<Rows<4, 4>>>,
                                 Fragment<Sum<T>, Lanes<Cols<16>, Rows<4, 4>>, Items<Rows<4>>>>;
};

/// RDNA 3's WMMA for f16, bf16 and i8. Both halves of the wavefront hold all of A and B.
template <class T>
struct Wmma16x16x16 {
    static constexpr const char* host_profile = "rdna";
    static constexpr int m = 16, n = 16, k = 16;
    using A = Fragment<T, Lanes<Rows<16>, Copies<2>>, Items<Cols<16>>>;
    using B = Fragment<T, Lanes<Cols<16>, Copies<2>>, Items<Rows<16>>>;
    using C = Fragment<Sum<T>, Lanes<Cols<16>, Rows<2>>, Items<Rows<8, 2>>>;
};

/// RDNA 4's WMMA, in which each half of the wavefront holds half of the terms.
template <class T>
struct SplitWmma16x16x16 {
    static constexpr const char* host_profile = "rdna";
    static constexpr int m = 16, n = 16, k = 16;
    static constexpr int run = 8 / sizeof(T);  ///< Neighbouring terms in a lane.
    using A = Fragment<T, Lanes<Rows<16>, Cols<2, run>>, Items<Cols<run>, Cols<8 / run, 8>>>;
    using B = Fragment<T, Lanes<Cols<16>, Rows<2, run>>, Items<Rows<run>, Rows<8 / run, 8>>>;
    using C = Fragment<Sum<T>, Lanes<Cols<16>, Rows<2, 8>>, Items<Rows<8>>>;
};

}  // namespace layout

using layout::Fma8x4;
using layout::Mfma16x16;
using layout::Mma16x8;
using layout::SplitWmma16x16x16;
using layout::Wmma16x16x16;

template <int Count>
struct MatrixWords {
    uint32_t words[Count];
};

/// Each target's matrix_cores.hpp defines this for the instructions that the compiler pass has,
/// with `static void multiply_add(const A&, const B&, C&)`.
template <class Instruction>
struct MatrixCore {
    using Absent = void;
};

/// Whether the chip that this compiler pass serves has the instruction. Only kernels may ask.
template <class Instruction>
constexpr bool targets_instruction = !requires { typename MatrixCore<Instruction>::Absent; };

/// The first of the instructions that the chip has, or else the last.
template <class First, class... Others>
constexpr auto first_targeted() {
    if constexpr (sizeof...(Others) == 0 || targets_instruction<First>) {
        return First{};
    } else {
        return first_targeted<Others...>();
    }
}

/// For products of `T` without matrix cores. Integer sums wrap round.
template <class T>
using FmaFor = Fma8x4<std::conditional_t<std::is_integral_v<T>, uint32_t, layout::Sum<T>>>;

}  // namespace waveblas
