// The calls with which each of gemm's kernels is tested, given a shape that reaches it.
#pragma once

#include <array>
#include <vector>

#include "tests/support/fixture.hpp"

#ifdef WAVEBLAS_HIP_HOST
#include "tests/support/faults.hpp"
#endif

namespace waveblas::clients::gemm_calls {

inline constexpr std::array factor_types{WAVEBLAS_I8,  WAVEBLAS_F16, WAVEBLAS_BF16, WAVEBLAS_F32,
                                         WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64};

/// With the narrower output that factors of this type can have.
inline Parameters of_type(waveblas_type type, Parameters p) {
    p.type = type;
    if (type == WAVEBLAS_I8) p.output_type = WAVEBLAS_I32;
    return p;
}

inline Parameters batched(std::int64_t members, Parameters p,
                          waveblas_batch_kind kind = WAVEBLAS_BATCH_STRIDED) {
    p.a.batch.kind = p.b.batch.kind = p.c.batch.kind = p.d.batch.kind = kind;
    p.batch_count = members;
    return p;
}

/// Two ops for each factor.
struct Layouts {
    std::array<Op, 2> of_a{Op::none, Op::conjugate_transpose};
    std::array<Op, 2> of_b{Op::none, Op::conjugate_transpose};
};

inline constexpr Layouts along_terms{{Op::transpose, Op::conjugate_transpose},
                                     {Op::none, Op::conjugate}};

enum class Sums : std::uint8_t {
    overwrite,
    update,  ///< In place, in the type of the sums, and with scalars on the device.
    add,
    add_a_transpose,
    are_not_formed,  ///< alpha is a zero on the device, and the factors are NaN.
};

enum class Edges : std::uint8_t {
    whole,
    ragged,      ///< They cut through aligned packs.
    misaligned,  ///< Ragged, with odd addresses and leading dimensions.
    paired,      ///< Sizes, addresses and leading dimensions are even, but no more.
    words,       ///< The factors' lines start and end on words, within packs.
    words_of_a,  ///< The same, but the other factor is aligned.
    words_of_b,
};

struct Variant {
    int a, b;  ///< Which of their two ops the factors get.
    Sums sums;
    Edges edges = Edges::whole;
    Triangle triangle = Triangle::whole;
    bool has_pointers = false;  ///< B is then shared.

    /// The sizes of `p` must be even.
    [[nodiscard]] Parameters of(Parameters p, const Layouts& layouts = {}) const {
        p.op_a = layouts.of_a.at(a);
        p.op_b = layouts.of_b.at(b);
        p.triangle = triangle;
        if (has_pointers) {
            p = batched(p.batch_count, p, WAVEBLAS_BATCH_POINTERS);
            p.b.batch = {};
        }
        if (sums == Sums::overwrite)
            p.beta = {0, edges == Edges::whole ? WAVEBLAS_SCALAR_HOST : WAVEBLAS_SCALAR_DEVICE};
        if (sums == Sums::add_a_transpose) p.op_c = Op::conjugate_transpose;
        if (sums == Sums::are_not_formed) p.alpha = {0, WAVEBLAS_SCALAR_DEVICE};
        if (sums == Sums::update) {
            p.output_type = compute_type(p.output_type.value_or(p.type));
            p.alpha.kind = p.beta.kind = WAVEBLAS_SCALAR_DEVICE;
            p.in_place = InPlace::c;
        }
        if (edges == Edges::whole) return p;
        if (edges >= Edges::words) return by_words(p);

        for (const Operand& operand : routine_named("gemm").operands) {
            if (!operand.is_dense()) continue;
            MatrixStorage& storage = operand.as_matrix(p);
            storage.ld = operand.stored(p).rows;
            if (edges == Edges::misaligned) storage.padding = storage.misalignment = 1;
            if (edges == Edges::paired) storage.padding = storage.misalignment = 2;
        }
        const int cut = edges == Edges::paired ? 2 : 1;
        p.m -= 4 - cut;
        p.n -= 1;
        p.k -= p.k > 0 ? cut : 0;
        return p;
    }

    [[nodiscard]] Parameters by_words(Parameters p) const {
        const auto word = static_cast<int>(4 / format_of(p.type).bytes());
        for (const Operand& operand : routine_named("gemm").operands) {
            if (operand.is_dense()) operand.as_matrix(p).ld = operand.stored(p).rows;
        }
        if (edges != Edges::words_of_b) p.a.padding = p.a.misalignment = word;
        if (edges != Edges::words_of_a) p.b.padding = p.b.misalignment = word;
        for (std::int64_t* size : {&p.m, &p.n, &p.k}) *size -= word;
        return p;
    }
};

inline constexpr Variant misaligned{0, 0, Sums::overwrite, Edges::misaligned};
inline constexpr Variant through_pointers{1,   1, Sums::update, Edges::misaligned, Triangle::whole,
                                          true};

inline constexpr std::array variants{
    Variant{0, 0, Sums::overwrite},
    Variant{1, 0, Sums::update},
    Variant{0, 1, Sums::add, Edges::ragged, Triangle::lower},
    Variant{1, 1, Sums::add_a_transpose, Edges::ragged},
    Variant{1, 0, Sums::overwrite, Edges::ragged, Triangle::upper},
    Variant{0, 0, Sums::add},
    Variant{0, 0, Sums::are_not_formed},
    Variant{0, 1, Sums::overwrite, Edges::paired},
    misaligned,
    through_pointers,
};

class GemmTest : public DeviceTest {
protected:
    /// For a call that takes scratch memory. Only the host runtime can refuse it.
    void expect_right_with_and_without_scratch(const Parameters& p) const {
        EXPECT_TRUE(repeats_its_bits({"gemm", p}, 2));
#ifdef WAVEBLAS_HIP_HOST
        Case call("gemm", p);
        const Handle fresh;
        const Shortage shortage(0, /*lasting=*/true);
        EXPECT_EQ(call.enqueue(fresh), WAVEBLAS_SUCCESS);
        EXPECT_TRUE(shortage.end()) << "the call takes no scratch memory";
        EXPECT_TRUE(is_right(call));
#endif
    }
};

}  // namespace waveblas::clients::gemm_calls
