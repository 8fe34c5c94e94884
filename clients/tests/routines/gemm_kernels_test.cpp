// The kernels that gemm chooses by the sizes alone: for small, inner, tall and direct products, and
// for none.
#include "tests/support/gemm_calls.hpp"

namespace waveblas::clients::gemm_kernels_test {
namespace {

using namespace gemm_calls;

class GemmKernels : public GemmTest, public testing::WithParamInterface<waveblas_type> {
protected:
    void expect_variants_verify(const Parameters& shape, const Layouts& layouts = {}) const {
        for (const Variant& variant : variants)
            EXPECT_TRUE(verifies("gemm", variant.of(of_type(GetParam(), shape), layouts)));
    }
};
INSTANTIATE_FOR(GemmKernels, factor_types);

TEST_P(GemmKernels, Small) {
    expect_variants_verify(batched(for_this_device(1201), {.m = 4, .n = 4, .k = 4}));
    expect_variants_verify(batched(for_this_device(77), {.m = 12, .n = 10, .k = 14}));
    expect_variants_verify(batched(for_this_device(9), {.m = 16, .n = 16, .k = 16}));
    expect_variants_verify({.m = 4, .n = 2, .k = 64});
}

TEST_P(GemmKernels, ThinProductsAsSmallOnes) {
    for (const std::int64_t length : {for_this_device(512), for_this_device(512) + 6}) {
        expect_variants_verify({.m = 6, .n = length, .k = 10});
        expect_variants_verify({.m = length, .n = 6, .k = 10}, {.of_a = along_terms.of_a});
    }
}

TEST_P(GemmKernels, Inner) {
    expect_variants_verify({.m = 4, .n = 6, .k = for_this_device(10'000)});
    expect_variants_verify({.m = 16, .n = 12, .k = for_this_device(2000)}, along_terms);
    expect_variants_verify(batched(for_this_device(10), {.m = 8, .n = 2, .k = 512}));
    expect_right_with_and_without_scratch(of_type(GetParam(), {.m = 5, .n = 3, .k = 20'001}));
}

TEST_P(GemmKernels, Tall) {
    constexpr Layouts columns{.of_a = {Op::none, Op::conjugate}};
    expect_variants_verify({.m = for_this_device(5008), .n = 4, .k = 4}, columns);
    expect_variants_verify(batched(2, {.m = 1200, .n = 14, .k = 16}), columns);
}

TEST_P(GemmKernels, Direct) {
    expect_variants_verify(batched(for_this_device(40), {.m = 38, .n = 10, .k = 6}));
    expect_variants_verify({.m = 650, .n = 22, .k = 2});
}

TEST_P(GemmKernels, OneRowOrColumn) {
    for (const auto& [m, n] : {std::pair{50, 1}, {1, 50}}) {
        for (const Variant& variant : variants) {
            if (variant.edges != Edges::whole) continue;
            EXPECT_TRUE(
                verifies("gemm", variant.of(of_type(GetParam(), {.m = m, .n = n, .k = 40}))));
        }
    }
    expect_right_with_and_without_scratch(
        of_type(GetParam(), {.m = 3, .n = 1, .k = 20'001, .beta = {0}}));
}

// In f32 they are a batch of gemv, if the sums are updated in place or overwritten.
TEST_P(GemmKernels, AFewRowsOrColumns) {
    expect_variants_verify({.m = 50, .n = 4, .k = 70});
    expect_variants_verify({.m = 4, .n = 50, .k = 70});
}

TEST_P(GemmKernels, NoTerms) {
    expect_variants_verify({.m = 38, .n = 22});
    expect_variants_verify(batched(9, {.m = 4, .n = 6}));
}

}  // namespace
}  // namespace waveblas::clients::gemm_kernels_test
