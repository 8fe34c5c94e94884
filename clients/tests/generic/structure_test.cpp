// Structure in views: what contradicts itself, and what each operand of each routine refuses.
#include <utility>

#include "tests/support/fixture.hpp"
#include "tests/support/spoiled_views.hpp"

namespace waveblas::clients::structure_test {
namespace {

struct NamedStructure {
    uint32_t flags;
    const char* predicate;
};

/// Each is valid in a 2 x 2 dense matrix, whose bandwidths are zero.
constexpr NamedStructure named_structures[] = {
    {WAVEBLAS_LOWER, "is triangular"},
    {WAVEBLAS_UPPER, "is triangular"},
    {WAVEBLAS_LOWER | WAVEBLAS_UNIT_DIAGONAL, "has a unit diagonal"},
    {WAVEBLAS_UPPER | WAVEBLAS_SYMMETRIC, "is symmetric"},
    {WAVEBLAS_LOWER | WAVEBLAS_HERMITIAN, "is Hermitian"},
    {WAVEBLAS_BANDED, "is banded"},
    {WAVEBLAS_UPPER | WAVEBLAS_PACKED, "is packed"},
};

bool takes(const Operand& operand, uint32_t flags) {
    if ((flags & (WAVEBLAS_BANDED | WAVEBLAS_PACKED)) != 0)
        return operand.has(Operand::any_storage);
    if ((flags & (WAVEBLAS_SYMMETRIC | WAVEBLAS_HERMITIAN)) != 0)
        return operand.is_dense() &&
               (operand.has(Operand::with_symmetry) || operand.has(Operand::addend));
    if ((flags & WAVEBLAS_UNIT_DIAGONAL) != 0) {
        return operand.has(operand.is_sparse() ? Operand::with_triangle
                                               : Operand::with_unit_diagonal) ||
               operand.has(Operand::triangle_of_a);
    }
    return operand.has(Operand::with_triangle) || operand.has(Operand::addend) ||
           operand.has(Operand::triangle_of_a);
}

class Structure : public DeviceTest {
protected:
    void expect_error(waveblas_status status, waveblas_status expected,
                      const std::string& message) const {
        EXPECT_EQ(status, expected) << message;
        EXPECT_EQ(waveblas_last_error(handle()), message);
    }

    /// `call` must fail with any structure in `flags` that the `operand` does not take. `subject`
    /// starts the message.
    void expect_every_structure_refused(const std::string& subject, uint32_t& flags,
                                        const Operand& operand, const auto& call) const {
        const uint32_t plain = flags;
        for (const NamedStructure& structure : named_structures) {
            if (takes(operand, structure.flags)) continue;
            const bool is_taken =
                operand.is_sparse() && operand.has(Operand::with_symmetry) &&
                (structure.flags & (WAVEBLAS_SYMMETRIC | WAVEBLAS_HERMITIAN)) != 0;
            flags = structure.flags;
            expect_error(call(), WAVEBLAS_INVALID_VALUE,
                         subject + " " + (is_taken ? "has a fill mode" : structure.predicate) +
                             ", which this routine does not take");
        }
        flags = plain;
    }

    /// Passes `c` as the output of geam.
    void expect_dense_error(const waveblas_matrix& c, waveblas_status status,
                            const std::string& cause) const {
        expect_error(waveblas_geam(handle(), one, c, one, c, c), status, "geam: c " + cause);
    }
};

TEST_F(Structure, IsRefusedByNameInEveryOperandOfEveryRoutine) {
    for (const Routine& routine : routines()) {
        if (routine.operands.empty()) continue;
        for (const Counts counts : {Counts::given, Counts::absent}) {
            Parameters square{.m = 2, .n = 2, .k = 2, .entries = 1, .counts = counts};
            if (needs_matrix(routine)) square.matrix = share(uniform_matrix(2, 2, 2));
            Case call(routine.name, square);
            for (const Operand& operand : routine.operands) {
                const auto subject = std::string(routine.name).append(": ").append(operand.name);
                edit_view(call.arguments()[operand.name], [&](auto& view) {
                    expect_every_structure_refused(subject, view.flags, operand,
                                                   [&] { return call.arguments().call(handle()); });
                });
            }
            EXPECT_EQ(call.verify(handle()), std::nullopt) << routine.name;
        }
    }
}

SparseArrays sparse_diagonal() {
    return {WAVEBLAS_CSR, WAVEBLAS_F32, 2, 2, {0, 1, 2}, {0, 1}, {1, 2}};
}

TEST_F(Structure, IsRefusedByNameInAPlan) {
    SparseArrays a = sparse_diagonal();
    waveblas_plan plan = nullptr;
    const auto create = [&] { return waveblas_create_spmv_plan(handle(), a, &plan); };
    expect_every_structure_refused("create_spmv_plan: a", a.view.flags,
                                   routine_named("spmv").operands[1], create);
    EXPECT_TRUE(succeeds(create()));
    EXPECT_EQ(waveblas_destroy_plan(plan), WAVEBLAS_SUCCESS);
}

waveblas_matrix shaped(int64_t rows, int64_t cols, int64_t ld) {
    return waveblas_col_major(WAVEBLAS_F32, nullptr, rows, cols, ld);
}

TEST_F(Structure, FlagsThatContradictEachOtherAreNamed) {
    const waveblas_matrix a = shaped(4, 4, 4);
    const waveblas_matrix lower = waveblas_lower(a);
    const std::string no_triangle = ", but is marked neither lower nor upper";
    const std::pair<waveblas_matrix, std::string> contradictions[] = {
        {waveblas_symmetric(waveblas_hermitian(lower)), "is marked both symmetric and Hermitian"},
        {waveblas_upper(lower), "is marked both lower and upper"},
        {waveblas_transposed(waveblas_upper(lower)), "is marked both lower and upper"},
        {waveblas_packed(waveblas_banded(lower, 1, 0)), "is marked both banded and packed"},
        {waveblas_packed(a), "is packed" + no_triangle},
        {waveblas_symmetric(a), "is symmetric" + no_triangle},
        {waveblas_hermitian(a), "is Hermitian" + no_triangle},
        {waveblas_unit_diagonal(a), "has a unit diagonal" + no_triangle}};
    for (const auto& [view, cause] : contradictions)
        expect_dense_error(view, WAVEBLAS_INVALID_VALUE, cause);

    const SparseArrays sparse = sparse_diagonal();
    expect_error(waveblas_sparse_sort(handle(), waveblas_sparse_unit_diagonal(sparse)),
                 WAVEBLAS_INVALID_VALUE, "sparse_sort: a has a unit diagonal" + no_triangle);
    expect_error(
        waveblas_sparse_sort(handle(), waveblas_sparse_upper(waveblas_sparse_lower(sparse))),
        WAVEBLAS_INVALID_VALUE, "sparse_sort: a is marked both lower and upper");
}

TEST_F(Structure, SizesThatContradictItAreNamed) {
    const waveblas_matrix tall = shaped(4, 3, 4);
    const std::string bad_bandwidth = "has a bandwidth outside 0 to 2147483647";
    const std::string too_short = ", expected 1 and a leading dimension of at least 5";
    const std::string too_large = "is too large: its size in bytes overflows";
    const int64_t huge = int64_t{1} << 32;
    const std::pair<waveblas_matrix, std::string> contradictions[] = {
        {waveblas_packed(waveblas_lower(tall)), "is 4 x 3, so cannot be packed"},
        {waveblas_symmetric(waveblas_lower(tall)), "is 4 x 3, so cannot be symmetric or Hermitian"},
        {waveblas_banded(tall, 3, 1), "has bandwidths 3 and 1 with strides 1 and 4" + too_short},
        {waveblas_transposed(waveblas_banded(tall, 3, 1)),
         "has bandwidths 1 and 3 with strides 4 and 1" + too_short},
        {waveblas_banded(tall, -1, 0), bad_bandwidth},
        {waveblas_banded(tall, 0, huge), bad_bandwidth},
        {waveblas_packed(waveblas_lower(shaped(huge, huge, huge))), too_large},
        {waveblas_banded(shaped(INT64_MAX, 1, 1), 0, 0), too_large}};
    for (const auto& [view, cause] : contradictions)
        expect_dense_error(view, WAVEBLAS_INVALID_SIZE, cause);
}

// A view is refused only once it has passed every other check.
TEST_F(Structure, BandedAndPackedViewsOccupyOnlyTheirStorage) {
    const int64_t huge = int64_t{1} << 40;
    const std::string refused = ", which this routine does not take";
    expect_dense_error(waveblas_banded(shaped(huge, huge, 3), 1, 1), WAVEBLAS_INVALID_VALUE,
                       "is banded" + refused);

    const waveblas_matrix band = waveblas_banded(shaped(9, 5, 2), 1, 0);
    const waveblas_matrix packed = waveblas_packed(waveblas_upper(shaped(4, 4, 4)));
    for (const auto& [a, predicate] : {std::pair{band, "is banded"},
                                       {waveblas_transposed(band), "is banded"},
                                       {packed, "is packed"}}) {
        expect_dense_error(waveblas_batched(a, waveblas_strided(2, 10)), WAVEBLAS_INVALID_VALUE,
                           predicate + refused);
        expect_dense_error(waveblas_batched(a, waveblas_strided(2, 9)), WAVEBLAS_INVALID_VALUE,
                           "is written, but its members overlap at a stride of 9");
    }
}

TEST_F(Structure, BandwidthsWithoutTheFlagAreAReservedField) {
    waveblas_matrix a = waveblas_banded(shaped(4, 4, 4), 1, 0);
    a.flags = 0;
    const std::string cause = "has a reserved field that is not zero";
    expect_dense_error(a, WAVEBLAS_INVALID_VALUE, cause);
    expect_dense_error(waveblas_transposed(a), WAVEBLAS_INVALID_VALUE, cause);
    a.reserved[1] = 1;
    expect_dense_error(waveblas_banded(a, 1, 0), WAVEBLAS_INVALID_VALUE, cause);
}

}  // namespace
}  // namespace waveblas::clients::structure_test
