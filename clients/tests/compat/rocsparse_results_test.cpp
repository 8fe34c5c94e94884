// Results through every compute symbol, and through the calls that rocSPARSE accepts but the native
// API would not. Values are small integers, so results are exact.
#include "tests/compat/rocsparse_support.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseResults = CompatTest;

bool has_bits_of(const Array& array, waveblas_type type, const Values& expected) {
    return array.bits() == Array(type, in_type(type, expected)).bits();
}

template <class Function>
void expect_sctr(waveblas_type type, Function function, rocsparse_indextype index_type = i32) {
    for (const auto base : {zero, one}) {
        const Array x(type, in_type(type, {1, 2, 3}));
        const Array positions = indices({4, 0, 2}, base, index_type);
        const Array y(type, in_type(type, Values(5, pad)));
        ASSERT_EQ(function(SparseHandle(), 3, Pointer(x), Pointer(positions), Pointer(y), base),
                  success);
        EXPECT_TRUE(has_bits_of(y, type, {2, pad, 3, pad, 1})) << format_of(type).name;
    }
}

TEST_F(SparseResults, Sctr) {
    expect_sctr(WAVEBLAS_F32, rocsparse_ssctr);
    expect_sctr(WAVEBLAS_F64, rocsparse_dsctr);
    expect_sctr(WAVEBLAS_C32, rocsparse_csctr);
    expect_sctr(WAVEBLAS_C64, rocsparse_zsctr);
    expect_sctr(WAVEBLAS_I32, rocsparse_isctr);
}

TEST_F(SparseResults, ScatterInEveryTypeAndWithoutComparingSizes) {
    std::vector<Type> types{{rocsparse_datatype_i8_r, WAVEBLAS_I8},
                            {rocsparse_datatype_f16_r, WAVEBLAS_F16},
                            {rocsparse_datatype_bf16_r, WAVEBLAS_BF16}};
    for (const Type& type : lettered) types.push_back(type);
    for (const Type& type : types) {
        for (const auto index_type : {i32, i64}) {
            const int x_size = index_type == i32 ? 3 : 50;
            const auto scatter = [&](rocsparse_handle h, int nnz, Pointer x, Pointer positions,
                                     Pointer y, rocsparse_index_base base) {
                return rocsparse_scatter(h,
                                         Spvec(rocsparse_create_spvec_descr, x_size, nnz, positions,
                                               x, index_type, base, type.datatype),
                                         Dnvec(rocsparse_create_dnvec_descr, 5, y, type.datatype));
            };
            expect_sctr(type.native, scatter, index_type);
        }
    }
}

TEST_F(SparseResults, NativeCheckingModeReachesTheDropIn) {
    const ScopedVariable checking("WAVEBLAS_CHECK", "1");
    expect_sctr(WAVEBLAS_F32, rocsparse_ssctr);
    const Array x(WAVEBLAS_F32, {1});
    const Array below_base = indices({-1}, one);
    const Array y(WAVEBLAS_F32, {pad});
    EXPECT_EQ(rocsparse_ssctr(SparseHandle(), 1, Pointer(x), Pointer(below_base), Pointer(y), one),
              invalid_value);
    EXPECT_TRUE(y.holds({pad}));
}

/// A is 2 x 4. B is 3 x 4: its first row is unsorted, its second empty, and its third repeats.
template <class Function>
void expect_gemmi(waveblas_type type, Function function) {
    const bool complex = format_of(type).is_complex();
    const Value alpha = complex ? Value(2, 1) : 2;
    const Value beta = complex ? Value(3, -1) : 3;
    const Values a_values = in_type(type, {1, 2, pad, nan, nan, pad, 3, 4, pad, 5, 6, pad});
    const Values b_values = in_type(type, {7, 8, 9, 10});
    const Values c_values = in_type(type, {1, 2, pad, pad, 3, 4, pad, pad, 5, 6});
    Values expected = c_values;
    for (const int i : {0, 1}) {
        const Values sums{a_values[9 + i] * b_values[0] + a_values[i] * b_values[1], 0,
                          a_values[6 + i] * (b_values[2] + b_values[3])};
        for (const int j : {0, 1, 2})
            expected[i + 4 * j] = alpha * sums[j] + beta * c_values[i + 4 * j];
    }
    for (const bool device : {false, true}) {
        const auto base = device ? one : zero;
        const Array a(type, a_values);
        const Array b(type, b_values);
        const Array c(type, c_values);
        const Array offsets = indices({0, 2, 2, 4}, base);
        const Array columns = indices({3, 0, 2, 2}, base);
        const Scalar alpha_scalar(type, alpha);
        const Scalar beta_scalar(type, beta);
        const SparseHandle h(device);
        ASSERT_EQ(function(h, N, T, 2, 3, 4, 4, alpha_scalar.in(device), Pointer(a), 3, Descr(base),
                           Pointer(b), Pointer(offsets), Pointer(columns), beta_scalar.in(device),
                           Pointer(c), 4),
                  success);
        EXPECT_TRUE(c.holds(expected));
    }
}

TEST_F(SparseResults, Gemmi) {
    expect_gemmi(WAVEBLAS_F32, rocsparse_sgemmi);
    expect_gemmi(WAVEBLAS_F64, rocsparse_dgemmi);
    expect_gemmi(WAVEBLAS_C32, rocsparse_cgemmi);
    expect_gemmi(WAVEBLAS_C64, rocsparse_zgemmi);
}

TEST_F(SparseResults, GemmiWithoutAProductScalesCAndKeepsItsPadding) {
    const Array poison(WAVEBLAS_F32, {nan, nan});
    const Array empty = indices({0, 0, 0}, zero);
    const Array offsets = indices({0, 1, 2}, zero);
    const Scalar two(WAVEBLAS_F32, 2);
    const Scalar none(WAVEBLAS_F32, 0);
    const Descr descr;
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const Array c(WAVEBLAS_F32, {1, 2, pad, 3, 4, pad});
        const Pointer beta = two.in(device);
        ASSERT_EQ(rocsparse_sgemmi(h, N, T, 2, 2, 0, 0, nullptr, nullptr, 2, descr, nullptr,
                                   Pointer(empty), nullptr, beta, Pointer(c), 3),
                  success);
        EXPECT_TRUE(c.holds({2, 4, pad, 6, 8, pad}));
        ASSERT_EQ(rocsparse_sgemmi(h, N, T, 2, 2, 1, 0, beta, Pointer(poison), 2, descr, nullptr,
                                   Pointer(empty), nullptr, beta, Pointer(c), 3),
                  success);
        ASSERT_EQ(rocsparse_sgemmi(h, N, T, 2, 2, 1, 2, none.in(device), Pointer(poison), 2, descr,
                                   Pointer(poison), Pointer(offsets), Pointer(empty), beta,
                                   Pointer(c), 3),
                  success);
        EXPECT_TRUE(c.holds({8, 16, pad, 24, 32, pad}));
    }
}

/// The index arrays of [0 1 2; 3 0 0] in a format, and its values in their order.
struct Stored {
    Values major;
    Values minor;
    Values values;
};
const Stored csr{{0, 2, 3}, {2, 1, 0}, {2, 1, 3}};
const Stored csc{{0, 1, 2, 3}, {1, 0, 0}, {3, 1, 2}};
const Stored coo{{1, 0, 0}, {0, 2, 1}, {3, 2, 1}};
const Values by_columns{0, 3, pad, pad, 1, 0, pad, pad, 2, 0};
const Values by_rows{0, 1, 2, pad, 3, 0, 0, pad, pad, pad};

template <class Function, class... Count>
void expect_to_dense(waveblas_type type, const Stored& stored, Function function, Count... nnz) {
    for (const auto base : {zero, one}) {
        const Array values(type, in_type(type, stored.values));
        const Array major = indices(stored.major, base);
        const Array minor = indices(stored.minor, base);
        const Array a(type, in_type(type, Values(10, pad)));
        ASSERT_EQ(function(SparseHandle(), 2, 3, nnz..., Descr(base), Pointer(values),
                           Pointer(major), Pointer(minor), Pointer(a), 4),
                  success);
        EXPECT_TRUE(a.holds(in_type(type, by_columns)));
    }
}

TEST_F(SparseResults, CsrToDense) {
    expect_to_dense(WAVEBLAS_F32, csr, rocsparse_scsr2dense);
    expect_to_dense(WAVEBLAS_F64, csr, rocsparse_dcsr2dense);
    expect_to_dense(WAVEBLAS_C32, csr, rocsparse_ccsr2dense);
    expect_to_dense(WAVEBLAS_C64, csr, rocsparse_zcsr2dense);
}

TEST_F(SparseResults, CscToDense) {
    expect_to_dense(WAVEBLAS_F32, csc, rocsparse_scsc2dense);
    expect_to_dense(WAVEBLAS_F64, csc, rocsparse_dcsc2dense);
    expect_to_dense(WAVEBLAS_C32, csc, rocsparse_ccsc2dense);
    expect_to_dense(WAVEBLAS_C64, csc, rocsparse_zcsc2dense);
}

TEST_F(SparseResults, CooToDense) {
    expect_to_dense(WAVEBLAS_F32, coo, rocsparse_scoo2dense, 3);
    expect_to_dense(WAVEBLAS_F64, coo, rocsparse_dcoo2dense, 3);
    expect_to_dense(WAVEBLAS_C32, coo, rocsparse_ccoo2dense, 3);
    expect_to_dense(WAVEBLAS_C64, coo, rocsparse_zcoo2dense, 3);
}

/// `index_types` is one type for COO, and two for CSR and CSC.
template <class Create, class... IndexTypes>
void expect_sparse_to_dense(const Stored& stored, Create create, IndexTypes... index_types) {
    const std::vector<rocsparse_indextype> widths{index_types...};
    const Array major = indices(stored.major, one, widths.front());
    const Array minor = indices(stored.minor, one, widths.back());
    const SparseHandle h;
    for (const Type& type : lettered) {
        for (const auto order : {by_column, by_row}) {
            const Array values(type.native, in_type(type.native, stored.values));
            const Array dense(type.native, in_type(type.native, Values(10, pad)));
            const Spmat a(create, 2, 3, 3, Pointer(major), Pointer(minor), Pointer(values),
                          index_types..., one, type.datatype);
            const Dnmat b(rocsparse_create_dnmat_descr, 2, 3, 4, Pointer(dense), type.datatype,
                          order);
            size_t size = 7;
            ASSERT_EQ(rocsparse_sparse_to_dense(h, a, b, default_alg, &size, &size), success);
            EXPECT_TRUE(dense.holds(in_type(type.native, order == by_row ? by_rows : by_columns)));
            EXPECT_EQ(size, 7);
        }
    }
}

TEST_F(SparseResults, SparseToDense) {
    for (const auto& [offsets, index] : {std::pair{i32, i32}, {i64, i32}, {i64, i64}}) {
        expect_sparse_to_dense(csr, rocsparse_create_csr_descr, offsets, index);
        expect_sparse_to_dense(csc, rocsparse_create_csc_descr, offsets, index);
        expect_sparse_to_dense(coo, rocsparse_create_coo_descr, index);
    }
}

TEST_F(SparseResults, SparseToDenseCountsEntriesByTheOffsets) {
    const Array offsets = indices(csr.major, zero);
    const Array columns = indices(csr.minor, zero);
    const Array values(WAVEBLAS_F32, csr.values);
    for (const int stale_count : {0, 1, 6}) {
        const Array dense(WAVEBLAS_F32, Values(10, pad));
        const Spmat a(rocsparse_create_csr_descr, 2, 3, stale_count, Pointer(offsets),
                      Pointer(columns), Pointer(values), i32, i32, zero, f32);
        const Dnmat b(rocsparse_create_dnmat_descr, 2, 3, 4, Pointer(dense), f32, by_column);
        ASSERT_EQ(
            rocsparse_sparse_to_dense(SparseHandle(), a, b, default_alg, nullptr, Pointer(dense)),
            success);
        EXPECT_TRUE(dense.holds(by_columns));
    }
}

TEST_F(SparseResults, NoEntriesGiveZeros) {
    const SparseHandle h;
    const Descr descr(one);
    const Array offsets = indices({0, 0, 0}, one);
    const Array wide_offsets = indices({0, 0, 0}, one, i64);
    const auto gives_zeros = [](auto convert) {
        const Array a(WAVEBLAS_F32, Values(2000, nan));
        EXPECT_EQ(convert(Pointer(a)), success);
        return a.holds(Values(2000));
    };
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_scsc2dense(h, 1000, 2, descr, nullptr, Pointer(offsets), nullptr, a, 1000);
    }));
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_scsr2dense(h, 2, 1000, descr, a, Pointer(offsets), nullptr, a, 2);
    }));
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_scoo2dense(h, 2, 1000, 0, descr, nullptr, nullptr, nullptr, a, 2);
    }));
    EXPECT_TRUE(gives_zeros([&](Pointer a) {
        return rocsparse_sparse_to_dense(
            h,
            Spmat(rocsparse_create_csc_descr, 1000, 2, 0, Pointer(wide_offsets), nullptr, nullptr,
                  i64, i32, one, f32),
            Dnmat(rocsparse_create_dnmat_descr, 1000, 2, 2, a, f32, by_row), default_alg, nullptr,
            a);
    }));
}

TEST_F(SparseResults, CallsCanBeCapturedEvenWithNullValues) {
    const Array empty = indices({0, 0, 0}, zero);
    const Array offsets = indices({0, 1}, zero);
    const Array x(WAVEBLAS_F32, {5});
    const Array alpha(WAVEBLAS_F32, {2});
    const Array a(WAVEBLAS_F32, {nan, nan});
    const Array c(WAVEBLAS_F32, {1, 1});
    const Descr descr;
    const Stream stream;
    const SparseHandle h(true);
    const Graph graph(stream, [&] {
        EXPECT_EQ(rocsparse_set_stream(h, stream), success);
        EXPECT_EQ(
            rocsparse_scsr2dense(h, 2, 1, descr, nullptr, Pointer(empty), nullptr, Pointer(a), 2),
            success);
        EXPECT_EQ(rocsparse_ssctr(h, 1, Pointer(x), Pointer(empty), Pointer(a), zero), success);
        EXPECT_EQ(
            rocsparse_sgemmi(h, N, T, 2, 1, 1, 1, Pointer(alpha), Pointer(a), 2, descr, Pointer(x),
                             Pointer(offsets), Pointer(empty), Pointer(alpha), Pointer(c), 2),
            success);
    });
    alpha.assign({3});
    graph.launch();
    EXPECT_TRUE(c.holds({78, 3}));
}

}  // namespace
}  // namespace waveblas::clients::sparse
