// Results of the conversions, the sorts and check_matrix.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::conversions {
namespace {

using SparseConversions = NeedsDevice;

/// A matrix in one format, and its count of entries in each row or, in CSC, each column.
struct Stored {
    std::string name;
    rocsparse_format format;
    Values counts;
    Entries entries;
};

// 1 0 2
// 0 3 4
const Values by_columns = {1, -0.0, pad, 0, 3, pad, 2, 4, pad};
const Values by_rows = {1, 0, 2, pad, -0.0, 3, 4, pad};
const Stored as_csr{"csr", csr, {2, 2}, {{1, 2, 3, 4}, {0, 2, 4}, {0, 2, 1, 2}}};
const Stored as_csc{"csc", csc, {1, 1, 2}, {{1, 3, 2, 4}, {0, 1, 2, 4}, {0, 1, 0, 1}}};
const Stored as_coo{"coo", coo, {2, 2}, {{1, 2, 3, 4}, {0, 0, 1, 1}, {0, 2, 1, 2}}};

/// Room for a conversion to write a matrix.
struct Output : Matrix {
    Output(Type value_type, const Entries& e, Storage storage)
        : Matrix(value_type, 2, 3, {Values(4, pad), Values(e.major.size(), pad), Values(4, pad)},
                 storage),
          expected(e) {}

    void expect(bool with_values = true) const {
        EXPECT_TRUE(major.holds(shifted(expected.major, base)));
        EXPECT_TRUE(minor.holds(shifted(expected.minor, base)));
        EXPECT_TRUE(
            values.holds(with_values ? in_type(type.native, expected.values) : Values(4, pad)));
    }

    const Entries& expected;
};

void expect_counts(Arguments given, const Values& counts, double total) {
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const Buffer per_line = indices(Values(counts.size(), pad)), on_device = indices({pad});
        int on_host = -1;
        given.handle = h;
        given.counts = per_line;
        given.result = device ? on_device.data() : &on_host;
        EXPECT_TRUE(gives(call("nnz", given), per_line, counts));
        EXPECT_TRUE(device ? on_device.holds({total}) : on_host == total);
    }
}

TEST_F(SparseConversions, NnzCountsNanButNotMinusZero) {
    Values elements = by_columns;
    elements[0] = nan;
    const Descr descr;
    for (const Type& type : lettered) {
        const Buffer a(type.native, elements);
        Arguments given{.type = type.datatype, .m = 2, .n = 3, .descr = descr, .a = a, .lda = 3};
        given.dir = rocsparse_direction_row;
        expect_counts(given, as_csr.counts, 4);
        given.dir = rocsparse_direction_column;
        expect_counts(given, as_csc.counts, 4);
    }
    expect_counts({.m = 0, .n = 3, .dir = rocsparse_direction_column}, {0, 0, 0}, 0);
}

TEST_F(SparseConversions, FromDense) {
    for (const Type& type : lettered) {
        const Buffer a(type.native, in_type(type.native, by_columns));
        for (const Stored& expected : {as_csr, as_csc, as_coo}) {
            const Buffer counts = indices(expected.counts);
            for (const auto base : bases) {
                const Output b(type, expected.entries, {expected.format, base});
                ASSERT_EQ(b.call(SparseHandle(), "dense2" + expected.name,
                                 {.a = a, .lda = 3, .counts = counts}),
                          success);
                b.expect();
            }
        }
    }
}

void expect_dense_to_sparse(Type type, const Stored& expected, rocsparse_indextype major_type,
                            rocsparse_indextype minor_type, rocsparse_order order) {
    // The count reaches the descriptor whatever the pointer mode.
    const SparseHandle h(order == by_row);
    const Buffer elements(type.native,
                          in_type(type.native, order == by_row ? by_rows : by_columns));
    const Dnmat a(2, 3, order == by_row ? 4 : 3, elements, type.datatype, order);
    const Output out(type, expected.entries, {expected.format, one, major_type, minor_type});
    const Spmat b(expected.format, 2, 3, 0, out.major, nullptr, nullptr, major_type, minor_type,
                  one, type.datatype);
    size_t size = 0;
    int64_t nnz = 0;

    ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, default_alg, &size, nullptr), success);
    const DeviceBuffer buffer(size);
    ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, default_alg, nullptr, buffer.data()), success);
    rocsparse_spmat_get_nnz(b, &nnz);
    ASSERT_EQ(nnz, 4);
    const auto set_pointers = expected.format == csr   ? rocsparse_csr_set_pointers
                              : expected.format == csc ? rocsparse_csc_set_pointers
                                                       : rocsparse_coo_set_pointers;
    set_pointers(b, out.major, out.minor, out.values);
    ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, default_alg, &size, buffer.data()), success);
    out.expect();
}

TEST_F(SparseConversions, DenseToSparseInThreeCalls) {
    for (const auto& [type, order] : combinations(lettered, orders)) {
        for (const Stored* expected : {&as_csr, &as_csc, &as_coo}) {
            expect_dense_to_sparse(type, *expected, i32, i32, order);
            expect_dense_to_sparse(type, *expected, i64, i64, order);
            if (expected->format != coo) expect_dense_to_sparse(type, *expected, i64, i32, order);
        }
    }
}

TEST_F(SparseConversions, Coo2csrAndBack) {
    const SparseHandle h;
    for (const auto base : bases) {
        const Buffer rows = indices({1, 1, 3}, base);
        const Buffer offsets = indices(Values(6, pad));
        const Buffer again = indices(Values(3, pad));
        EXPECT_TRUE(gives(rocsparse_coo2csr(h, rows, 3, 5, offsets, base), offsets,
                          shifted({0, 0, 2, 2, 3, 3}, base)));
        ASSERT_EQ(rocsparse_csr2coo(h, offsets, 3, 5, again, base), success);
        EXPECT_EQ(again.bits(), rows.bits());
    }
}

TEST_F(SparseConversions, Csr2csc) {
    const SparseHandle h;
    for (const auto& [type, base] : combinations(lettered, bases)) {
        const auto& [values, offsets, columns] = as_csr.entries;
        const Matrix a(type, 2, 3, {in_type(type.native, values), offsets, columns}, {csr, base});
        const Output b(type, as_csc.entries, {csc, base});
        Arguments given{.handle = h,
                        .type = type.datatype,
                        .m = 2,
                        .n = 3,
                        .nnz = 4,
                        .major = a.major,
                        .minor = a.minor,
                        .new_values = b.values,
                        .new_major = b.major,
                        .new_minor = b.minor,
                        .idx_base = base,
                        .temp_buffer = untouchable()};
        ASSERT_EQ(call("csr2csc", given), success);  // Symbolic, and with no values.
        b.expect(false);
        given.copy_values = rocsparse_action_numeric;
        given.values = a.values;
        ASSERT_EQ(call("csr2csc", given), success);
        b.expect();
    }
}

TEST_F(SparseConversions, AnEmptyMatrixStillGetsItsOffsets) {
    const SparseHandle h;
    const Descr descr(one);
    const Buffer p = indices(Values(3, pad));
    expect_output(rocsparse_coo2csr(h, nullptr, 0, 0, p, one), p, {1, pad, pad}, pad);
    expect_output(rocsparse_coo2csr(h, nullptr, 0, 2, p, one), p, {1, 1, 1}, pad);
    const Arguments no_columns{.handle = h, .m = 2, .descr = descr, .major = p, .lda = 2};
    expect_output(call("dense2csr", no_columns), p, {1, 1, 1}, pad);
    expect_output(call("dense2csc", no_columns), p, {1, pad, pad}, pad);
    const Arguments no_rows{.handle = h,
                            .n = 2,
                            .new_major = p,
                            .idx_base = one,
                            .copy_values = rocsparse_action_numeric};
    expect_output(call("csr2csc", no_rows), p, {1, 1, 1}, pad);
}

TEST_F(SparseConversions, CsrsortAndCscsortReorderThePermutationThatTheyAreGiven) {
    const SparseHandle h;
    for (const auto sort : {rocsparse_csrsort, rocsparse_cscsort}) {
        const auto [m, n] = sort == rocsparse_csrsort ? std::pair(2, 4) : std::pair(4, 2);
        for (const auto base : bases) {
            const Buffer offsets = indices({0, 3, 5}, base);
            const Buffer perm = indices({10, 11, 12, 13, 14});
            for (const Pointer given : {Pointer(nullptr), Pointer(perm)}) {
                const Buffer minor = indices({3, 0, 2, 1, 0}, base);
                EXPECT_TRUE(
                    gives(sort(h, m, n, 5, Descr(base), offsets, minor, given, untouchable()),
                          minor, shifted({0, 2, 3, 0, 1}, base)));
            }
            EXPECT_TRUE(perm.holds({11, 12, 10, 14, 13}));
        }
    }
}

TEST_F(SparseConversions, CoosortTakesEitherBase) {
    const ScopedVariable checking("WAVEBLAS_CHECK", "1");
    const SparseHandle h;
    for (const auto base : bases) {
        const Buffer rows = indices({1, 0, 1, 0}, base);
        const Buffer cols = indices({3, 3, 0, 1}, base);
        const Buffer perm = indices(Values(4, pad));
        ASSERT_EQ(rocsparse_create_identity_permutation(h, 4, perm), success);
        EXPECT_TRUE(gives(rocsparse_coosort_by_row(h, 2, 4, 4, rows, cols, perm, untouchable()),
                          rows, shifted({0, 0, 1, 1}, base)));
        EXPECT_TRUE(cols.holds(shifted({1, 3, 0, 3}, base)));
        EXPECT_TRUE(perm.holds({3, 1, 2, 0}));
        EXPECT_TRUE(
            gives(rocsparse_coosort_by_column(h, 2, 4, 4, rows, cols, nullptr, untouchable()), rows,
                  shifted({1, 0, 0, 1}, base)));
        EXPECT_TRUE(cols.holds(shifted({0, 1, 3, 3}, base)));
    }
}

/// A 3 x 3 matrix, what is said of it, and the verdict.
struct Claim {
    rocsparse_data_status verdict;
    Values major;
    Values minor;
    Values values = {1, 2, 3};
    rocsparse_storage_mode storage = rocsparse_storage_mode_sorted;
    std::optional<rocsparse_fill_mode> triangle = {};
};

constexpr auto fine = rocsparse_data_status_success;
constexpr auto sorted = rocsparse_storage_mode_sorted;
constexpr auto unsorted = rocsparse_storage_mode_unsorted;
constexpr auto lower = rocsparse_fill_mode_lower;
constexpr auto upper = rocsparse_fill_mode_upper;

void expect_verdicts(const Stored& stored, const std::vector<Claim>& claims) {
    const SparseHandle h(true);
    for (const auto& [type, claim, base] : combinations(lettered, claims, bases)) {
        const Matrix a(type, 3, 3, {claim.values, claim.major, claim.minor}, {stored.format, base});
        rocsparse_data_status verdict = junk;
        Arguments given{
            .result = &verdict, .uplo = claim.triangle.value_or(lower), .storage = claim.storage};
        if (claim.triangle) given.matrix_type = rocsparse_matrix_type_triangular;
        ASSERT_EQ(a.call(h, "check_matrix_" + stored.name, given), success);
        EXPECT_EQ(verdict, claim.verdict) << stored.name << ", claim " << &claim - claims.data();
    }
}

/// Faults of any format, for lines of 2, 1 and 0 entries. `right` is the triangle whose indices are
/// no less than their line.
std::vector<Claim> common_claims(const Values& major, rocsparse_fill_mode right) {
    const rocsparse_fill_mode wrong = right == upper ? lower : upper;
    return {{fine, major, {0, 2, 1}},
            {rocsparse_data_status_invalid_index, major, {0, 3, 1}},
            {rocsparse_data_status_invalid_index, major, {-1, 2, 1}},
            {rocsparse_data_status_inf, major, {0, 2, 1}, {1, -inf, 3}},
            {rocsparse_data_status_nan, major, {0, 2, 1}, {1, 2, nan}},
            {rocsparse_data_status_invalid_sorting, major, {2, 0, 1}},
            {fine, major, {2, 0, 1}, {1, 2, 3}, unsorted},
            {fine, major, {0, 2, 1}, {1, 2, 3}, sorted, right},
            {rocsparse_data_status_invalid_fill, major, {0, 2, 1}, {1, 2, 3}, sorted, wrong}};
}

std::vector<Claim> compressed_claims(rocsparse_fill_mode right) {
    std::vector<Claim> claims = common_claims({0, 2, 3, 3}, right);
    claims.push_back({rocsparse_data_status_invalid_offset_ptr, {0, 2, 1, 3}, {0, 7, 1}});
    claims.push_back({rocsparse_data_status_invalid_offset_ptr, {-1, 0, 1, 2}, {0, 1, 2}});
    claims.push_back({rocsparse_data_status_duplicate_entry, {0, 2, 3, 3}, {2, 2, 1}});
    claims.push_back(
        {rocsparse_data_status_duplicate_entry, {0, 3, 3, 3}, {2, 1, 2}, {1, 2, 3}, unsorted});
    return claims;
}

TEST_F(SparseConversions, CheckMatrixVerdicts) {
    expect_verdicts(as_csr, compressed_claims(upper));
    expect_verdicts(as_csc, compressed_claims(lower));
    std::vector<Claim> claims = common_claims({0, 0, 1}, upper);
    claims.push_back({rocsparse_data_status_invalid_index, {0, 0, 3}, {0, 2, 1}});
    claims.push_back({fine, {2, 0, 0}, {1, 1, 1}});  // Repeats and the order of rows go untested.
    expect_verdicts(as_coo, claims);
}

TEST_F(SparseConversions, CheckMatrixCountsFromTheFirstOffset) {
    const std::vector<Claim> claims = {
        {fine, {10'000, 10'001, 10'002, 10'003}, {0, 1, 2}},
        {rocsparse_data_status_invalid_index, {10'000, 10'001, 10'002, 10'003}, {0, 1, 3}},
        {rocsparse_data_status_nan, {1, 2, 3, 4}, {0, 1, 2}, {nan, 2, 3}},
        {rocsparse_data_status_invalid_offset_ptr, {0, 2e9, 2, 3}, {0, 1, 2}}};
    expect_verdicts(as_csr, claims);
    expect_verdicts(as_csc, claims);
}

TEST_F(SparseConversions, CheckMatrixOfAnotherCountOrOfNothing) {
    const SparseHandle h;
    const Buffer offsets = indices({0, 2, 1});
    const Buffer some(WAVEBLAS_F32, {0, 0, 0});
    rocsparse_data_status verdict = junk;
    const auto check = [&](auto function, int m, int n, int nnz, Pointer major, Pointer buffer) {
        verdict = junk;
        return function(h, m, n, nnz, some, major, some, zero, rocsparse_matrix_type_general, lower,
                        sorted, &verdict, buffer);
    };
    EXPECT_EQ(check(rocsparse_scheck_matrix_csr, 2, 5, 3, offsets, some), invalid_value);
    EXPECT_EQ(check(rocsparse_scheck_matrix_csc, 5, 0, 3, nullptr, some), invalid_value);
    EXPECT_EQ(check(rocsparse_scheck_matrix_csc, 0, 5, 0, nullptr, some), invalid_pointer);
    EXPECT_EQ(check(rocsparse_scheck_matrix_csr, 0, 5, 0, nullptr, some), success);
    EXPECT_EQ(verdict, fine);
    EXPECT_EQ(check(rocsparse_scheck_matrix_csc, 5, 0, 0, nullptr, some), success);
    EXPECT_EQ(verdict, fine);
    EXPECT_EQ(check(rocsparse_scheck_matrix_coo, 5, 5, 0, nullptr, nullptr), success);
    EXPECT_EQ(verdict, fine);
}

}  // namespace
}  // namespace waveblas::clients::sparse::conversions
