// Floating-point arithmetic and conversions, which round to nearest and keep subnormals. Where the
// chip approximates (reciprocals, roots, exp and log), these are as exact as the CPU's.
#include <cmath>

#include "core/table.hpp"

namespace waveblas::emulator {
namespace {

/// What arithmetic on a `T` is done in. An f64 holds a product of two f16 exactly.
template <class T>
using Real = std::conditional_t<std::is_same_v<T, f16>, f64, T>;

template <class T>
Real<T> real(T value) {
    return static_cast<f32>(value);
}

template <>
f64 real(f64 value) {
    return value;
}

// These pass over a NaN, and take -0 to be less than +0.

template <class R>
R least(R a, R b) {
    if (a == b) return from_bits<R>(to_bits(a) | to_bits(b));
    return a < b || std::isnan(b) ? a : b;
}

template <class R>
R greatest(R a, R b) {
    return -least(-a, -b);
}

template <class R>
R mantissa_of(R value) {
    int exponent = 0;
    return std::frexp(value, &exponent);
}

template <class R>
int exponent_of(R value) {
    int exponent = 0;
    if (std::isfinite(value)) std::frexp(value, &exponent);
    return exponent;
}

template <class Half>
f32 dot_of_halves(u32 a, u32 b, f32 sum) {
    const auto half = [](u32 word) -> f64 { return static_cast<f32>(from_bits<Half>(word)); };
    return half(a) * half(b) + half(a >> 16) * half(b >> 16) + sum;
}

/// From gfx12 on, the scalar unit has some of the vector unit's instructions.
template <class Lambda>
void add_to_both_units(Table& table, std::string_view vector_names, std::string_view scalar_names,
                       Lambda compute) {
    table.vector(vector_names, compute);
    table.scalar(scalar_names, compute);
}

template <class T>
void add_real_arithmetic(Table& table, std::string_view suffix) {
    using R = Real<T>;
    using Exponent = std::conditional_t<sizeof(T) == 2, i16, i32>;
    const auto both = [&](auto... arguments) { add_to_both_units(table, arguments...); };
    table.set_suffix(suffix);
    both("v_add_*", "s_add_*", [](T a, T b) -> T { return a + b; });
    both("v_sub_*", "s_sub_*", [](T a, T b) -> T { return a - b; });
    both("v_mul_*", "s_mul_*", [](T a, T b) -> T { return a * b; });
    both("v_fma_* v_fmac_* v_fmamk_* v_fmaak_*", "s_fmac_* s_fmamk_* s_fmaak_*",
         [](T a, T b, T c) -> T { return std::fma(real(a), real(b), real(c)); });
    table.vector("v_subrev_*", [](T a, T b) -> T { return b - a; });

    both("v_min_* v_min_num_*", "s_min_* s_min_num_*",
         [](T a, T b) -> T { return least(real(a), real(b)); });
    both("v_max_* v_max_num_*", "s_max_* s_max_num_*",
         [](T a, T b) -> T { return greatest(real(a), real(b)); });
    both("v_trunc_*", "s_trunc_*", [](T a) -> T { return std::trunc(real(a)); });
    both("v_floor_*", "s_floor_*", [](T a) -> T { return std::floor(real(a)); });
    both("v_ceil_*", "s_ceil_*", [](T a) -> T { return std::ceil(real(a)); });
    both("v_rndne_*", "s_rndne_*", [](T a) -> T { return std::nearbyint(real(a)); });

    both("v_rcp_* v_rcp_iflag_*", "v_s_rcp_*", [](T a) -> T { return 1 / real(a); });
    both("v_sqrt_*", "v_s_sqrt_*", [](T a) -> T { return std::sqrt(real(a)); });
    both("v_rsq_*", "v_s_rsq_*", [](T a) -> T { return 1 / std::sqrt(real(a)); });
    both("v_exp_*", "v_s_exp_*", [](T a) -> T { return std::exp2(real(a)); });
    both("v_log_*", "v_s_log_*", [](T a) -> T { return std::log2(real(a)); });
    table.vector("v_ldexp_*", [](T a, Exponent by) -> T { return std::ldexp(real(a), by); });
    table.vector("v_frexp_mant_*", [](T a) -> T { return mantissa_of<R>(real(a)); });
    table.vector(sizeof(T) == 2 ? "v_frexp_exp_i16_*" : "v_frexp_exp_i32_*",
                 [](T a) -> Exponent { return exponent_of(real(a)); });

    // A division is a fixed sequence that scales, refines a reciprocal and mends the special cases.
    // Its last step gets both operands, so here that one divides, and none scales.
    table.vector("v_div_scale_*", [](T a, T, T) { return Flagged<T>{a, false}; });
    table.vector("v_div_fmas_*",
                 [](T a, T b, T c) -> T { return std::fma(real(a), real(b), real(c)); });
    table.vector("v_div_fixup_*", [](T, T divisor, T dividend) -> T { return dividend / divisor; });
}

void add_selections(Table& table) {
    table.vector("v_min3_f32 v_min3_num_f32",
                 [](f32 a, f32 b, f32 c) { return least(least(a, b), c); });
    table.vector("v_max3_f32 v_max3_num_f32",
                 [](f32 a, f32 b, f32 c) { return greatest(greatest(a, b), c); });
    table.vector("v_minmax_f32 v_minmax_num_f32",
                 [](f32 a, f32 b, f32 c) { return greatest(least(a, b), c); });
    table.vector("v_maxmin_f32 v_maxmin_num_f32",
                 [](f32 a, f32 b, f32 c) { return least(greatest(a, b), c); });
    table.vector("v_med3_f32 v_med3_num_f32", [](f32 a, f32 b, f32 c) {
        if (std::isnan(a) || std::isnan(b) || std::isnan(c)) return least(least(a, b), c);
        return greatest(least(a, b), least(greatest(a, b), c));
    });
}

/// Compilers use the unfused one only within integer divisions.
void add_multiply_adds(Table& table) {
    table.vector("v_mad_f32 v_mac_f32 v_madmk_f32 v_madak_f32",
                 [](f32 a, f32 b, f32 c) { return a * b + c; });
    table.vector("v_fma_mix_f32", [](f32 a, f32 b, f32 c) { return std::fma(a, b, c); });
    table.vector("v_fma_mixlo_f16 v_fma_mixhi_f16",
                 [](f32 a, f32 b, f32 c) -> f16 { return std::fma(a, b, c); });
    table.vector("v_dot2_f32_f16 v_dot2c_f32_f16 v_dot2acc_f32_f16",
                 [](u32 a, u32 b, f32 sum) { return dot_of_halves<f16>(a, b, sum); });
    table.vector("v_dot2_f32_bf16 v_dot2c_f32_bf16 v_dot2acc_f32_bf16",
                 [](u32 a, u32 b, f32 sum) { return dot_of_halves<bf16>(a, b, sum); });
}

void add_conversions(Table& table) {
    const auto both = [&](auto... arguments) { add_to_both_units(table, arguments...); };
    both("v_cvt_f32_i32", "s_cvt_f32_i32", [](i32 a) -> f32 { return a; });
    both("v_cvt_f32_u32", "s_cvt_f32_u32", [](u32 a) -> f32 { return a; });
    both("v_cvt_i32_f32", "s_cvt_i32_f32", [](f32 a) { return saturate<i32>(a); });
    both("v_cvt_u32_f32", "s_cvt_u32_f32", [](f32 a) { return saturate<u32>(a); });
    both("v_cvt_f16_f32", "s_cvt_f16_f32", [](f32 a) -> f16 { return a; });
    both("v_cvt_f32_f16", "s_cvt_f32_f16", [](f16 a) -> f32 { return a; });
    table.scalar("s_cvt_hi_f32_f16", [](u32 a) -> f32 { return from_bits<f16>(a >> 16); });

    table.vector("v_cvt_f64_i32", [](i32 a) -> f64 { return a; });
    table.vector("v_cvt_f64_u32", [](u32 a) -> f64 { return a; });
    table.vector("v_cvt_i32_f64", [](f64 a) { return saturate<i32>(a); });
    table.vector("v_cvt_u32_f64", [](f64 a) { return saturate<u32>(a); });
    table.vector("v_cvt_f32_f64", [](f64 a) -> f32 { return a; });
    table.vector("v_cvt_f64_f32", [](f32 a) -> f64 { return a; });

    table.vector("v_cvt_f16_i16", [](i16 a) -> f16 { return static_cast<f32>(a); });
    table.vector("v_cvt_f16_u16", [](u16 a) -> f16 { return static_cast<f32>(a); });
    table.vector("v_cvt_i16_f16", [](f16 a) { return saturate<i16, f32>(a); });
    table.vector("v_cvt_u16_f16", [](f16 a) { return saturate<u16, f32>(a); });
    table.vector("v_cvt_f32_bf16", [](bf16 a) { return static_cast<f32>(a); });
    for (u32 byte = 0; byte < 4; ++byte) {
        table.set_suffix(std::to_string(byte));
        table.vector(
            "v_cvt_f32_ubyte*", [](u32 a, Variant first) -> f32 { return a >> first.bits & 0xff; },
            8 * byte);
    }

    table.vector("v_pack_b32_f16",
                 [](f16 low, f16 high) { return join_halves(to_bits(low), to_bits(high)); });
    table.vector("v_cvt_pk_f16_f32", [](f32 low, f32 high) {
        return join_halves(to_bits<f16>(low), to_bits<f16>(high));
    });
    table.vector("v_cvt_pk_bf16_f32", [](f32 low, f32 high) {
        return join_halves(bf16::nearest(low).bits, bf16::nearest(high).bits);
    });
}

}  // namespace

void add_floating_point(Table& table) {
    add_real_arithmetic<f16>(table, "f16");
    add_real_arithmetic<f32>(table, "f32");
    add_real_arithmetic<f64>(table, "f64");
    add_selections(table);
    add_multiply_adds(table);
    add_conversions(table);
}

}  // namespace waveblas::emulator
