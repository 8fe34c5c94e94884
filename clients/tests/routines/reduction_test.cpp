// dot, nrm2, asum, iamax and iamin.
#include <cmath>

#include "tests/support/fixture.hpp"

namespace waveblas::clients::reduction_test {
namespace {

using Reduction = std::string_view;
constexpr Reduction dot = "dot", nrm2 = "nrm2", asum = "asum", iamax = "iamax", iamin = "iamin";
constexpr std::array reductions{dot, nrm2, asum, iamax, iamin};

bool finds_position(Reduction reduction) {
    return reduction == iamax || reduction == iamin;
}

/// Several blocks share a vector of this many elements, of any type.
constexpr int several_blocks = 20'011;

std::vector<waveblas_type> result_types(Reduction reduction, waveblas_type type) {
    if (finds_position(reduction)) return {WAVEBLAS_I64, WAVEBLAS_I32};
    if (compute_type(type) != type) return {WAVEBLAS_F32, type};
    if (reduction == dot && type == WAVEBLAS_F32) return {type, WAVEBLAS_F64};
    return {reduction == dot ? type : real_type(type)};
}

class Reductions : public TypedTest {
protected:
    /// Runs `parameters` as each reduction, on the type under test. Half results would hide a lost
    /// term, so theirs are f32.
    void expect_all_verify(Parameters parameters) const {
        parameters.type = type();
        for (const Reduction reduction : reductions) {
            parameters.output_type = result_types(reduction, type()).front();
            EXPECT_TRUE(verifies(reduction, parameters));
        }
    }

    /// A dot is of `x` with itself, and a position counts from 0.
    [[nodiscard]] Array reduce(Reduction reduction, waveblas_vector x) const {
        const waveblas_type result_type = result_types(reduction, type()).front();
        Array result(result_type, {99});
        Arguments arguments{routine_named(reduction).call, {{"x", x}}};
        if (reduction == dot) arguments.list.push_back({"y", x});
        if (finds_position(reduction)) arguments.list.push_back({"base", 0});
        arguments.list.push_back({"result", result.result()});
        EXPECT_TRUE(succeeds(arguments.call(handle())));
        return result;
    }

    [[nodiscard]] Array reduce(Reduction reduction, const Values& values) const {
        return reduce(reduction, Array(type(), values));
    }
};
INSTANTIATE_FOR(Reductions, float_types);

TEST_P(Reductions, LengthsAndAlignments) {
    for (const int n : {0, 1, 2, 3, 7, 8, 9, 33, 255, 1024, 2049}) {
        expect_all_verify({.n = n});
        expect_all_verify({.n = n, .x = {.misalignment = 1}, .y = {.misalignment = n % 3}});
    }
    expect_all_verify({.n = several_blocks, .y = {.misalignment = 2}});
}

TEST_P(Reductions, Increments) {
    for (const auto& [x, y] : {std::pair{2, 1}, {1, -3}, {-1, -1}, {-37, 2}, {0, 1}, {1, 0}}) {
        for (const int n : {1, 301}) expect_all_verify({.n = n, .x = {x}, .y = {y}});
    }
}

TEST_P(Reductions, EveryResultTypeAndPlace) {
    for (const Reduction reduction : reductions) {
        for (const waveblas_type result_type : result_types(reduction, type())) {
            for (const auto kind : result_kinds) {
                for (const auto& [n, count] : {std::pair{0, 2}, {67, 3}, {9001, 1}}) {
                    EXPECT_TRUE(verifies(reduction, {.type = type(),
                                                     .output_type = result_type,
                                                     .n = n,
                                                     .x = {.batch = {WAVEBLAS_BATCH_STRIDED}},
                                                     .batch_count = count,
                                                     .result_kind = kind,
                                                     .first_position = 1}));
                }
            }
        }
    }
}

TEST_P(Reductions, Batches) {
    for (const auto kind : batch_kinds) {
        for (const auto& [n, count] : {std::pair{5, 0}, {0, 5}, {1, 300}, {32, 70}, {4099, 3}}) {
            const VectorStorage falling{.batch = {kind, -n - 1, 3}};
            expect_all_verify({.n = n, .x = {.batch = {kind}}, .y = falling, .batch_count = count});
        }
        expect_all_verify({.n = 33, .x = {-2, 1, {kind}}, .batch_count = 9});
        expect_all_verify({.n = 33, .y = {.batch = {kind}}, .batch_count = 9});
        expect_all_verify({.n = 33,
                           .x = {.batch = {kind, 0}},
                           .y = {.batch = {WAVEBLAS_BATCH_POINTERS}},
                           .batch_count = 9});
    }
}

TEST_P(Reductions, DotConjugatesEitherVector) {
    for (const auto& [op_x, op_y] : combinations(vector_ops, vector_ops)) {
        EXPECT_TRUE(verifies("dot", {.type = type(), .n = 67, .op_x = op_x, .op_y = op_y}));
    }
}

TEST_P(Reductions, SameBitsOnEveryRunAtAnyAlignmentAndIncrement) {
    const Format format = format_of(type());
    const Random random(1);
    std::vector<std::vector<Element>> first;
    for (const auto& [offset, increment] : {std::pair{0, 1}, {0, 1}, {1, 1}, {0, -1}, {1, 2}}) {
        const int start = offset + (increment < 0 ? several_blocks - 1 : 0);
        std::vector<Element> elements(offset + several_blocks * std::abs(increment));
        for (int i = 0; i < several_blocks; ++i)
            elements[start + i * increment] = random.element(format, i);
        const auto stored = Array::from_bits(type(), elements);
        const auto x = waveblas_dense_vector(type(), stored.at(start), several_blocks, increment);

        const std::vector bits = {reduce(dot, x).bits(), reduce(nrm2, x).bits(),
                                  reduce(asum, x).bits()};
        if (first.empty()) first = bits;
        EXPECT_TRUE(bits == first) << "offset " << offset << ", increment " << increment;
    }
}

TEST_P(Reductions, EmptyVectorMayBeNull) {
    const auto empty = waveblas_dense_vector(type(), nullptr, 0, 1);
    for (const Reduction reduction : reductions)
        EXPECT_TRUE(reduce(reduction, empty).holds({finds_position(reduction) ? -1.0 : 0.0}));
}

TEST_P(Reductions, Nrm2KeepsItsRangeAtEveryExponent) {
    const Format format = format_of(type());
    const int least = 1 - format.exponent_bias() - format.fraction_bits;
    Values sides;
    Values norms;
    for (int exponent = least; exponent <= format.exponent_bias() - 2; ++exponent) {
        const double unit = std::ldexp(1, exponent);
        sides.insert(sides.end(),
                     {3 * unit, format.is_complex() ? Value(0, -4 * unit) : -4 * unit});
        norms.emplace_back(5 * unit);
    }
    const Array x(type(), sides);
    const Array results(real_type(type()), Values(norms.size()));
    const auto pairs =
        waveblas_vector_batched(x.part(0, 2), waveblas_strided(std::ssize(norms), 2));
    EXPECT_TRUE(gives(waveblas_nrm2(handle(), pairs, results.result()), results, norms));
}

TEST_P(Reductions, Nrm2OfHugeAndTinyNumbersTogether) {
    const Format format = format_of(type());
    const double huge = std::ldexp(1, format.exponent_bias() - 2);
    const double tiny = format.decode({1}).real();
    EXPECT_TRUE(reduce(nrm2, {tiny, 3 * huge, 1, 4 * huge}).holds({5 * huge}));
    EXPECT_TRUE(reduce(nrm2, {3, tiny, 4}).holds({5}));
    // Their squares vanish one by one, but there are many, in several blocks.
    EXPECT_TRUE(reduce(nrm2, Values(128 * 128, tiny)).holds({128 * tiny}));
}

TEST_P(Reductions, InfAndNanReachTheSum) {
    for (const Reduction reduction : {nrm2, asum}) {
        EXPECT_TRUE(reduce(reduction, {1, -inf, 0, inf}).holds({inf}));
        EXPECT_TRUE(reduce(reduction, {1, nan, 0}).holds({nan}));
        EXPECT_TRUE(reduce(reduction, {inf, nan}).holds({nan}));
        EXPECT_TRUE(reduce(reduction, {-0.0, 0}).holds({0}));
    }
    const Value both_nan(nan, format_of(type()).is_complex() ? nan : 0);
    EXPECT_TRUE(reduce(dot, {1, nan}).holds({both_nan}));
}

TEST_P(Reductions, FirstOfEqualsWinsAndNanBeatsAll) {
    const auto expect_positions = [&](const Values& x, double largest, double smallest) {
        const Array stored(type(), x);
        EXPECT_TRUE(reduce(iamax, stored).holds({largest}));
        EXPECT_TRUE(reduce(iamin, stored).holds({smallest}));
    };
    expect_positions({2, -3, 1, 3, -1}, 1, 2);
    expect_positions({0, -0.0, 0}, 0, 0);
    expect_positions({inf, -inf}, 0, 0);
    expect_positions({inf, 0, nan, -nan, 1}, 2, 2);
    expect_positions({1, 0, 2 * format_of(type()).decode({1}).real()}, 0, 1);

    // Ties among lanes and blocks, where an earlier thread holds the later position.
    Values x(several_blocks, 2);
    x[9999] = x[16'384] = x.back() = -3;
    x[5001] = x[8192] = 1;
    expect_positions(x, 9999, 5001);
    x[15'001] = x[16'385] = nan;
    expect_positions(x, 15'001, 15'001);
}

using OneReduction = DeviceTest;

TEST_F(OneReduction, AsManyBlocksAsTheDeviceHolds) {
    for (const Reduction reduction : reductions) {
        EXPECT_TRUE(verifies(reduction, {.n = for_this_device(600'011)}));
    }
}

TEST_F(OneReduction, MoreMembersThanAGridAxisHolds) {
    for (const auto& [reduction, kind] :
         {std::pair{dot, WAVEBLAS_BATCH_STRIDED}, {iamin, WAVEBLAS_BATCH_POINTERS}}) {
        EXPECT_TRUE(verifies(reduction, {.n = 3,
                                         .x = {.batch = {kind}},
                                         .batch_count = 70'000,
                                         .result_kind = WAVEBLAS_RESULT_HOST}));
    }
}

TEST_F(OneReduction, Nrm2OfNumbersWhoseSquaresLeaveTheRange) {
    for (const double unit : {1e30, 1e-30}) {
        const Array x(WAVEBLAS_F32, {3 * unit, 4 * unit});
        float norm = 0;
        ASSERT_TRUE(runs(waveblas_nrm2, x, waveblas_host_result(WAVEBLAS_F32, &norm)));
        EXPECT_FLOAT_EQ(norm, static_cast<float>(5 * unit));
    }
}

TEST_F(OneReduction, SumsAreFormedInTheWiderType) {
    const auto expect_dot = [&](waveblas_type type, const Values& values, waveblas_type result_type,
                                double expected) {
        const Array x(type, values);
        const Array ones(type, Values(values.size(), 1));
        const Array result(result_type, {0});
        EXPECT_TRUE(gives(waveblas_dot(handle(), x, ones, result.result()), result, {expected}));
    };
    expect_dot(WAVEBLAS_F32, {1, 0x1p-40}, WAVEBLAS_F64, 1 + 0x1p-40);
    expect_dot(WAVEBLAS_F16, {60'000, 60'000, 1, -60'000, -60'000}, WAVEBLAS_F16, 1);
    expect_dot(WAVEBLAS_BF16, {256, 1, 1}, WAVEBLAS_BF16, 258);
}

TEST_F(OneReduction, ComplexMagnitudeIsTheSumOfTheParts) {
    // By modulus the order would be the opposite.
    const Array x(WAVEBLAS_C64, {{0, -5}, {3, -3}});
    const Array with_nan(WAVEBLAS_C64, {{inf, 0}, {0, nan}});
    std::int64_t position = -1;
    const auto result = waveblas_host_result(WAVEBLAS_I64, &position);
    ASSERT_TRUE(runs(waveblas_iamax, x, 0, result));
    EXPECT_EQ(position, 1);
    ASSERT_TRUE(runs(waveblas_iamin, with_nan, 1, result));
    EXPECT_EQ(position, 2);
}

TEST_F(OneReduction, ComplexMagnitudesPastTheRangeKeepTheirOrder) {
    for (const auto& [type, unit] : {std::pair{WAVEBLAS_C32, 1e38}, {WAVEBLAS_C64, 5e307}}) {
        const auto position = [&, type = type](auto routine, const Values& values) {
            const Array x(type, values);
            std::int32_t found = -1;
            EXPECT_TRUE(
                succeeds(routine(handle(), x, 1, waveblas_host_result(WAVEBLAS_I32, &found))));
            return found;
        };
        const Value fits(3 * unit, 0);
        const Value huge(2 * unit, -2 * unit);
        const Value larger(3 * unit, 3 * unit);
        const Value infinite(0, inf);
        EXPECT_EQ(position(waveblas_iamax, {huge, larger, fits}), 2);
        EXPECT_EQ(position(waveblas_iamax, {larger, infinite}), 2);
        EXPECT_EQ(position(waveblas_iamax, {infinite, nan}), 2);
        EXPECT_EQ(position(waveblas_iamin, {infinite, larger, huge}), 3);
        EXPECT_EQ(position(waveblas_iamin, {huge, fits}), 2);
        EXPECT_EQ(position(waveblas_iamin, {infinite}), 1);
    }
}

TEST_F(OneReduction, GraphFeedsItsResultsToTheNextRoutine) {
    // y -= (x . y) / (x . x) x, with no wait for either sum.
    const Array x(WAVEBLAS_F64, Values(several_blocks, 2));
    const Array y(WAVEBLAS_F64, Values(several_blocks, 0));
    const Array xy(WAVEBLAS_F64, {nan});
    const Array xx(WAVEBLAS_F64, {nan});
    const Graph graph = capture([&] {
        const auto alpha = waveblas_device_ratio(WAVEBLAS_F64, -1, xy.data(), xx.data());
        EXPECT_TRUE(runs(waveblas_dot, x, y, xy.result()));
        EXPECT_TRUE(runs(waveblas_dot, x, x, xx.result()));
        EXPECT_TRUE(runs(waveblas_axpy, alpha, x, y));
    });
    for (const double value : {3, -5}) {
        y.assign(Values(several_blocks, value));
        graph.launch();
        EXPECT_TRUE(xy.holds({2 * value * several_blocks}));
        EXPECT_TRUE(y.holds(Values(several_blocks, 0)));
    }
}

}  // namespace
}  // namespace waveblas::clients::reduction_test
