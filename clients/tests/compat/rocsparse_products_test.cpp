// Results of the sparse products, and the life of their analyses. Values are small integers, so
// results are exact.
#include <algorithm>
#include <array>
#include <functional>

#include "tests/compat/rocsparse_support.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseProducts = CompatTest;

/// A matrix on the host, by rows.
using Rows = std::vector<Values>;

/// With no zeros unless `sparse`.
Rows sample(waveblas_type type, int rows, int cols, int seed, bool sparse = false) {
    Rows a(rows, Values(cols));
    for (int i = 0; i < rows; ++i) {
        for (int j = 0; j < cols; ++j) {
            if (sparse && (i + 2 * j) % 3 == 1) continue;
            a[i][j] = Value(1 + (3 * i + j + seed) % 5, format_of(type).is_complex() ? i - j : 0);
        }
    }
    return a;
}

Rows applied(rocsparse_operation op, const Rows& a) {
    if (op == N) return a;
    Rows result(a[0].size());
    for (const Values& row : a) {
        for (size_t j = 0; j < row.size(); ++j) {
            result[j].push_back(op == H ? std::conj(row[j]) : row[j]);
        }
    }
    return result;
}

/// 2 a b + 3 c.
Rows product(const Rows& a, const Rows& b, Rows c) {
    for (size_t i = 0; i < c.size(); ++i) {
        for (size_t j = 0; j < c[i].size(); ++j) {
            c[i][j] *= 3;
            for (size_t k = 0; k < b.size(); ++k) c[i][j] += 2.0 * a[i][k] * b[k][j];
        }
    }
    return c;
}

/// With one element of padding after each row or column.
Values stored(const Rows& a, rocsparse_order order = by_column) {
    Values elements;
    for (const Values& line : applied(order == by_row ? N : T, a)) {
        elements.insert(elements.end(), line.begin(), line.end());
        elements.emplace_back(pad);
    }
    return elements;
}

/// Signs of zero depend on the order of a sum, so they do not count.
testing::AssertionResult equals(const Array& array, waveblas_type type, const Values& expected) {
    Values found;
    for (const Element element : array.bits()) found.push_back(format_of(type).decode(element));
    if (found == expected) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << testing::PrintToString(found) << ", expected " << testing::PrintToString(expected);
}

struct Entries {
    Values values, major, minor;

    Entries(const Rows& a, rocsparse_format format) {
        const Rows lines = applied(format == csc ? T : N, a);
        if (format != coo) major.emplace_back(0);
        for (size_t i = 0; i < lines.size(); ++i) {
            for (size_t j = 0; j < lines[i].size(); ++j) {
                if (lines[i][j] == 0.0) continue;
                values.push_back(lines[i][j]);
                minor.emplace_back(j);
                if (format == coo) major.emplace_back(i);
            }
            if (format != coo) major.emplace_back(values.size());
        }
    }
};

struct Storage {
    rocsparse_format format = csr;
    rocsparse_indextype major = i32;
    rocsparse_indextype minor = i32;
    rocsparse_index_base base = zero;
};
constexpr Storage storages[] = {
    {csr}, {csr, i64, i32, one}, {csr, i64, i64}, {csc, i32, i32, one}, {csc, i64, i64},
    {coo}, {coo, i64, i64, one}};

struct Matrix {
    Matrix(waveblas_type type, const Entries& entries, Storage storage = {})
        : nnz(static_cast<int>(entries.values.size())),
          values(type, entries.values),
          major(indices(entries.major, storage.base, storage.major)),
          minor(indices(entries.minor, storage.base, storage.minor)) {}

    int nnz;
    Array values, major, minor;
};

struct Described : Matrix {
    Described(Type type, const Rows& a, Storage s = {})
        : Matrix(type.native, Entries(a, s.format), s),
          descr(create_matrix, s.format, a.size(), a[0].size(), nnz, major, minor, values, s.major,
                s.minor, s.base, type.datatype) {}

    Spmat descr;
};

/// The dense side of a product with `a`, which has its operation applied.
struct Operands {
    Operands(const Rows& a, waveblas_type input, waveblas_type output, int cols = 1,
             rocsparse_operation op_b = N, rocsparse_order b_order = by_column,
             rocsparse_order c_order = by_column)
        : type(output),
          alpha(output, 2),
          beta(output, 3),
          x_rows(sample(input, a[0].size(), cols, 1)),
          y_rows(sample(output, a.size(), cols, 2)),
          x(input, stored(applied(op_b, x_rows), b_order)),
          y(output, stored(y_rows, c_order)),
          expected(stored(product(a, x_rows, y_rows), c_order)) {}

    [[nodiscard]] testing::AssertionResult is_right() const { return equals(y, type, expected); }

    waveblas_type type;
    Scalar alpha, beta;
    Rows x_rows, y_rows;
    Array x, y;
    Values expected;
};

/// Calls `multiply` for each operation and pointer mode, on a 3 x 4 matrix.
template <class Multiply>
void for_each_form(waveblas_type type, rocsparse_format format, Multiply multiply) {
    const Rows a = sample(type, 3, 4, 0, true);
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const auto base = device ? one : zero;
        const Matrix matrix(type, Entries(a, format), {format, i32, i32, base});
        for (const auto op : {N, T, H}) {
            SCOPED_TRACE(testing::Message() << type << ' ' << op << ' ' << device);
            multiply(h, op, applied(op, a), matrix, Descr(base), device);
        }
    }
}

template <class Analyse, class Multiply>
void expect_csrmv(waveblas_type type, Analyse analyse, Multiply csrmv) {
    for_each_form(
        type, csr,
        [&](rocsparse_handle h, rocsparse_operation op, const Rows& a, const Matrix& m,
            const Descr& descr, bool device) {
            const Pointer values(m.values), offsets(m.major), columns(m.minor);
            const Info info;
            const auto check = [&](rocsparse_mat_info given) {
                const Operands v(a, type, type);
                ASSERT_EQ(csrmv(h, op, 3, 4, m.nnz, v.alpha.in(device), descr, values, offsets,
                                columns, given, Pointer(v.x), v.beta.in(device), Pointer(v.y)),
                          success);
                EXPECT_TRUE(v.is_right());
            };
            check(nullptr);
            check(info);
            ASSERT_EQ(analyse(h, op, 3, 4, m.nnz, descr, values, offsets, columns, info), success);
            check(info);
        });
}

TEST_F(SparseProducts, Csrmv) {
    expect_csrmv(WAVEBLAS_F32, rocsparse_scsrmv_analysis, rocsparse_scsrmv);
    expect_csrmv(WAVEBLAS_F64, rocsparse_dcsrmv_analysis, rocsparse_dcsrmv);
    expect_csrmv(WAVEBLAS_C32, rocsparse_ccsrmv_analysis, rocsparse_ccsrmv);
    expect_csrmv(WAVEBLAS_C64, rocsparse_zcsrmv_analysis, rocsparse_zcsrmv);
}

template <class Function>
void expect_coomv(waveblas_type type, Function coomv) {
    for_each_form(type, coo,
                  [&](rocsparse_handle h, rocsparse_operation op, const Rows& a, const Matrix& m,
                      const Descr& descr, bool device) {
                      const Operands v(a, type, type);
                      ASSERT_EQ(coomv(h, op, 3, 4, m.nnz, v.alpha.in(device), descr,
                                      Pointer(m.values), Pointer(m.major), Pointer(m.minor),
                                      Pointer(v.x), v.beta.in(device), Pointer(v.y)),
                                success);
                      EXPECT_TRUE(v.is_right());
                  });
}

TEST_F(SparseProducts, Coomv) {
    in_each_precision(rocsparse_scoomv, rocsparse_dcoomv, rocsparse_ccoomv, rocsparse_zcoomv,
                      [](waveblas_type type, auto coomv) { expect_coomv(type, coomv); });
}

template <class Function>
void expect_csrmm(waveblas_type type, Function csrmm) {
    for_each_form(
        type, csr,
        [&](rocsparse_handle h, rocsparse_operation op, const Rows& a, const Matrix& m,
            const Descr& descr, bool device) {
            for (const auto op_b : {N, T, H}) {
                const Operands v(a, type, type, 2, op_b);
                const int ldb = 1 + (op_b == N ? a[0].size() : 2);
                ASSERT_EQ(csrmm(h, op, op_b, 3, 2, 4, m.nnz, v.alpha.in(device), descr,
                                Pointer(m.values), Pointer(m.major), Pointer(m.minor), Pointer(v.x),
                                ldb, v.beta.in(device), Pointer(v.y), a.size() + 1),
                          success);
                EXPECT_TRUE(v.is_right());
            }
        });
}

TEST_F(SparseProducts, Csrmm) {
    in_each_precision(rocsparse_scsrmm, rocsparse_dcsrmm, rocsparse_ccsrmm, rocsparse_zcsrmm,
                      [](waveblas_type type, auto csrmm) { expect_csrmm(type, csrmm); });
}

TEST_F(SparseProducts, AnEmptyMatrixStillScalesTheOutput) {
    const Descr descr;
    const Scalar two(WAVEBLAS_F32, 2);
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const Pointer s = two.in(device);
        const Array y(WAVEBLAS_F32, {1, 2, pad, 3, 4});
        EXPECT_EQ(rocsparse_scsrmv(h, T, 0, 2, 0, s, descr, nullptr, nullptr, nullptr, nullptr,
                                   nullptr, s, Pointer(y)),
                  success);
        EXPECT_EQ(rocsparse_scoomv(h, N, 2, 0, 0, s, descr, nullptr, nullptr, nullptr, nullptr, s,
                                   Pointer(y)),
                  success);
        EXPECT_EQ(rocsparse_scsrmm(h, T, T, 0, 2, 2, 0, nullptr, descr, nullptr, nullptr, nullptr,
                                   nullptr, -1, s, Pointer(y), 3),
                  success);
        EXPECT_TRUE(y.holds({8, 16, pad, 6, 8}));
    }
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

TEST_F(SparseProducts, Gemmi) {
    expect_gemmi(WAVEBLAS_F32, rocsparse_sgemmi);
    expect_gemmi(WAVEBLAS_F64, rocsparse_dgemmi);
    expect_gemmi(WAVEBLAS_C32, rocsparse_cgemmi);
    expect_gemmi(WAVEBLAS_C64, rocsparse_zgemmi);
}

TEST_F(SparseProducts, GemmiWithoutAProductScalesCAndKeepsItsPadding) {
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

/// Descriptors of the vectors that are longer than the matrix needs.
struct Spmv : Operands {
    Spmv(const Rows& a, Type input = lettered[0], Type output = lettered[0])
        : Operands(a, input.native, output.native),
          compute(output.datatype),
          x_descr(rocsparse_create_dnvec_descr, a[0].size() + 1, Pointer(x), input.datatype),
          y_descr(rocsparse_create_dnvec_descr, a.size() + 1, Pointer(y), output.datatype) {}

    void run(rocsparse_handle h, rocsparse_spmv_stage stage, rocsparse_spmat_descr a,
             rocsparse_operation op = N, bool device = false) const {
        size_t size = 0;
        EXPECT_EQ(rocsparse_spmv(h, op, alpha.in(device), a, x_descr, beta.in(device), y_descr,
                                 compute, alg, stage, &size, nullptr),
                  success);
    }

    rocsparse_spmv_alg alg = rocsparse_spmv_alg_default;
    rocsparse_datatype compute;
    Dnvec x_descr, y_descr;
};

constexpr auto preprocess = rocsparse_spmv_stage_preprocess;
constexpr auto compute = rocsparse_spmv_stage_compute;
constexpr Type bytes{i8_r, WAVEBLAS_I8};
constexpr Type integers{i32_r, WAVEBLAS_I32};

TEST_F(SparseProducts, SpmvInEveryTupleAndFormat) {
    const auto [s, d, c, z] = lettered;
    const std::array<Type, 3> tuples[] = {
        {s, s, s},         {d, d, d}, {c, c, c}, {z, z, z}, {bytes, bytes, integers},
        {bytes, bytes, s}, {s, d, d}, {s, c, c}, {d, z, z}, {c, z, z}};
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        for (const auto& [a_type, x_type, y_type] : tuples) {
            const Rows a = sample(a_type.native, 3, 4, 0, true);
            for (const Storage& storage : storages) {
                const Described matrix(a_type, a, storage);
                for (const auto op : {N, T, H}) {
                    const Spmv v(applied(op, a), x_type, y_type);
                    if (device) v.run(h, preprocess, matrix.descr, op, device);
                    v.run(h, compute, matrix.descr, op, device);
                    ASSERT_TRUE(v.is_right())
                        << a_type.native << ' ' << storage.format << ' ' << op;
                }
            }
        }
    }
}

TEST_F(SparseProducts, MatrixTypes) {
    const Value i(0, 1);
    const Rows lower = {{1, 0}, {2.0 + i, 3}};
    const std::pair<rocsparse_matrix_type, Rows> meanings[] = {
        {rocsparse_matrix_type_symmetric, {{1, 2.0 + i}, {2.0 + i, 3}}},
        {rocsparse_matrix_type_hermitian, {{1, 2.0 - i}, {2.0 + i, 3}}},
        {rocsparse_matrix_type_triangular, lower}};
    const SparseHandle h;
    const Described m(lettered[3], lower);
    for (const auto& [kind, a] : meanings) {
        const Descr descr;
        rocsparse_set_mat_type(descr, kind);
        rocsparse_spmat_set_attribute(m.descr, rocsparse_spmat_matrix_type, &kind, sizeof kind);
        for (const auto op : {N, T, H}) {
            const Spmv generic(applied(op, a), lettered[3], lettered[3]);
            generic.run(h, preprocess, m.descr, op);
            generic.run(h, compute, m.descr, op);
            EXPECT_TRUE(generic.is_right()) << kind << ' ' << op;
            if (kind == rocsparse_matrix_type_hermitian) continue;

            const Operands v(applied(op, a), WAVEBLAS_C64, WAVEBLAS_C64);
            ASSERT_EQ(rocsparse_zcsrmv(h, op, 2, 2, 3, v.alpha.in(false), descr, Pointer(m.values),
                                       Pointer(m.major), Pointer(m.minor), nullptr, Pointer(v.x),
                                       v.beta.in(false), Pointer(v.y)),
                      success);
            EXPECT_TRUE(v.is_right()) << kind << ' ' << op;
        }
    }
}

/// Two matrices of one shape and count of entries, whose rows no one plan could share out.
class SparseAnalyses : public CompatTest {
protected:
    static constexpr int side = 160;

    static Rows top_heavy() {
        Rows a(side, Values(side));
        for (int i = 0; i < side; ++i)
            std::fill_n(a[i].begin(), i < side / 2 ? side : 1, 1 + i % 3);
        return a;
    }

    static void overwrite(const Matrix& matrix, const Rows& a) {
        const Entries entries(a, csr);
        matrix.values.assign(entries.values);
        matrix.major.assign(entries.major);
        matrix.minor.assign(entries.minor);
    }

    const Rows first = top_heavy();
    const Rows second{first.rbegin(), first.rend()};
};

TEST_F(SparseAnalyses, ADescriptorThatChangesLosesItsPlan) {
    const SparseHandle h;
    const std::function<void(const Described&)> announcements[] = {
        [](const Described& m) {
            rocsparse_csr_set_pointers(m.descr, Pointer(m.major), Pointer(m.minor),
                                       Pointer(m.values));
        },
        [](const Described& m) { rocsparse_spmat_set_nnz(m.descr, m.nnz); },
        [&](const Described& m) { Spmv(second).run(h, preprocess, m.descr); },
        [&](const Described& m) { Spmv(second).run(h, preprocess, m.descr, T); }};
    for (const auto& announce : announcements) {
        const Described m(lettered[0], first);
        Spmv(first).run(h, preprocess, m.descr);
        overwrite(m, second);
        announce(m);
        for (const bool again : {false, true}) {
            const Spmv v(second);
            if (again) v.run(h, preprocess, m.descr);
            v.run(h, compute, m.descr);
            EXPECT_TRUE(v.is_right());
        }
    }
}

TEST_F(SparseAnalyses, NewArraysMayHoldAnotherCountOfEntries) {
    const SparseHandle h;
    Rows diagonal(side, Values(side));
    for (int i = 0; i < side; ++i) diagonal[i][i] = 2;
    for (const auto& [before, after] : {std::pair(first, diagonal), std::pair(diagonal, first)}) {
        const Described m(lettered[0], before);
        const Described other(lettered[0], after);
        const Spmv v(after);
        v.run(h, preprocess, m.descr);
        rocsparse_csr_set_pointers(m.descr, Pointer(other.major), Pointer(other.minor),
                                   Pointer(other.values));
        v.run(h, preprocess, m.descr);
        v.run(h, compute, m.descr);
        EXPECT_TRUE(v.is_right());
    }
}

TEST_F(SparseAnalyses, AGraphFollowsOffsetsThatAreRefilledAndAnalysedAgain) {
    const SparseHandle h;
    const Stream stream;
    const Descr descr;
    const Info info;
    const Described m(lettered[0], first);
    const Pointer values(m.values), offsets(m.major), columns(m.minor);
    const Spmv generic(second), typed(second);
    const auto analyse = [&] {
        generic.run(h, preprocess, m.descr);
        EXPECT_EQ(rocsparse_scsrmv_analysis(h, N, side, side, m.nnz, descr, values, offsets,
                                            columns, info),
                  success);
    };
    rocsparse_set_stream(h, stream);
    analyse();
    const Graph graph(stream, [&] {
        generic.run(h, compute, m.descr);
        EXPECT_EQ(rocsparse_scsrmv(h, N, side, side, m.nnz, typed.alpha.in(false), descr, values,
                                   offsets, columns, info, Pointer(typed.x), typed.beta.in(false),
                                   Pointer(typed.y)),
                  success);
        EXPECT_EQ(rocsparse_csrmv_clear(h, info), success);
    });
    overwrite(m, second);
    analyse();
    graph.launch();
    EXPECT_TRUE(generic.is_right());
    EXPECT_TRUE(typed.is_right());
}

TEST_F(SparseAnalyses, TheStreamAlgorithmKeepsNone) {
    const SparseHandle h;
    const Described m(lettered[0], first);
    Spmv v(second);
    v.run(h, preprocess, m.descr);
    v.alg = rocsparse_spmv_alg_csr_stream;
    v.run(h, preprocess, m.descr);
    overwrite(m, second);
    v.run(h, compute, m.descr);
    EXPECT_TRUE(v.is_right());
}

TEST_F(SparseAnalyses, PreprocessingAndNewPointersAreLegalDuringCapture) {
    const SparseHandle h;
    const Stream stream;
    const Described m(lettered[0], first);
    const Described other(lettered[0], second);
    const Spmv v(second);
    rocsparse_set_stream(h, stream);
    v.run(h, preprocess, m.descr);
    const Graph graph(stream, [&] {
        rocsparse_csr_set_pointers(m.descr, Pointer(other.major), Pointer(other.minor),
                                   Pointer(other.values));
        v.run(h, preprocess, m.descr);
        v.run(h, compute, m.descr);
    });
    graph.launch();
    EXPECT_TRUE(v.is_right());
}

TEST_F(SparseAnalyses, ACopyOfAnInfoOutlivesItAndClearingForgets) {
    const SparseHandle h;
    const Descr descr;
    const Matrix m(WAVEBLAS_F32, Entries(first, csr));
    const Pointer values(m.values), offsets(m.major), columns(m.minor);
    const Info copy;
    {
        const Info info;
        ASSERT_EQ(rocsparse_scsrmv_analysis(h, N, side, side, m.nnz, descr, values, offsets,
                                            columns, info),
                  success);
        ASSERT_EQ(rocsparse_copy_mat_info(copy, info), success);
        ASSERT_EQ(rocsparse_csrmv_clear(h, info), success);
    }
    const auto csrmv = [&](const Operands& v, const Descr& given) {
        return rocsparse_scsrmv(h, N, side, side, m.nnz, v.alpha.in(false), given, values, offsets,
                                columns, copy, Pointer(v.x), v.beta.in(false), Pointer(v.y));
    };
    const Operands v(first, WAVEBLAS_F32, WAVEBLAS_F32);
    EXPECT_EQ(csrmv(v, Descr()), invalid_value);
    EXPECT_EQ(csrmv(v, descr), success);
    EXPECT_TRUE(v.is_right());

    ASSERT_EQ(rocsparse_csrmv_clear(h, copy), success);
    overwrite(m, second);
    const Operands w(second, WAVEBLAS_F32, WAVEBLAS_F32);
    EXPECT_EQ(csrmv(w, Descr()), success);
    EXPECT_TRUE(w.is_right());
}

void spmm(rocsparse_handle h, rocsparse_operation op_a, rocsparse_operation op_b, Pointer alpha,
          const Spmat& a, const Dnmat& b, Pointer beta, const Dnmat& c, rocsparse_datatype type) {
    size_t size = 0;
    for (const auto stage : {rocsparse_spmm_stage_buffer_size, rocsparse_spmm_stage_preprocess,
                             rocsparse_spmm_stage_compute}) {
        EXPECT_EQ(rocsparse_spmm(h, op_a, op_b, alpha, a, b, beta, c, type,
                                 rocsparse_spmm_alg_default, stage, &size, nullptr),
                  success);
    }
}

/// Describes the padding too, where the contiguous side is not the one that sets n.
Dnmat padded(const Array& array, int rows, int cols, Type type, rocsparse_order order) {
    const int ld = 1 + (order == by_row ? cols : rows);
    return Dnmat(rocsparse_create_dnmat_descr, order == by_row ? rows : ld, cols, ld,
                 Pointer(array), type.datatype, order);
}

TEST_F(SparseProducts, SpmmInEveryTupleFormatAndLayout) {
    std::vector<std::pair<Type, Type>> tuples{{bytes, integers}, {bytes, lettered[0]}};
    for (const Type& type : lettered) tuples.emplace_back(type, type);
    const SparseHandle handles[] = {SparseHandle(false), SparseHandle(true)};
    int turn = 0;
    for (const auto& [input, output] : tuples) {
        const Rows a = sample(input.native, 3, 4, 0, true);
        for (const Storage& storage : storages) {
            const Described matrix(input, a, storage);
            for (const auto op_a : {N, T, H}) {
                for (const auto op_b : {N, T, H}) {
                    // The layouts and the pointer mode take turns.
                    const auto b_order = (++turn & 1) != 0 ? by_row : by_column;
                    const auto c_order = (turn & 2) != 0 ? by_row : by_column;
                    const bool device = (turn & 4) != 0;
                    const auto [m, k] = op_a == N ? std::pair(3, 4) : std::pair(4, 3);
                    const Operands v(applied(op_a, a), input.native, output.native, 2, op_b,
                                     b_order, c_order);
                    spmm(handles[device], op_a, op_b, v.alpha.in(device), matrix.descr,
                         padded(v.x, op_b == N ? k : 2, op_b == N ? 2 : k, input, b_order),
                         v.beta.in(device), padded(v.y, m, 2, output, c_order), output.datatype);
                    ASSERT_TRUE(v.is_right()) << "turn " << turn;
                }
            }
        }
    }
}

Values operator+(Values first, const Values& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

TEST_F(SparseProducts, SpmmInBatches) {
    constexpr waveblas_type type = WAVEBLAS_F32;
    const Rows a[] = {{{1, 0, 2}, {0, 3, 0}}, {{0, 0, 4}, {5, 6, 0}}};
    const Rows b[] = {sample(type, 3, 2, 0), sample(type, 3, 2, 1)};
    const Rows c = sample(type, 2, 2, 2);
    const Array b_array(type, stored(b[0]) + stored(b[1]));
    const float alpha = 2, beta = 3;
    for (const auto format : {csr, csc, coo}) {
        Entries both(a[0], format);
        const Entries next(a[1], format);
        both.values = both.values + next.values;
        both.major = both.major + next.major;
        both.minor = both.minor + next.minor;
        const Matrix m(type, both);
        for (const auto& [a_count, b_count] : {std::pair(1, 2), std::pair(2, 1), std::pair(2, 2)}) {
            const Spmat a_descr(create_matrix, format, 2, 3, 3, m.major, m.minor, m.values, i32,
                                i32, zero, f32);
            if (format == csr) rocsparse_csr_set_strided_batch(a_descr, a_count, 3, 3);
            if (format == csc) rocsparse_csc_set_strided_batch(a_descr, a_count, 4, 3);
            if (format == coo) rocsparse_coo_set_strided_batch(a_descr, a_count, 3);
            const Array c_array(type, stored(c) + stored(c));
            const Dnmat b_descr = padded(b_array, 3, 2, lettered[0], by_column);
            const Dnmat c_descr = padded(c_array, 2, 2, lettered[0], by_column);
            rocsparse_dnmat_set_strided_batch(b_descr, b_count, 8);
            rocsparse_dnmat_set_strided_batch(c_descr, 2, 6);

            spmm(SparseHandle(), N, N, &alpha, a_descr, b_descr, &beta, c_descr, f32);

            EXPECT_TRUE(c_array.holds(stored(product(a[0], b[0], c)) +
                                      stored(product(a[a_count - 1], b[b_count - 1], c))))
                << format << ' ' << a_count << ' ' << b_count;
        }
    }
}

}  // namespace
}  // namespace waveblas::clients::sparse
