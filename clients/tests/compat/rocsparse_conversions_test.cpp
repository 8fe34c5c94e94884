// Results of the conversions, the sorts and check_matrix.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseConversions = CompatTest;

/// A matrix in one format, with base zero.
struct Stored {
    rocsparse_format format;
    Values counts, values, major, minor;
};

// 1 0 2
// 0 3 4
const Values by_columns = {1, -0.0, pad, 0, 3, pad, 2, 4, pad};
const Values by_rows = {1, 0, 2, pad, -0.0, 3, 4, pad};
const Stored as_csr{csr, {2, 2}, {1, 2, 3, 4}, {0, 2, 4}, {0, 2, 1, 2}};
const Stored as_csc{csc, {1, 1, 2}, {1, 3, 2, 4}, {0, 1, 2, 4}, {0, 1, 0, 1}};
const Stored as_coo{coo, {2, 2}, {1, 2, 3, 4}, {0, 0, 1, 1}, {0, 2, 1, 2}};

Array integers(const Values& values) {
    return {WAVEBLAS_I32, values};
}

Values shifted(Values values, int base) {
    for (Value& value : values) value += base;
    return values;
}

/// Room for a conversion to write `expected`.
struct Output {
    Output(waveblas_type value_type, const Stored& expected, rocsparse_indextype major_type = i32,
           rocsparse_indextype minor_type = i32)
        : type(value_type),
          matrix(expected),
          values(type, Values(matrix.values.size(), pad)),
          major(indices(Values(matrix.major.size(), pad), zero, major_type)),
          minor(indices(Values(matrix.minor.size(), pad), zero, minor_type)) {}

    void expect_pattern(rocsparse_index_base base) const {
        EXPECT_TRUE(major.holds(shifted(matrix.major, base)));
        EXPECT_TRUE(minor.holds(shifted(matrix.minor, base)));
    }

    void expect_all(rocsparse_index_base base) const {
        expect_pattern(base);
        EXPECT_TRUE(values.holds(in_type(type, matrix.values)));
    }

    waveblas_type type;
    const Stored& matrix;
    Array values, major, minor;
};

template <class Count>
void expect_counts(const Values& counts, double total, Count count) {
    for (const bool device : {false, true}) {
        const Array per_line = integers(Values(counts.size(), pad));
        const Array on_device = integers({pad});
        int on_host = -1;
        ASSERT_EQ(count(SparseHandle(device), Pointer(per_line),
                        device ? Pointer(on_device) : Pointer(&on_host)),
                  success);
        EXPECT_TRUE(per_line.holds(counts));
        EXPECT_TRUE(device ? on_device.holds({total}) : on_host == total);
    }
}

TEST_F(SparseConversions, NnzCountsNanButNotMinusZero) {
    const auto test = [](waveblas_type type, auto nnz) {
        Values elements = by_columns;
        elements[0] = nan;
        const Array a(type, elements);
        for (const auto direction : {rocsparse_direction_row, rocsparse_direction_column}) {
            const Stored& matrix = direction == rocsparse_direction_row ? as_csr : as_csc;
            expect_counts(matrix.counts, 4, [&](rocsparse_handle h, Pointer counts, Pointer total) {
                return nnz(h, direction, 2, 3, Descr(), Pointer(a), 3, counts, total);
            });
        }
    };
    in_each_precision(rocsparse_snnz, rocsparse_dnnz, rocsparse_cnnz, rocsparse_znnz, test);
    expect_counts({0, 0, 0}, 0, [](rocsparse_handle h, Pointer counts, Pointer total) {
        return rocsparse_snnz(h, rocsparse_direction_column, 0, 3, nullptr, nullptr, 0, counts,
                              total);
    });
}

TEST_F(SparseConversions, FromDense) {
    const auto gives = [](const Stored& expected) {
        return [&expected](waveblas_type type, auto convert) {
            const Array a(type, in_type(type, by_columns));
            const Array counts = integers(expected.counts);
            for (const auto base : {zero, one}) {
                const Output b(type, expected);
                ASSERT_EQ(convert(SparseHandle(), 2, 3, Descr(base), Pointer(a), 3, Pointer(counts),
                                  Pointer(b.values), Pointer(b.major), Pointer(b.minor)),
                          success);
                b.expect_all(base);
            }
        };
    };
    in_each_precision(rocsparse_sdense2csr, rocsparse_ddense2csr, rocsparse_cdense2csr,
                      rocsparse_zdense2csr, gives(as_csr));
    in_each_precision(rocsparse_sdense2csc, rocsparse_ddense2csc, rocsparse_cdense2csc,
                      rocsparse_zdense2csc, gives(as_csc));
    in_each_precision(rocsparse_sdense2coo, rocsparse_ddense2coo, rocsparse_cdense2coo,
                      rocsparse_zdense2coo, gives(as_coo));
}

void expect_dense_to_sparse(Type type, const Stored& expected, rocsparse_indextype major_type,
                            rocsparse_indextype minor_type, rocsparse_order order) {
    // The count reaches the descriptor whatever the pointer mode.
    const SparseHandle h(order == by_row);
    const Array elements(type.native, in_type(type.native, order == by_row ? by_rows : by_columns));
    const Dnmat a(rocsparse_create_dnmat_descr, 2, 3, order == by_row ? 4 : 3, Pointer(elements),
                  type.datatype, order);
    const Output out(type.native, expected, major_type, minor_type);
    const Spmat b(create_matrix, expected.format, 2, 3, 0, out.major, nullptr, nullptr, major_type,
                  minor_type, one, type.datatype);
    constexpr auto alg = rocsparse_dense_to_sparse_alg_default;
    size_t size = 0;
    int64_t nnz = 0;

    ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, alg, &size, nullptr), success);
    const DeviceBuffer buffer(size);
    ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, alg, nullptr, buffer.data()), success);
    rocsparse_spmat_get_nnz(b, &nnz);
    ASSERT_EQ(nnz, 4);
    const auto set_pointers = expected.format == csr   ? rocsparse_csr_set_pointers
                              : expected.format == csc ? rocsparse_csc_set_pointers
                                                       : rocsparse_coo_set_pointers;
    set_pointers(b, Pointer(out.major), Pointer(out.minor), Pointer(out.values));
    ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, alg, &size, buffer.data()), success);
    out.expect_all(one);
}

TEST_F(SparseConversions, DenseToSparseInThreeCalls) {
    for (const Type& type : lettered) {
        for (const auto order : {by_row, by_column}) {
            for (const Stored* expected : {&as_csr, &as_csc, &as_coo}) {
                expect_dense_to_sparse(type, *expected, i32, i32, order);
                expect_dense_to_sparse(type, *expected, i64, i64, order);
                if (expected->format != coo)
                    expect_dense_to_sparse(type, *expected, i64, i32, order);
            }
        }
    }
}

TEST_F(SparseConversions, Coo2csrAndBack) {
    const SparseHandle h;
    for (const auto base : {zero, one}) {
        const Array rows = indices({1, 1, 3}, base);
        const Array offsets = integers(Values(6, pad));
        const Array again = integers(Values(3, pad));
        ASSERT_EQ(rocsparse_coo2csr(h, Pointer(rows), 3, 5, Pointer(offsets), base), success);
        EXPECT_TRUE(offsets.holds(shifted({0, 0, 2, 2, 3, 3}, base)));
        ASSERT_EQ(rocsparse_csr2coo(h, Pointer(offsets), 3, 5, Pointer(again), base), success);
        EXPECT_EQ(again.bits(), rows.bits());
    }
}

TEST_F(SparseConversions, Csr2csc) {
    const auto test = [](waveblas_type type, auto csr2csc) {
        for (const auto base : {zero, one}) {
            const Array values(type, in_type(type, as_csr.values));
            const Array offsets = indices(as_csr.major, base);
            const Array columns = indices(as_csr.minor, base);
            const auto convert = [&](const Output& b, Pointer source, rocsparse_action action) {
                return csr2csc(SparseHandle(), 2, 3, 4, source, Pointer(offsets), Pointer(columns),
                               Pointer(b.values), Pointer(b.minor), Pointer(b.major), action, base,
                               untouchable());
            };
            const Output b(type, as_csc);
            ASSERT_EQ(convert(b, nullptr, rocsparse_action_symbolic), success);
            b.expect_pattern(base);
            EXPECT_TRUE(b.values.holds(Values(4, pad)));
            ASSERT_EQ(convert(b, values, rocsparse_action_numeric), success);
            b.expect_all(base);
        }
    };
    in_each_precision(rocsparse_scsr2csc, rocsparse_dcsr2csc, rocsparse_ccsr2csc,
                      rocsparse_zcsr2csc, test);
}

TEST_F(SparseConversions, AnEmptyMatrixStillGetsItsOffsets) {
    const SparseHandle h;
    const Descr descr(one);
    const Array offsets = integers(Values(3, pad));
    const Pointer p(offsets);
    const auto wrote = [&](rocsparse_status status, const Values& expected) {
        EXPECT_EQ(status, success);
        const auto result = offsets.holds(expected);
        offsets.assign(Values(3, pad));
        return result;
    };
    EXPECT_TRUE(wrote(rocsparse_coo2csr(h, nullptr, 0, 0, p, one), {1, pad, pad}));
    EXPECT_TRUE(wrote(rocsparse_coo2csr(h, nullptr, 0, 2, p, one), {1, 1, 1}));
    EXPECT_TRUE(wrote(
        rocsparse_sdense2csr(h, 2, 0, descr, nullptr, 2, nullptr, nullptr, p, nullptr), {1, 1, 1}));
    EXPECT_TRUE(
        wrote(rocsparse_sdense2csc(h, 2, 0, descr, nullptr, 2, nullptr, nullptr, p, nullptr),
              {1, pad, pad}));
    EXPECT_TRUE(wrote(rocsparse_scsr2csc(h, 0, 2, 0, nullptr, nullptr, nullptr, nullptr, nullptr, p,
                                         rocsparse_action_numeric, one, nullptr),
                      {1, 1, 1}));
}

TEST_F(SparseConversions, CsrsortAndCscsortReorderThePermutationThatTheyAreGiven) {
    const SparseHandle h;
    for (const auto sort : {rocsparse_csrsort, rocsparse_cscsort}) {
        const auto [m, n] = sort == rocsparse_csrsort ? std::pair(2, 4) : std::pair(4, 2);
        for (const auto base : {zero, one}) {
            const Array offsets = indices({0, 3, 5}, base);
            const Array perm = integers({10, 11, 12, 13, 14});
            for (const Pointer given : {Pointer(nullptr), Pointer(perm)}) {
                const Array minor = indices({3, 0, 2, 1, 0}, base);
                ASSERT_EQ(sort(h, m, n, 5, Descr(base), Pointer(offsets), Pointer(minor), given,
                               untouchable()),
                          success);
                EXPECT_TRUE(minor.holds(shifted({0, 2, 3, 0, 1}, base)));
            }
            EXPECT_TRUE(perm.holds({11, 12, 10, 14, 13}));
        }
    }
}

TEST_F(SparseConversions, CoosortTakesEitherBase) {
    const ScopedVariable checking("WAVEBLAS_CHECK", "1");
    const SparseHandle h;
    for (const auto base : {zero, one}) {
        const Array rows = indices({1, 0, 1, 0}, base);
        const Array cols = indices({3, 3, 0, 1}, base);
        const Array perm = integers(Values(4, pad));
        ASSERT_EQ(rocsparse_create_identity_permutation(h, 4, Pointer(perm)), success);
        ASSERT_EQ(rocsparse_coosort_by_row(h, 2, 4, 4, Pointer(rows), Pointer(cols), Pointer(perm),
                                           untouchable()),
                  success);
        EXPECT_TRUE(rows.holds(shifted({0, 0, 1, 1}, base)));
        EXPECT_TRUE(cols.holds(shifted({1, 3, 0, 3}, base)));
        EXPECT_TRUE(perm.holds({3, 1, 2, 0}));
        ASSERT_EQ(rocsparse_coosort_by_column(h, 2, 4, 4, Pointer(rows), Pointer(cols), nullptr,
                                              untouchable()),
                  success);
        EXPECT_TRUE(rows.holds(shifted({1, 0, 0, 1}, base)));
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

auto judges(const std::vector<Claim>& claims) {
    return [claims](waveblas_type type, auto check) {
        const SparseHandle h(true);
        for (const Claim& claim : claims) {
            for (const auto base : {zero, one}) {
                const Array values(type, claim.values);
                const Array major = indices(claim.major, base);
                const Array minor = indices(claim.minor, base);
                rocsparse_data_status verdict = junk;
                ASSERT_EQ(
                    check(h, 3, 3, 3, Pointer(values), Pointer(major), Pointer(minor), base,
                          claim.triangle ? rocsparse_matrix_type_triangular
                                         : rocsparse_matrix_type_general,
                          claim.triangle.value_or(lower), claim.storage, &verdict, untouchable()),
                    success);
                EXPECT_EQ(verdict, claim.verdict) << "claim " << &claim - claims.data();
            }
        }
    };
}

/// Faults of any format, for lines of 2, 1 and 0 entries. `right` is the triangle whose indices are
/// no less than their line.
std::vector<Claim> common_claims(const Values& major, rocsparse_fill_mode right) {
    return {{fine, major, {0, 2, 1}},
            {rocsparse_data_status_invalid_index, major, {0, 3, 1}},
            {rocsparse_data_status_invalid_index, major, {-1, 2, 1}},
            {rocsparse_data_status_inf, major, {0, 2, 1}, {1, -inf, 3}},
            {rocsparse_data_status_nan, major, {0, 2, 1}, {1, 2, nan}},
            {rocsparse_data_status_invalid_sorting, major, {2, 0, 1}},
            {fine, major, {2, 0, 1}, {1, 2, 3}, unsorted},
            {fine, major, {0, 2, 1}, {1, 2, 3}, sorted, right},
            {rocsparse_data_status_invalid_fill,
             major,
             {0, 2, 1},
             {1, 2, 3},
             sorted,
             right == upper ? lower : upper}};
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
    in_each_precision(rocsparse_scheck_matrix_csr, rocsparse_dcheck_matrix_csr,
                      rocsparse_ccheck_matrix_csr, rocsparse_zcheck_matrix_csr,
                      judges(compressed_claims(upper)));
    in_each_precision(rocsparse_scheck_matrix_csc, rocsparse_dcheck_matrix_csc,
                      rocsparse_ccheck_matrix_csc, rocsparse_zcheck_matrix_csc,
                      judges(compressed_claims(lower)));
    std::vector<Claim> claims = common_claims({0, 0, 1}, upper);
    claims.push_back({rocsparse_data_status_invalid_index, {0, 0, 3}, {0, 2, 1}});
    claims.push_back({fine, {2, 0, 0}, {1, 1, 1}});  // Repeats and the order of rows go untested.
    in_each_precision(rocsparse_scheck_matrix_coo, rocsparse_dcheck_matrix_coo,
                      rocsparse_ccheck_matrix_coo, rocsparse_zcheck_matrix_coo, judges(claims));
}

TEST_F(SparseConversions, CheckMatrixCountsFromTheFirstOffset) {
    const auto claims =
        judges({{fine, {10'000, 10'001, 10'002, 10'003}, {0, 1, 2}},
                {rocsparse_data_status_invalid_index, {10'000, 10'001, 10'002, 10'003}, {0, 1, 3}},
                {rocsparse_data_status_nan, {1, 2, 3, 4}, {0, 1, 2}, {nan, 2, 3}},
                {rocsparse_data_status_invalid_offset_ptr, {0, 2e9, 2, 3}, {0, 1, 2}}});
    claims(WAVEBLAS_F32, rocsparse_scheck_matrix_csr);
    claims(WAVEBLAS_C64, rocsparse_zcheck_matrix_csc);
}

TEST_F(SparseConversions, CheckMatrixOfAnotherCountOrOfNothing) {
    const SparseHandle h;
    const Array offsets = integers({0, 2, 1});
    const Array some(WAVEBLAS_F32, {0, 0, 0});
    rocsparse_data_status verdict = junk;
    const auto check = [&](auto function, int m, int n, int nnz, Pointer major, Pointer buffer) {
        verdict = junk;
        return function(h, m, n, nnz, Pointer(some), major, Pointer(some), zero,
                        rocsparse_matrix_type_general, lower, sorted, &verdict, buffer);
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
}  // namespace waveblas::clients::sparse
