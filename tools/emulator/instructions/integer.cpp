// The vector unit's moves, and its integer and bitwise instructions.
#include <algorithm>

#include "core/table.hpp"
#include "instructions/carries.hpp"

namespace waveblas::emulator {
namespace {

u64 u24(u32 word) {
    return word & 0xffffff;
}

i64 i24(i32 word) {
    return bit_field(word, 0, 24);
}

/// Each byte of `selectors` picks a byte of `bytes`, the sign of one of its halves, 0 or 255.
u32 permute(u64 bytes, u32 selectors) {
    const auto pick = [&](int place) -> u32 {
        const u32 selector = selectors >> place & 0xff;
        const u32 byte = bytes >> (8 * selector & 63) & 0xff;
        const u32 sign = (bytes >> ((16 * selector + 15) & 63) & 1) * 0xff;
        return (selector < 8 ? byte : selector < 12 ? sign : selector == 12 ? 0 : 0xff) << place;
    };
    return pick(0) | pick(8) | pick(16) | pick(24);
}

/// Looks each triple of bits up in a truth table.
u32 look_up_bits(u32 a, u32 b, u32 c, Variant truth) {
    const auto choose = [](u32 where, u32 set, u32 clear) {
        return (where & set) | (~where & clear);
    };
    const auto by_c = [&](int row) {
        return choose(c, -(truth.bits >> (row + 1) & 1), -(truth.bits >> row & 1));
    };
    return choose(a, choose(b, by_c(6), by_c(4)), choose(b, by_c(2), by_c(0)));
}

void bind_truth_table(Statement& statement, const Signature& signature, const Chip& chip,
                      Instruction& instruction) {
    instruction.variant = statement.take_number("bitop3");
    bind_lanewise(statement, signature, chip, instruction);
}

/// The variant's two bits tell whether the bytes of `a`, and those of `b`, are signed.
u32 dot_of_bytes(u32 a, u32 b, u32 sum, Variant is_signed) {
    const auto byte = [&](u32 word, int place, int source) {
        const u32 sign = (is_signed.bits >> source & 1) << 7;
        return ((word >> place & 0xff) ^ sign) - sign;
    };
    const auto term = [&](int place) { return byte(a, place, 0) * byte(b, place, 1); };
    return sum + term(0) + term(8) + term(16) + term(24);
}

void bind_signedness(Statement& statement, const Signature& signature, const Chip& chip,
                     Instruction& instruction) {
    instruction.variant = statement.take_bits("neg_lo");
    bind_lanewise(statement, signature, chip, instruction);
}

/// `T` is signed or not, and of 16 bits or 32.
template <class T>
void add_ordering(Table& table, std::string_view suffix) {
    using std::max, std::min;
    table.set_suffix(suffix);
    table.vector("v_min_*", [](T a, T b) -> T { return min(a, b); });
    table.vector("v_max_*", [](T a, T b) -> T { return max(a, b); });
    table.vector("v_min3_*", [](T a, T b, T c) -> T { return min(min(a, b), c); });
    table.vector("v_max3_*", [](T a, T b, T c) -> T { return max(max(a, b), c); });
    table.vector("v_med3_*", [](T a, T b, T c) -> T { return max(min(a, b), min(max(a, b), c)); });
    if constexpr (sizeof(T) == 4) {
        table.vector("v_minmax_*", [](T a, T b, T c) -> T { return max(min(a, b), c); });
        table.vector("v_maxmin_*", [](T a, T b, T c) -> T { return min(max(a, b), c); });
    }
}

/// `T` is u16 or u32.
template <class T>
void add_logic(Table& table) {
    using Signed = std::make_signed_t<T>;
    constexpr u32 bits = 8 * sizeof(T);
    table.set_suffix(std::to_string(bits));
    table.vector("v_mov_b* v_accvgpr_read_b* v_accvgpr_write_b* v_accvgpr_mov_b*",
                 [](T a) { return a; });
    table.vector("v_cndmask_b*", [](T a, T b, bool takes_b) { return takes_b ? b : a; });
    table.vector("v_not_b*", [](T a) -> T { return ~a; });
    table.vector("v_and_b*", [](T a, T b) -> T { return a & b; });
    table.vector("v_or_b*", [](T a, T b) -> T { return a | b; });
    table.vector("v_xor_b*", [](T a, T b) -> T { return a ^ b; });
    table.vector(
        "v_bitop3_b*",
        [](T a, T b, T c, Variant truth) -> T { return look_up_bits(a, b, c, truth); },
        bind_truth_table);
    table.vector("v_lshlrev_b*", [](T by, T a) -> T { return a << by % bits; });
    table.vector("v_lshrrev_b*", [](T by, T a) -> T { return a >> by % bits; });
    table.vector("v_ashrrev_i*", [](T by, Signed a) -> Signed { return a >> by % bits; });
}

/// `T` is u16 or u32.
template <class T>
void add_sums(Table& table) {
    using Signed = std::make_signed_t<T>;
    table.set_suffix(std::to_string(8 * sizeof(T)));
    table.vector("v_add_u* v_add_nc_u* v_add_i* v_add_nc_i*", [](T a, T b) -> T { return a + b; });
    table.vector("v_sub_u* v_sub_nc_u* v_sub_i* v_sub_nc_i*", [](T a, T b) -> T { return a - b; });
    table.vector("v_subrev_u* v_subrev_nc_u*", [](T a, T b) -> T { return b - a; });
    table.vector("v_add_u*:clamp v_add_nc_u*:clamp",
                 [](T a, T b) { return saturate<T>(i64{a} + b); });
    table.vector("v_sub_u*:clamp v_sub_nc_u*:clamp",
                 [](T a, T b) -> T { return a > b ? a - b : 0; });
    table.vector("v_subrev_u*:clamp v_subrev_nc_u*:clamp",
                 [](T a, T b) -> T { return b > a ? b - a : 0; });
    table.vector("v_add_i*:clamp v_add_nc_i*:clamp",
                 [](Signed a, Signed b) { return saturate<Signed>(i64{a} + b); });
    table.vector("v_sub_i*:clamp v_sub_nc_i*:clamp",
                 [](Signed a, Signed b) { return saturate<Signed>(i64{a} - b); });
    table.vector("v_mul_lo_u*", [](T a, T b) -> T { return u32{a} * b; });
}

void add_carries(Table& table) {
    table.vector("v_add_co_u32", [](u32 a, u32 b) { return add_with_carry(a, b); });
    table.vector("v_sub_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(a, b); });
    table.vector("v_subrev_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(b, a); });
    table.vector("v_addc_co_u32 v_add_co_ci_u32",
                 [](u32 a, u32 b, bool c) { return add_with_carry(a, b, c); });
    table.vector("v_subb_co_u32 v_sub_co_ci_u32",
                 [](u32 a, u32 b, bool c) { return subtract_with_borrow(a, b, c); });
    table.vector("v_subbrev_co_u32 v_subrev_co_ci_u32",
                 [](u32 a, u32 b, bool c) { return subtract_with_borrow(b, a, c); });
}

void add_products(Table& table) {
    table.vector("v_mul_hi_u32", [](u32 a, u32 b) -> u32 { return u64{a} * b >> 32; });
    table.vector("v_mul_hi_i32", [](i32 a, i32 b) -> i32 { return i64{a} * b >> 32; });
    table.vector("v_mul_u32_u24", [](u32 a, u32 b) -> u32 { return u24(a) * u24(b); });
    table.vector("v_mul_i32_i24", [](i32 a, i32 b) -> u32 { return i24(a) * i24(b); });
    table.vector("v_mul_hi_u32_u24", [](u32 a, u32 b) -> u32 { return u24(a) * u24(b) >> 32; });
    table.vector("v_mul_hi_i32_i24", [](i32 a, i32 b) -> u32 { return i24(a) * i24(b) >> 32; });
    table.vector("v_mad_u32_u24", [](u32 a, u32 b, u32 c) -> u32 { return u24(a) * u24(b) + c; });
    table.vector("v_mad_i32_i24", [](i32 a, i32 b, u32 c) -> u32 { return i24(a) * i24(b) + c; });
    table.vector("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return u32{a} * b + c; });
    table.vector("v_mad_i32_i16", [](i16 a, i16 b, u32 c) { return a * b + c; });
    table.vector("v_mad_u16 v_mad_i16 v_mad_legacy_u16 v_mad_legacy_i16",
                 [](u16 a, u16 b, u16 c) -> u16 { return u32{a} * b + c; });
    table.vector("v_mad_u64_u32 v_mad_co_u64_u32", [](u32 a, u32 b, u64 c) {
        const u64 sum = u64{a} * b + c;
        return Flagged<u64>{sum, sum < c};
    });
    // The flag is bit 64 of the exact sum.
    table.vector("v_mad_i64_i32 v_mad_co_i64_i32", [](i32 a, i32 b, i64 c) {
        const i64 product = i64{a} * b;
        const u64 sum = to_bits(product) + c;
        return Flagged<u64>{sum, ((product ^ c) < 0) != (sum < to_bits(c))};
    });

    const auto dot4 = [](u32 a, u32 b, u32 sum, Variant signs) {
        return dot_of_bytes(a, b, sum, signs);
    };
    table.vector("v_dot4_i32_i8 v_dot4c_i32_i8", dot4, 0b11);
    table.vector("v_dot4_u32_u8", dot4);
    table.vector("v_dot4_i32_iu8", dot4, bind_signedness);
    table.vector("v_dot2_i32_i16 v_dot2c_i32_i16", [](i32 a, i32 b, u32 sum) {
        return sum + bit_field(a, 0, 16) * bit_field(b, 0, 16) + (a >> 16) * (b >> 16);
    });
    table.vector("v_dot2_u32_u16", [](u32 a, u32 b, u32 sum) {
        return sum + (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16);
    });
}

void add_fused_pairs(Table& table) {
    table.vector("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
    table.vector("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
    table.vector("v_sad_u32", [](u32 a, u32 b, u32 c) { return (a > b ? a - b : b - a) + c; });
    table.vector("v_add_lshl_u32", [](u32 a, u32 b, u32 by) { return (a + b) << by % 32; });
    table.vector("v_lshl_add_u32", [](u32 a, u32 by, u32 c) { return (a << by % 32) + c; });
    table.vector("v_lshl_add_u64", [](u64 a, u32 by, u64 c) { return (a << by % 8) + c; });
    table.vector("v_lshl_or_b32", [](u32 a, u32 by, u32 c) { return a << by % 32 | c; });
    table.vector("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
    table.vector("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
    table.vector("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
    table.vector("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
}

void add_bit_fields(Table& table) {
    table.vector("v_mov_b64", [](u64 a) { return a; });
    table.vector("v_lshlrev_b64", [](u32 by, u64 a) { return a << by % 64; });
    table.vector("v_lshrrev_b64", [](u32 by, u64 a) { return a >> by % 64; });
    table.vector("v_ashrrev_i64", [](u32 by, i64 a) { return a >> by % 64; });
    table.vector("v_bfe_u32", [](u32 a, u32 first, u32 count) {
        return a >> first % 32 & ~(~0U << count % 32);
    });
    table.vector("v_bfe_i32",
                 [](i32 a, u32 first, u32 count) { return bit_field(a, first % 32, count % 32); });
    table.vector("v_bfm_b32",
                 [](u32 count, u32 first) { return ~(~0U << count % 32) << first % 32; });
    table.vector("v_bfi_b32", [](u32 where, u32 a, u32 b) { return (where & a) | (~where & b); });
    table.vector("v_alignbit_b32",
                 [](u32 high, u32 low, u32 by) -> u32 { return join(low, high) >> by % 32; });
    table.vector("v_alignbyte_b32",
                 [](u32 high, u32 low, u32 by) -> u32 { return join(low, high) >> by % 4 * 8; });
    table.vector("v_perm_b32", [](u32 high, u32 low, u32 selectors) {
        return permute(join(low, high), selectors);
    });
    table.vector("v_bfrev_b32", [](u32 a) { return reverse_bits(a); });
    table.vector("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
    table.vector("v_ffbh_u32 v_clz_i32_u32", [](u32 a) { return leading_zeros(a); });
    table.vector("v_ffbl_b32 v_ctz_i32_b32", [](u32 a) { return trailing_zeros(a); });
    table.vector("v_ffbh_i32 v_cls_i32", [](i32 a) { return leading_sign_bits(a); });
    table.vector("v_cvt_u32_u16", [](u16 a) -> u32 { return a; });
    table.vector("v_cvt_i32_i16", [](i16 a) -> i32 { return a; });
}

}  // namespace

void add_integer(Table& table) {
    add_ordering<u16>(table, "u16");
    add_ordering<i16>(table, "i16");
    add_ordering<u32>(table, "u32");
    add_ordering<i32>(table, "i32");
    add_logic<u16>(table);
    add_logic<u32>(table);
    add_sums<u16>(table);
    add_sums<u32>(table);
    add_carries(table);
    add_products(table);
    add_fused_pairs(table);
    add_bit_fields(table);
}

}  // namespace waveblas::emulator
