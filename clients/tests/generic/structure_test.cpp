// Structure in views: what contradicts itself, and what each operand of each routine refuses.
#include <string>
#include <utility>

#include "tests/support/array.hpp"
#include "tests/support/fixture.hpp"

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

/// An argument that is a view.
template <class View>
struct NamedView {
    const char* name;
    View view;
    bool takes_mirrored = false;
};

template <class Argument>
Argument passed(const Argument& argument) {
    return argument;
}

template <class View>
View passed(const NamedView<View>& argument) {
    return argument.view;
}

class Structure : public DeviceTest {
protected:
    void expect_error(waveblas_status status, waveblas_status expected,
                      const std::string& message) const {
        EXPECT_EQ(status, expected) << message;
        EXPECT_EQ(waveblas_last_error(handle()), message);
    }

    /// The call must succeed as it is, and fail with any structure in any of its views.
    template <class Routine, class... Arguments>
    void sweep(const std::string& routine_name, Routine routine, Arguments... arguments) const {
        const auto call = [&] { return routine(handle(), passed(arguments)...); };
        (sweep_argument(routine_name, call, arguments), ...);
        EXPECT_TRUE(succeeds(call())) << routine_name;
    }

    /// Passes `c` as the output of geam.
    void expect_dense_error(const waveblas_matrix& c, waveblas_status status,
                            const std::string& cause) const {
        const waveblas_scalar one = waveblas_real(1);
        expect_error(waveblas_geam(handle(), one, c, one, c, c), status, "geam: c " + cause);
    }

private:
    template <class Call, class Argument>
    void sweep_argument(const std::string&, const Call&, Argument&) const {}

    template <class Call, class View>
    void sweep_argument(const std::string& routine, const Call& call,
                        NamedView<View>& argument) const {
        for (const NamedStructure& structure : named_structures) {
            const bool is_taken =
                argument.takes_mirrored &&
                (structure.flags & (WAVEBLAS_SYMMETRIC | WAVEBLAS_HERMITIAN)) != 0;
            argument.view.flags = structure.flags;
            expect_error(call(), WAVEBLAS_INVALID_VALUE,
                         routine + ": " + argument.name + " " +
                             (is_taken ? "has a fill mode" : structure.predicate) +
                             ", which this routine does not take");
        }
        argument.view.flags = 0;
    }
};

template <class View>
NamedView<View> named(const char* name, View view, bool takes_mirrored = false) {
    return {name, view, takes_mirrored};
}

#define SWEEP(routine, ...) sweep(#routine, waveblas_##routine, __VA_ARGS__)

TEST_F(Structure, IsRefusedByNameInEveryDenseRoutine) {
    const Array first(WAVEBLAS_F32, {1, 2}), second(WAVEBLAS_F32, {3, 4});
    const Array input(WAVEBLAS_F32, {1, 2, 3, 4}), output(WAVEBLAS_F32, {5, 6, 7, 8});
    const Array number(WAVEBLAS_F32, {0}), position(WAVEBLAS_I32, {0});
    const auto x = named("x", first.vector()), y = named("y", second.vector());
    const auto a = named("a", input.matrix(2, 2)), b = named("b", input.matrix(2, 2));
    const auto c = named("c", output.matrix(2, 2));
    const waveblas_scalar one = waveblas_real(1);
    uint32_t found = 0;
    SWEEP(scal, one, x);
    SWEEP(axpy, one, x, y);
    SWEEP(copy, x, y);
    SWEEP(swap, x, y);
    SWEEP(dot, x, y, number.result());
    SWEEP(nrm2, x, number.result());
    SWEEP(asum, x, number.result());
    SWEEP(iamax, x, 0, position.result());
    SWEEP(iamin, x, 0, position.result());
    SWEEP(gemv, one, a, x, one, y);
    SWEEP(ger, one, x, y, a);
    SWEEP(dgmm, x, a, c);
    SWEEP(geam, one, a, one, b, c);
    SWEEP(classify, a, &found);
}

TEST_F(Structure, IsRefusedByNameInEverySparseVectorRoutine) {
    const Array values(WAVEBLAS_F32, {1}), indices(WAVEBLAS_I32, {1});
    const Array dense(WAVEBLAS_F32, {3, 4}), number(WAVEBLAS_F32, {0});
    const auto x = named("x", waveblas_indexed_vector(WAVEBLAS_F32, 2, 1, indices.data(),
                                                      values.data(), waveblas_indexing32(0)));
    const auto y = named("y", dense.vector());
    const waveblas_scalar one = waveblas_real(1);
    SWEEP(scatter, x, y);
    SWEEP(gather, y, x);
    SWEEP(gather_zero, y, x);
    SWEEP(sparse_axpy, one, x, y);
    SWEEP(sparse_axpby, one, x, one, y);
    SWEEP(sparse_dot, x, y, number.result());
}

/// A 2 x 2 diagonal matrix in CSR.
struct SparseDiagonal {
    Array offsets{WAVEBLAS_I32, {0, 1, 2}};
    Array indices{WAVEBLAS_I32, {0, 1}};
    Array values{WAVEBLAS_F32, {1, 2}};
    waveblas_sparse_matrix view =
        waveblas_csr(WAVEBLAS_F32, 2, 2, 2, offsets.data(), indices.data(), values.data(),
                     waveblas_indexing32(0));
};

TEST_F(Structure, IsRefusedByNameInEverySparseProduct) {
    const SparseDiagonal sparse;
    const Array x(WAVEBLAS_F32, {1, 2}), y(WAVEBLAS_F32, {3, 4});
    const Array input(WAVEBLAS_F32, {1, 2, 3, 4}), output(WAVEBLAS_F32, {5, 6, 7, 8});
    const auto c = named("c", output.matrix(2, 2));
    const waveblas_scalar one = waveblas_real(1);
    waveblas_plan plan = nullptr;
    SWEEP(spmv, one, named("a", sparse.view, true), named("x", x.vector()), one,
          named("y", y.vector()));
    SWEEP(create_spmv_plan, named("a", sparse.view, true), &plan);
    EXPECT_EQ(waveblas_destroy_plan(plan), WAVEBLAS_SUCCESS);
    SWEEP(spmm, one, named("a", sparse.view), named("b", input.matrix(2, 2)), one, c);
    SWEEP(gemmi, one, named("a", input.matrix(2, 2)), named("b", sparse.view), one, c);
}

TEST_F(Structure, IsRefusedByNameInEveryConversion) {
    const SparseDiagonal from, to;
    const Array dense(WAVEBLAS_F32, {1, 0, 0, 2});
    const Array ones(WAVEBLAS_I32, {1, 1}), total(WAVEBLAS_I32, {0});
    const auto a = named("a", from.view), b = named("b", to.view);
    const auto counts = named("counts", ones.vector());
    const auto absent_counts = named("counts", waveblas_dense_vector(WAVEBLAS_I32, nullptr, 2, 1));
    const auto indices = named("indices", to.indices.vector());
    const auto offsets = named("offsets", to.offsets.vector());
    uint32_t found = 0;
    SWEEP(sparse_to_dense, a, named("b", dense.matrix(2, 2)));
    for (const auto& given : {counts, absent_counts}) {
        SWEEP(count_nonzeros, named("a", dense.matrix(2, 2)), given, total.result());
        SWEEP(dense_to_sparse, named("a", dense.matrix(2, 2)), given, b);
    }
    SWEEP(sparse_convert, a, b);
    SWEEP(indices_to_offsets, indices, 0, offsets);
    SWEEP(offsets_to_indices, offsets, 0, indices);
    SWEEP(sparse_sort, a);
    SWEEP(identity_permutation, named("p", to.indices.vector()));
    SWEEP(sparse_validate, a, 0U, &found);
}

#undef SWEEP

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

    const SparseDiagonal sparse;
    expect_error(waveblas_sparse_sort(handle(), waveblas_sparse_unit_diagonal(sparse.view)),
                 WAVEBLAS_INVALID_VALUE, "sparse_sort: a has a unit diagonal" + no_triangle);
    expect_error(
        waveblas_sparse_sort(handle(), waveblas_sparse_upper(waveblas_sparse_lower(sparse.view))),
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
