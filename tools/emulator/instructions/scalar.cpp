// The scalar unit's integer instructions.
#include <algorithm>
#include <cstdlib>

#include "core/table.hpp"
#include "instructions/carries.hpp"

namespace waveblas::emulator {
namespace {

/// Logical instructions set SCC if their result is not zero.
template <class T>
Flagged<T> tested(T value) {
    return {value, value != 0};
}

/// Signed sums set SCC if they overflow.
Flagged<i32> checked(i64 exact) {
    return {static_cast<i32>(exact), exact != static_cast<i32>(exact)};
}

Flagged<u32> shift_and_add(u64 a, u32 b, Variant shift) {
    const u64 sum = (a << shift.bits) + b;
    return {static_cast<u32>(sum), sum > UINT32_MAX};
}

template <class T>
void add_scalar_logic(Table& table) {
    using Signed = std::make_signed_t<T>;
    constexpr u32 bits = 8 * sizeof(T);
    table.set_suffix(std::to_string(bits));
    table.scalar("s_mov_b*", [](T a) { return a; });
    table.scalar("s_cselect_b*", [](T a, T b, bool scc) { return scc ? a : b; });
    table.scalar("s_not_b*", [](T a) { return tested(~a); });
    table.scalar("s_and_b*", [](T a, T b) { return tested(a & b); });
    table.scalar("s_or_b*", [](T a, T b) { return tested(a | b); });
    table.scalar("s_xor_b*", [](T a, T b) { return tested(a ^ b); });
    table.scalar("s_nand_b*", [](T a, T b) { return tested(~(a & b)); });
    table.scalar("s_nor_b*", [](T a, T b) { return tested(~(a | b)); });
    table.scalar("s_xnor_b*", [](T a, T b) { return tested(~(a ^ b)); });
    table.scalar("s_andn2_b* s_and_not1_b*", [](T a, T b) { return tested(a & ~b); });
    table.scalar("s_orn2_b* s_or_not1_b*", [](T a, T b) { return tested(a | ~b); });

    table.scalar("s_lshl_b*", [](T a, u32 by) { return tested(a << by % bits); });
    table.scalar("s_lshr_b*", [](T a, u32 by) { return tested(a >> by % bits); });
    table.scalar("s_ashr_i*", [](Signed a, u32 by) { return tested(a >> by % bits); });
    table.scalar("s_bfe_u*",
                 [](T a, u32 b) { return tested(bit_field(a, b % bits, b >> 16 & 127)); });
    table.scalar("s_bfe_i*",
                 [](Signed a, u32 b) { return tested(bit_field(a, b % bits, b >> 16 & 127)); });
    table.scalar("s_bfm_b*",
                 [](u32 count, u32 first) -> T { return ones(count % bits) << first % bits; });

    table.scalar("s_bitcmp0_b*", [](T a, u32 bit) { return (a >> bit % bits & 1) == 0; });
    table.scalar("s_bitcmp1_b*", [](T a, u32 bit) { return (a >> bit % bits & 1) == 1; });
    table.scalar("s_bitset0_b*", [](u32 bit, T old) { return old & ~(T{1} << bit % bits); });
    table.scalar("s_bitset1_b*", [](u32 bit, T old) { return old | T{1} << bit % bits; });
    table.scalar("s_bcnt0_i32_b*", [](T a) { return tested(std::popcount(~a)); });
    table.scalar("s_bcnt1_i32_b*", [](T a) { return tested(std::popcount(a)); });
    table.scalar("s_ff0_i32_b*", [](T a) { return trailing_zeros(~a); });
    table.scalar("s_ff1_i32_b* s_ctz_i32_b*", [](T a) { return trailing_zeros(a); });
    table.scalar("s_flbit_i32_b* s_clz_i32_u*", [](T a) { return leading_zeros(a); });
}

void add_scalar_arithmetic(Table& table) {
    table.scalar("s_add_u32 s_add_co_u32", [](u32 a, u32 b) { return add_with_carry(a, b); });
    table.scalar("s_sub_u32 s_sub_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(a, b); });
    table.scalar("s_addc_u32 s_add_co_ci_u32",
                 [](u32 a, u32 b, bool c) { return add_with_carry(a, b, c); });
    table.scalar("s_subb_u32 s_sub_co_ci_u32",
                 [](u32 a, u32 b, bool c) { return subtract_with_borrow(a, b, c); });
    table.scalar("s_add_i32 s_add_co_i32", [](i32 a, i32 b) { return checked(i64{a} + b); });
    table.scalar("s_sub_i32 s_sub_co_i32", [](i32 a, i32 b) { return checked(i64{a} - b); });
    table.scalar("s_addk_i32 s_addk_co_i32", [](i16 k, i32 old) { return checked(i64{old} + k); });
    table.scalar("s_add_nc_u64", [](u64 a, u64 b) { return a + b; });
    table.scalar("s_sub_nc_u64", [](u64 a, u64 b) { return a - b; });
    for (u32 shift = 1; shift <= 4; ++shift) {
        table.set_suffix(std::to_string(shift));
        table.scalar(
            "s_lshl*_add_u32", [](u32 a, u32 b, Variant by) { return shift_and_add(a, b, by); },
            shift);
    }

    table.scalar("s_mul_i32", [](u32 a, u32 b) { return a * b; });
    table.scalar("s_mulk_i32", [](i16 k, u32 old) { return old * k; });
    table.scalar("s_mul_u64", [](u64 a, u64 b) { return a * b; });
    table.scalar("s_mul_hi_u32", [](u32 a, u32 b) -> u32 { return u64{a} * b >> 32; });
    table.scalar("s_mul_hi_i32", [](i32 a, i32 b) -> i32 { return i64{a} * b >> 32; });

    table.scalar("s_min_i32", [](i32 a, i32 b) { return Flagged<i32>{std::min(a, b), a < b}; });
    table.scalar("s_min_u32", [](u32 a, u32 b) { return Flagged<u32>{std::min(a, b), a < b}; });
    table.scalar("s_max_i32", [](i32 a, i32 b) { return Flagged<i32>{std::max(a, b), a >= b}; });
    table.scalar("s_max_u32", [](u32 a, u32 b) { return Flagged<u32>{std::max(a, b), a >= b}; });
    table.scalar("s_abs_i32", [](i32 a) { return tested<u32>(std::abs(i64{a})); });
    table.scalar("s_absdiff_i32",
                 [](u32 a, u32 b) { return tested<u32>(std::abs(i64{from_bits<i32>(a - b)})); });
}

}  // namespace

void add_scalar(Table& table) {
    add_scalar_logic<u32>(table);
    add_scalar_logic<u64>(table);
    add_scalar_arithmetic(table);

    table.scalar("s_movk_i32 s_sext_i32_i16", [](i16 a) -> i32 { return a; });
    table.scalar("s_sext_i32_i8", [](i32 a) { return bit_field(a, 0, 8); });
    table.scalar("s_brev_b32", [](u32 a) { return reverse_bits(a); });
    table.scalar("s_brev_b64", [](u64 a) { return join(reverse_bits(a >> 32), reverse_bits(a)); });
    table.scalar("s_flbit_i32 s_cls_i32", [](i32 a) { return leading_sign_bits(a); });
    table.scalar("s_flbit_i32_i64 s_cls_i32_i64", [](i64 a) { return leading_sign_bits(a); });
    table.scalar("s_pack_ll_b32_b16", [](u32 a, u32 b) { return join_halves(a, b); });
    table.scalar("s_pack_lh_b32_b16", [](u32 a, u32 b) { return join_halves(a, b >> 16); });
    table.scalar("s_pack_hl_b32_b16", [](u32 a, u32 b) { return join_halves(a >> 16, b); });
    table.scalar("s_pack_hh_b32_b16", [](u32 a, u32 b) { return join_halves(a >> 16, b >> 16); });
}

}  // namespace waveblas::emulator
