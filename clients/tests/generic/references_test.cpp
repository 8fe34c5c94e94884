// Tests of the test machinery: the number formats, the generators, and that a wrong result fails.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>

#include "harness/references/dense_product.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/triangular.hpp"
#include "tests/support/fixture.hpp"

namespace waveblas::clients::references_test {
namespace {

TEST(Formats, EveryHalfSurvivesARoundTripAndTiesGoToEven) {
    for (const auto type : {WAVEBLAS_F16, WAVEBLAS_BF16}) {
        const Format format = format_of(type);
        for (std::uint64_t bits = 0; bits + 1 < format.exponent_mask(); ++bits) {
            const double value = format.decode({bits}).real();
            const double tie = std::midpoint(value, format.decode({bits + 1}).real());
            ASSERT_EQ(format.encode(-value).real, bits | 0x8000);
            ASSERT_EQ(format.encode(tie).real, bits + bits % 2);
            ASSERT_EQ(format.encode(std::nextafter(tie, inf)).real, bits + 1);
        }
    }
}

TEST(Formats, KnownBits) {
    const Format f16 = format_of(WAVEBLAS_F16);
    EXPECT_EQ(f16.decode({0x3C00}), 1.0);
    EXPECT_EQ(f16.decode({0x0001}), 0x1p-24);
    EXPECT_EQ(f16.encode(65519).real, 0x7BFF);
    EXPECT_EQ(f16.encode(65520).real, 0x7C00);
    EXPECT_EQ(format_of(WAVEBLAS_BF16).decode({0xC049}), -3.140625);
    EXPECT_EQ(format_of(WAVEBLAS_I8).decode({0xFE}), -2.0);
    EXPECT_EQ(format_of(WAVEBLAS_I32).encode(-2).real, 0xFFFFFFFE);
}

TEST(Formats, AgreeWithTheCompilerOnFloatAndDouble) {
    for (const double value : {0.0, -0.0, 0.1, -1e-40, 1e-50, 4e-320, 3.4e38, -inf}) {
        const auto single = static_cast<float>(value);
        const Element f32{std::bit_cast<std::uint32_t>(single)};
        const Element f64{std::bit_cast<std::uint64_t>(value)};
        EXPECT_EQ(format_of(WAVEBLAS_F32).encode(value).real, f32.real);
        EXPECT_EQ(format_of(WAVEBLAS_F64).encode(value).real, f64.real);
        EXPECT_EQ(format_of(WAVEBLAS_F32).decode(f32).real(), single);
        EXPECT_EQ(format_of(WAVEBLAS_F64).decode(f64).real(), value);
    }
}

/// Whether `indices` rise strictly within [0, size).
bool rise_within(std::span<const std::int64_t> indices, std::int64_t size) {
    return indices.empty() ||
           (indices.front() >= 0 && indices.back() < size &&
            std::ranges::adjacent_find(indices, std::greater_equal()) == indices.end());
}

std::span<const std::int64_t> row_of(const SparseMatrix& matrix, std::int64_t row) {
    return std::span(matrix.columns)
        .subspan(matrix.offsets[row], matrix.offsets[row + 1] - matrix.offsets[row]);
}

bool rows_are_sorted(const SparseMatrix& matrix) {
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        if (!rise_within(row_of(matrix, row), matrix.cols)) return false;
    }
    return true;
}

TEST(Generators, UniformMatricesHaveExactlyTheEntriesAskedFor) {
    for (const int entries : {0, 1, 700, 30'000, 59'990, 60'000}) {
        const SparseMatrix matrix = uniform_matrix(200, 300, entries);
        EXPECT_EQ(matrix.entries(), entries);
        EXPECT_TRUE(rows_are_sorted(matrix));
    }
    EXPECT_THROW(uniform_matrix(200, 300, 60'001), std::invalid_argument);
}

TEST(Generators, StencilIsSymmetricWithUpTo27Points) {
    const SparseMatrix matrix = stencil_matrix(4, 5, 6);
    EXPECT_EQ(matrix.entries(), 10 * 13 * 16);
    EXPECT_TRUE(rows_are_sorted(matrix));
    EXPECT_TRUE(transposed(matrix).columns == matrix.columns);
}

TEST(Generators, PowerLawHasAFewVeryLongRows) {
    const SparseMatrix matrix = power_law_matrix(20'000, 50'000, 320'000, RowOrder::longest_first);
    EXPECT_NEAR(matrix.entries(), 320'000, 3200);
    EXPECT_GT(row_of(matrix, 0).size(), 10'000);
    EXPECT_LT(row_of(matrix, 10'000).size(), 8);
    EXPECT_TRUE(rows_are_sorted(matrix));
    EXPECT_TRUE(transposed(transposed(matrix)).columns == matrix.columns);
}

TEST(Generators, AnRmatGraphFillsItsQuadrantsUnevenly) {
    constexpr std::int64_t side = 1 << 16, entries = 20'000;
    const SparseMatrix matrix = rmat_matrix(side, side, entries);
    EXPECT_TRUE(rows_are_sorted(matrix));
    std::array<double, 4> shares{};
    for (std::int64_t row = 0; row < side; ++row) {
        for (const std::int64_t col : row_of(matrix, row))
            shares.at(row / (side / 2) * 2 + col / (side / 2)) += 1.0 / entries;
    }
    const std::array expected{0.57, 0.19, 0.19, 0.05};
    for (size_t i = 0; i < shares.size(); ++i) EXPECT_NEAR(shares[i], expected[i], 0.015);
    EXPECT_TRUE(rows_are_sorted(rmat_matrix(50, 11, 400)));
}

TEST(Generators, ARandomBandKeepsWithinItsDiagonals) {
    const SparseMatrix matrix = random_band_matrix(100, 60, 500, 7, 2);
    EXPECT_TRUE(rows_are_sorted(matrix));
    EXPECT_EQ(row_of(matrix, 0).size(), 3);
    EXPECT_EQ(row_of(matrix, 30).size(), 5);
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        for (const std::int64_t col : row_of(matrix, row))
            EXPECT_TRUE(col >= row - 7 && col <= row + 2) << row << ", " << col;
    }
}

TEST(Generators, IndexPatternsAreSubsetsOfTheirRange) {
    for (const auto& [size, entries] :
         {std::pair{1, 1}, {5, 5}, {150'000, 150'000}, {9'000'000, 70'000}}) {
        EXPECT_TRUE(
            rise_within(generate_indices(IndexPattern::sorted, size, entries, Random(1)), size));
        auto shuffled = generate_indices(IndexPattern::shuffled, size, entries, Random(1));
        EXPECT_EQ(std::ranges::is_sorted(shuffled), entries == 1);
        std::ranges::sort(shuffled);
        EXPECT_TRUE(rise_within(shuffled, size));
    }
}

/// For spmm: two members, each with an A of its own.
Parameters two_products(const std::shared_ptr<const SparseMatrix>& matrix) {
    return {.matrix = matrix,
            .n = 2,
            .beta = {0},
            .sparse = {.batch = SparseBatching{}},
            .c = {.batch = {WAVEBLAS_BATCH_STRIDED}},
            .batch_count = 2};
}

class Verification : public TypedTest {
protected:
    /// Runs `routine`, then flips one bit in each slot of its output's buffer in turn: the highest
    /// of the fraction, which no tolerance may excuse in an element that is not near zero.
    void expect_every_slot_watched(Case& routine) const {
        ASSERT_EQ(routine.verify(handle()), std::nullopt);
        const DenseOperand& output = routine.output();
        const Format& format = output.format();
        // The guard zones are long, so take only their ends.
        const std::int64_t origin = output.layout().slot({});
        std::set<std::int64_t> slots{0, output.layout().slots() - 1};
        for (std::int64_t slot = origin - 1; slot <= output.layout().slots() - origin; ++slot)
            slots.insert(slot);

        std::vector<std::byte> bytes(format.bytes());
        for (const std::int64_t slot : slots) {
            output.buffer().read(bytes, slot * format.bytes());
            const std::vector<std::byte> right = bytes;
            Element element = format.load(bytes.data(), 0);
            (format.is_complex() ? element.imag : element.real) ^= 1ULL
                                                                   << (format.fraction_bits - 1);
            format.store(bytes.data(), 0, element);
            output.buffer().write(bytes, slot * format.bytes());
            EXPECT_NE(routine.mismatch(), std::nullopt) << "slot " << slot - origin;
            output.buffer().write(right, slot * format.bytes());
        }
    }
};
INSTANTIATE_FOR(Verification, float_types);

TEST_P(Verification, NoticesAnyChangedElementGapOrGuard) {
    const auto expect_watched = [&](const char* name, Parameters parameters) {
        SCOPED_TRACE(name);
        parameters.type = type();
        Case routine(name, parameters);
        expect_every_slot_watched(routine);
        routine.reset();
        EXPECT_NE(routine.mismatch(), std::nullopt) << "a call that did nothing would pass";
    };
    const auto matrix = share(matrix_with_density(3, 4, 0.5));
    const Batching falling{WAVEBLAS_BATCH_POINTERS, -9};
    const VectorStorage backwards{.increment = -2, .batch = falling};
    expect_watched("scal", {.n = 3, .x = {.increment = 2, .batch = falling}, .batch_count = 2});
    expect_watched("geam", {.m = 2, .n = 3, .c = {.order = Order::row_major, .padding = 1}});
    expect_watched("scatter", {.m = 6, .entries = 5, .pattern = IndexPattern::repeating});
    expect_watched("gemmi", {.matrix = matrix, .m = 2, .beta = {2}, .c = {.padding = 1}});
    expect_watched("sparse_to_dense", {.matrix = matrix, .b = {.padding = 1}});
    expect_watched("axpy", {.n = 3, .y = backwards, .batch_count = 2});
    expect_watched("copy", {.n = 3, .y = {.increment = -1}});
    expect_watched("dot", {.n = 3, .x = backwards, .batch_count = 2});
    expect_watched("nrm2", {.n = 3});
    expect_watched("gemv", {.m = 3, .n = 2, .y = backwards, .batch_count = 2});
    expect_watched("ger", {.m = 2, .n = 2, .a = {.padding = 1}});
    expect_watched("dgmm", {.m = 2, .n = 3, .side = Side::right, .c = {.padding = 1}});
    expect_watched("gemm",
                   {.m = 2, .n = 3, .k = 2, .d = {.padding = 1}, .triangle = Triangle::upper});
    expect_watched("spmv", {.matrix = matrix, .beta = {2}, .y = {-2}});
    expect_watched("spmm", two_products(matrix));
}

using ProductVerification = DeviceTest;

TEST_F(ProductVerification, NoticesAnIntegerThatIsOffByOneTerm) {
    Case spmv("spmv", {.type = WAVEBLAS_I8,
                       .output_type = WAVEBLAS_I32,
                       .matrix = share(uniform_matrix(1, 9000, 9000)),
                       .alpha = {1},
                       .beta = {1},
                       .sparse = {.format = WAVEBLAS_COO}});
    Arguments arguments = spmv.arguments();
    --arguments.sparse("a").entries;
    ASSERT_TRUE(succeeds(arguments.call(handle())));
    EXPECT_NE(spmv.mismatch(), std::nullopt);
}

TEST_F(ProductVerification, NoticesMembersThatShareTheirOffsetsOrEntries) {
    Case spmm("spmm", two_products(share(matrix_with_density(9, 9, 0.5))));
    const waveblas_sparse_matrix a = spmm.arguments().sparse("a");
    for (const auto& [offsets, indices, values] :
         {std::array<std::int64_t, 3>{0, a.index_stride, a.batch.stride},
          {a.offset_stride, 0, a.batch.stride},
          {a.offset_stride, a.index_stride, 0}}) {
        Arguments arguments = spmm.arguments();
        arguments.sparse("a") = waveblas_sparse_batched(a, 2, offsets, indices, values);
        ASSERT_TRUE(succeeds(arguments.call(handle())));
        EXPECT_NE(spmm.mismatch(), std::nullopt);
    }
}

TEST_P(Verification, NoticesAnErrorOfAFewUnitsInTheLastPlace) {
    Case scal("scal", {.type = type(), .n = 100, .alpha = {1.5}});
    Arguments arguments = scal.arguments();
    arguments.scalar("alpha").real *= 1 + std::ldexp(4.0, -format_of(type()).fraction_bits);
    ASSERT_TRUE(succeeds(arguments.call(handle())));
    EXPECT_NE(scal.mismatch(), std::nullopt);
}

TEST_P(Verification, NoticesOneLostTermOfALongSum) {
    for (const bool is_dot : {true, false}) {
        const waveblas_type sum_type = compute_type(is_dot ? type() : real_type(type()));
        Case routine(is_dot ? "dot" : "asum",
                     {.type = type(), .output_type = sum_type, .n = 20'000});
        --routine.arguments().vector("x").size;
        if (is_dot) --routine.arguments().vector("y").size;
        ASSERT_TRUE(succeeds(routine.enqueue(handle())));
        EXPECT_NE(routine.mismatch(), std::nullopt);
    }
}

class Projections : public TypedTest {
protected:
    static Parameters product(Triangle triangle = Triangle::whole) {
        Parameters p = typed({.m = 3, .n = 300, .k = 200, .triangle = triangle});
        if (type() == WAVEBLAS_I8) p.output_type = WAVEBLAS_I32;
        return p;
    }

    /// With the widest groups of columns.
    static Mismatch projected(const Case& gemm, Snapshot result) {
        return dense_product_reference(gemm, result, /*most_products=*/1);
    }
};
INSTANTIATE_FOR(Projections, std::array{WAVEBLAS_I8, WAVEBLAS_BF16, WAVEBLAS_F32, WAVEBLAS_C64});

TEST_P(Projections, NameAnyOneWrongElement) {
    for (const Triangle triangle : {Triangle::whole, Triangle::upper}) {
        Case gemm("gemm", product(triangle));
        ASSERT_EQ(gemm.verify(handle()), std::nullopt);
        EXPECT_EQ(projected(gemm, gemm.snapshot()), std::nullopt);
        const Format& format = gemm.output().format();
        // A term or so, which in bf16 is lost among the roundings of a group.
        const double error = type() == WAVEBLAS_BF16 ? 16 : 1;
        for (const Position at : {Position{0, 0}, {1, 1}, {1, 100}, {2, 256}, {0, 257}, {2, 299}}) {
            Snapshot wrong = gemm.snapshot();
            wrong.set(at, format.encode(format.decode(wrong.get(at)) + error));
            EXPECT_TRUE(
                contains(projected(gemm, wrong).value_or(""),
                         "(" + std::to_string(at.row) + ", " + std::to_string(at.col) + ")"));
        }
    }
}

TEST_P(Projections, NoticeOneLostTerm) {
    Case gemm("gemm", product());
    --gemm.arguments().matrix("a").cols;
    --gemm.arguments().matrix("b").rows;
    ASSERT_TRUE(succeeds(gemm.enqueue(handle())));
    EXPECT_NE(gemm.mismatch(), std::nullopt);
    EXPECT_NE(projected(gemm, gemm.snapshot()), std::nullopt);
}

TEST_F(ProductVerification, ProjectionsNameAWrongElementBesideAHermitianDiagonal) {
    Case herk("gemm", {.type = WAVEBLAS_C64,
                       .m = 40,
                       .n = 40,
                       .k = 30,
                       .symmetry = Symmetry::hermitian,
                       .op_b = Op::conjugate_transpose,
                       .alpha = {1.5},
                       .beta = {0.5},
                       .in_place = InPlace::c,
                       .triangle = Triangle::upper,
                       .has_twins = true});
    ASSERT_EQ(herk.verify(handle()), std::nullopt);
    for (const auto& [at, error] : combinations(std::array{Position{7, 7}, Position{7, 8}},
                                                std::array{Value{1e-9, 0}, Value{0, 1e-9}})) {
        Snapshot wrong = herk.snapshot();
        wrong.set(at, wrong.format().encode(wrong.format().decode(wrong.get(at)) + error));
        EXPECT_TRUE(contains(dense_product_reference(herk, wrong, /*most_products=*/1).value_or(""),
                             "(7, " + std::to_string(at.col) + ")"));
    }
}

// Its terms are squares, so its partial sums grow far beyond those of the other elements.
TEST_F(ProductVerification, TheDiagonalOfSyrkMayBeSummedInOrderButLoseNoTerm) {
    constexpr std::int64_t order = 40, terms = 20'000;
    for (const waveblas_type type : {WAVEBLAS_F32, WAVEBLAS_F64}) {
        Case syrk("gemm", {.type = type,
                           .m = order,
                           .n = order,
                           .k = terms,
                           .symmetry = Symmetry::symmetric,
                           .op_b = Op::transpose,
                           .alpha = {1},
                           .beta = {0},
                           .triangle = Triangle::upper,
                           .has_twins = true});
        ASSERT_EQ(syrk.verify(handle()), std::nullopt);
        const Input<double> a(syrk, "a");
        const auto mismatch_with_sums_of = [&](std::int64_t count) {
            Snapshot result = syrk.snapshot();
            const Format& format = result.format();
            for (std::int64_t i = 0; i < order; ++i) {
                result.set({i, i}, format.encode(0));
                for (std::int64_t term = 0; term < count; ++term) {
                    const Value sum = format.decode(result.get({i, i}));
                    result.set({i, i}, format.encode(sum + std::pow(a({i, term}), 2)));
                }
            }
            return dense_product_reference(syrk, result);
        };
        EXPECT_EQ(mismatch_with_sums_of(terms), std::nullopt);
        EXPECT_NE(mismatch_with_sums_of(terms - 1), std::nullopt);
    }
}

TEST_F(ProductVerification, NoticesASmallErrorInOneElementOfASolve) {
    for (const auto& [routine, action] :
         {std::pair{"trmm", WithTriangle::multiply}, {"trsm", WithTriangle::solve}}) {
        Case call(routine, {.m = 40, .n = 70, .side = Side::right});
        ASSERT_EQ(call.verify(handle()), std::nullopt);
        for (const Position at : {Position{0, 0}, {39, 69}, {17, 33}}) {
            Snapshot wrong = call.snapshot();
            wrong.set(at, wrong.format().encode(wrong.format().decode(wrong.get(at)) + 1e-3));
            EXPECT_NE(triangular_reference(call, wrong, action, "b"), std::nullopt);
        }
        EXPECT_LT(call.snapshot().relative_error(call.reference()), 1e-6);
    }
}

TEST_F(ProductVerification, NoticesAStructureThatIsMisread) {
    for (const std::uint32_t flag : {WAVEBLAS_UNIT_DIAGONAL, WAVEBLAS_CONJUGATE}) {
        for (const char* routine : {"trmv", "trsv", "trtri"}) {
            Case call(routine, {.type = WAVEBLAS_C32, .n = 9});
            call.arguments().matrix("a").flags ^= flag;
            EXPECT_NE(call.verify(handle()), std::nullopt) << routine;
        }
    }
    Case whole("ger", {.m = 9, .n = 9, .triangle = Triangle::lower});
    whole.arguments().matrix("a").flags = 0;
    EXPECT_TRUE(contains(whole.verify(handle()).value_or(""), "written outside the output"));
}

TEST_F(ProductVerification, AllowsTf32OnlyInItsMathMode) {
    for (const auto mode : {WAVEBLAS_MATH_DEFAULT, WAVEBLAS_MATH_TF32}) {
        Case gemm("gemm", {.m = 9, .n = 9, .k = 500, .math_mode = mode});
        for (const DenseOperand* factor : {&gemm.dense("a"), &gemm.dense("b")})
            assign(*factor,
                   [&](Position at) { return Element{factor->initial(at).real >> 13 << 13}; });
        EXPECT_EQ(!gemm.verify(handle()), mode == WAVEBLAS_MATH_TF32);
    }
}

TEST_P(Verification, NoticesASwapThatOnlyCopies) {
    Case swap("swap", {.type = type(), .n = 3});
    ASSERT_TRUE(runs(waveblas_copy, swap.arguments().vector("x"), swap.arguments().vector("y")));
    EXPECT_NE(swap.mismatch(), std::nullopt);
}

using Costs = NeedsDevice;

TEST_F(Costs, FollowTheBytesThatMustMove) {
    const auto matrix = share(uniform_matrix(10, 20, 50));
    constexpr int csr_bytes = 11 * 4 + 50 * 8;
    EXPECT_EQ(Case("scal", {.n = 100}).floor_bytes(), 800);
    EXPECT_EQ(Case("scal", {.n = 100, .x = {.increment = 2}}).floor_bytes(), 1600);
    EXPECT_EQ(Case("axpy", {.n = 100, .x = {.increment = -1}}).floor_bytes(), 1200);
    EXPECT_EQ(Case("copy", {.n = 100, .x = {.increment = 0}}).floor_bytes(), 404);
    EXPECT_EQ(Case("swap", {.n = 100}).floor_bytes(), 1600);
    EXPECT_EQ(Case("dot", {.n = 100}).floor_bytes(), 804);
    EXPECT_EQ(Case("iamax", {.n = 100}).floor_bytes(), 408);
    EXPECT_EQ(Case("gemv", {.m = 10, .n = 20, .beta = {0}}).floor_bytes(), 920);
    EXPECT_EQ(Case("ger", {.m = 10, .n = 20}).floor_bytes(), 1720);
    EXPECT_EQ(Case("dgmm", {.m = 10, .n = 20}).floor_bytes(), 1640);
    EXPECT_EQ(Case("geam", {.m = 10, .n = 10}).floor_bytes(), 1200);
    EXPECT_EQ(Case("geam", {.m = 10, .n = 10, .beta = {0}}).floor_bytes(), 800);
    EXPECT_EQ(Case("geam", {.m = 10, .n = 10, .in_place = InPlace::both}).floor_bytes(), 800);
    const Case lower(
        "gemm", {.m = 4, .n = 3, .k = 10, .in_place = InPlace::c, .triangle = Triangle::lower});
    EXPECT_EQ(lower.floor_bytes(), (40 + 30 + 2 * 9) * 4);
    EXPECT_EQ(lower.flops(), 2 * 9 * 10);
    EXPECT_EQ(Case("scatter", {.m = 100, .entries = 10}).floor_bytes(), 120);
    EXPECT_EQ(Case("sparse_to_dense", {.matrix = matrix}).floor_bytes(), csr_bytes + 800);
    Case gemmi("gemmi", {.matrix = matrix, .m = 3, .beta = {0}});
    EXPECT_EQ(gemmi.floor_bytes(), csr_bytes + 3 * (20 + 10) * 4);
    EXPECT_EQ(gemmi.flops(), 2 * 50 * 3);
}

}  // namespace
}  // namespace waveblas::clients::references_test
