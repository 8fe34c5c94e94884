// Results of the sparse products, and the life of their analyses. Values are small integers, so
// results are exact.
#include <algorithm>
#include <functional>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::products {
namespace {

using SparseProducts = NeedsDevice;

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

Entries entries_of(const Rows& a, rocsparse_format format = csr) {
    const Rows lines = applied(format == csc ? T : N, a);
    Entries entries;
    if (format != coo) entries.major.emplace_back(0);
    for (size_t i = 0; i < lines.size(); ++i) {
        for (size_t j = 0; j < lines[i].size(); ++j) {
            if (lines[i][j] == 0.0) continue;
            entries.values.push_back(lines[i][j]);
            entries.minor.emplace_back(j);
            if (format == coo) entries.major.emplace_back(i);
        }
        if (format != coo) entries.major.emplace_back(entries.values.size());
    }
    return entries;
}

Matrix matrix_of(const Rows& a, Type type = floats, Storage storage = {}) {
    return Matrix(type, a.size(), a[0].size(), entries_of(a, storage.format), storage);
}

constexpr Storage storages[] = {
    {csr}, {csr, one, i64},     {csr, zero, i64, i64}, {csc, one}, {csc, zero, i64, i64},
    {coo}, {coo, one, i64, i64}};
constexpr int size_stage = 1, preprocess = 2, compute = 3;  // Of spmv and spmm.

Dnmat padded(Pointer array, const Rows& a, Type type = floats, rocsparse_order order = by_column) {
    const size_t rows = a.size(), cols = a[0].size(), ld = 1 + (order == by_row ? cols : rows);
    return Dnmat(order == by_row ? rows : ld, cols, ld, array, type.datatype, order);
}

struct Layout {
    int cols = 1;
    rocsparse_operation op_b = N;
    rocsparse_order b = by_column, c = by_column;
};

/// The dense side of 2 op(a) x + 3 y. Descriptors cover the padding too, unless it would set n.
struct Product {
    explicit Product(const Rows& a, rocsparse_operation op = N, Type input = floats,
                     Type output = floats, Layout layout = {})
        : type(output),
          op_a(op),
          shape(layout),
          x_rows(sample(input.native, applied(op, a)[0].size(), layout.cols, 1)),
          y_rows(sample(output.native, applied(op, a).size(), layout.cols, 2)),
          x(input.native, stored(applied(layout.op_b, x_rows), layout.b)),
          y(output.native, stored(y_rows, layout.c)),
          expected(stored(product(applied(op, a), x_rows, y_rows), layout.c)),
          x_vector(x_rows.size() + 1, x, input.datatype),
          y_vector(y_rows.size() + 1, y, output.datatype),
          b(padded(x, applied(layout.op_b, x_rows), input, layout.b)),
          c(padded(y, y_rows, output, layout.c)) {}

    /// `given` has what is particular to the call: its stage, algorithm, info or descr.
    [[nodiscard]] rocsparse_status call(const SparseHandle& h, std::string_view family,
                                        const Matrix& a, Arguments given = {}) const {
        size_t size = 0;
        given.trans_a = op_a;
        given.trans_b = shape.op_b;
        given.alpha = alpha.in(h.on_device);
        given.beta = beta.in(h.on_device);
        given.x = family == "spmv" ? x_vector.data() : x.data();
        given.y = family == "spmv" ? y_vector.data() : y.data();
        given.mat_b = b;
        given.mat_c = c;
        given.compute_type = type.datatype;
        given.buffer_size = &size;
        return a.call(h, family, given);
    }

    void run(const SparseHandle& h, std::string_view family, const Matrix& a,
             const Arguments& given = {}) const {
        EXPECT_EQ(call(h, family, a, given), success) << family;
    }

    /// Signs of zero depend on the order of a sum, so they do not count.
    [[nodiscard]] testing::AssertionResult is_right() const {
        if (y.values() == expected) return testing::AssertionSuccess();
        return testing::AssertionFailure() << testing::PrintToString(y.values()) << ", expected "
                                           << testing::PrintToString(expected);
    }

    Type type;
    rocsparse_operation op_a;
    Layout shape;
    Scalar alpha{type.native, 2}, beta{type.native, 3};
    Rows x_rows, y_rows;
    Buffer x, y;
    Values expected;
    Dnvec x_vector, y_vector;
    Dnmat b, c;
};

/// Calls `multiply` for each type, pointer mode and operation, on a 3 x 4 matrix.
void for_each_form(rocsparse_format format, const auto& multiply) {
    for (const Type& type : lettered) {
        const Rows a = sample(type.native, 3, 4, 0, true);
        for (const bool device : {false, true}) {
            const Matrix matrix = matrix_of(a, type, {format, device ? one : zero});
            for (const auto op : {N, T, H}) {
                SCOPED_TRACE(testing::Message() << type.native << ' ' << op << ' ' << device);
                multiply(SparseHandle(device), op, a, matrix);
            }
        }
    }
}

TEST_F(SparseProducts, Csrmv) {
    for_each_form(csr, [](const SparseHandle& h, auto op, const Rows& a, const Matrix& m) {
        const Info fresh, analysed;
        ASSERT_EQ(m.call(h, "csrmv_analysis", {.trans_a = op, .info = analysed}), success);
        for (const Pointer info : {Pointer(nullptr), Pointer(fresh), Pointer(analysed)}) {
            const Product v(a, op, m.type, m.type);
            v.run(h, "csrmv", m, {.info = info});
            EXPECT_TRUE(v.is_right());
        }
    });
}

TEST_F(SparseProducts, Coomv) {
    for_each_form(coo, [](const SparseHandle& h, auto op, const Rows& a, const Matrix& m) {
        const Product v(a, op, m.type, m.type);
        v.run(h, "coomv", m);
        EXPECT_TRUE(v.is_right());
    });
}

TEST_F(SparseProducts, Csrmm) {
    for_each_form(csr, [](const SparseHandle& h, auto op, const Rows& a, const Matrix& m) {
        for (const auto op_b : {N, T, H}) {
            const Product v(a, op, m.type, m.type, {2, op_b});
            const int ldb = 1 + (op_b == N ? v.x_rows.size() : 2), ldc = 1 + v.y_rows.size();
            v.run(h, "csrmm", m, {.n = 2, .b = v.x, .c = v.y, .ldb = ldb, .ldc = ldc});
            EXPECT_TRUE(v.is_right());
        }
    });
}

TEST_F(SparseProducts, AnEmptyMatrixStillScalesTheOutput) {
    const Descr descr;
    const Scalar two(WAVEBLAS_F32, 2);
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const Pointer s = two.in(device);
        const Buffer y(WAVEBLAS_F32, {1, 2, pad, 3, 4});
        EXPECT_EQ(rocsparse_scsrmv(h, T, 0, 2, 0, s, descr, nullptr, nullptr, nullptr, nullptr,
                                   nullptr, s, y),
                  success);
        EXPECT_EQ(
            rocsparse_scoomv(h, N, 2, 0, 0, s, descr, nullptr, nullptr, nullptr, nullptr, s, y),
            success);
        EXPECT_TRUE(gives(rocsparse_scsrmm(h, T, T, 0, 2, 2, 0, nullptr, descr, nullptr, nullptr,
                                           nullptr, nullptr, -1, s, y, 3),
                          y, {8, 16, pad, 6, 8}));
    }
}

/// A is 2 x 4. B is 3 x 4: its first row is unsorted, its second empty, and its third repeats.
void expect_gemmi(Type letter) {
    const waveblas_type type = letter.native;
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
        const Buffer a(type, a_values), c(type, c_values);
        const Matrix b(letter, 3, 4, {b_values, {0, 2, 2, 4}, {3, 0, 2, 2}},
                       {csr, device ? one : zero});
        const Scalar alpha_scalar(type, alpha), beta_scalar(type, beta);
        const Arguments given{.trans_b = T,
                              .m = 2,
                              .alpha = alpha_scalar.in(device),
                              .beta = beta_scalar.in(device),
                              .a = a,
                              .c = c,
                              .lda = 3,
                              .ldc = 4};
        EXPECT_TRUE(gives(b.call(SparseHandle(device), "gemmi", given), c, expected));
    }
}

TEST_F(SparseProducts, Gemmi) {
    for (const Type& type : lettered) expect_gemmi(type);
}

TEST_F(SparseProducts, GemmiWithoutAProductScalesCAndKeepsItsPadding) {
    const Buffer poison(WAVEBLAS_F32, {nan, nan});
    const Buffer empty = indices({0, 0, 0});
    const Buffer offsets = indices({0, 1, 2});
    const Scalar two(WAVEBLAS_F32, 2);
    const Scalar none(WAVEBLAS_F32, 0);
    const Descr descr;
    for (const bool device : {false, true}) {
        const SparseHandle h(device);
        const Buffer c(WAVEBLAS_F32, {1, 2, pad, 3, 4, pad});
        const Pointer beta = two.in(device);
        EXPECT_TRUE(gives(rocsparse_sgemmi(h, N, T, 2, 2, 0, 0, nullptr, nullptr, 2, descr, nullptr,
                                           empty, nullptr, beta, c, 3),
                          c, {2, 4, pad, 6, 8, pad}));
        ASSERT_EQ(rocsparse_sgemmi(h, N, T, 2, 2, 1, 0, beta, poison, 2, descr, nullptr, empty,
                                   nullptr, beta, c, 3),
                  success);
        EXPECT_TRUE(gives(rocsparse_sgemmi(h, N, T, 2, 2, 1, 2, none.in(device), poison, 2, descr,
                                           poison, offsets, empty, beta, c, 3),
                          c, {8, 16, pad, 24, 32, pad}));
    }
}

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
                const Matrix matrix = matrix_of(a, a_type, storage);
                for (const auto op : {N, T, H}) {
                    const Product v(a, op, x_type, y_type);
                    if (device) v.run(h, "spmv", matrix, {.stage = preprocess});
                    v.run(h, "spmv", matrix);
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
    const Matrix m = matrix_of(lower, lettered[3]);
    for (const auto& [kind, a] : meanings) {
        rocsparse_set_mat_type(m.descr, kind);
        rocsparse_spmat_set_attribute(m.generic, rocsparse_spmat_matrix_type, &kind, sizeof kind);
        for (const auto op : {N, T, H}) {
            const Product generic(a, op, m.type, m.type), typed(a, op, m.type, m.type);
            generic.run(h, "spmv", m, {.stage = preprocess});
            generic.run(h, "spmv", m);
            EXPECT_TRUE(generic.is_right()) << kind << ' ' << op;
            if (kind == rocsparse_matrix_type_hermitian) continue;
            typed.run(h, "csrmv", m);
            EXPECT_TRUE(typed.is_right()) << kind << ' ' << op;
        }
    }
}

/// Two matrices of one shape and count of entries, for which no one plan would do.
class SparseAnalyses : public NeedsDevice {
protected:
    static constexpr int side = 160;

    static Rows top_heavy() {
        Rows a(side, Values(side));
        for (int i = 0; i < side; ++i)
            std::fill_n(a[i].begin(), i < side / 2 ? side : 1, 1 + i % 3);
        return a;
    }

    static void overwrite(const Matrix& matrix, const Rows& a) {
        const Entries entries = entries_of(a);
        matrix.values.assign(entries.values);
        matrix.major.assign(entries.major);
        matrix.minor.assign(entries.minor);
    }

    static void set_pointers(const Matrix& matrix, const Matrix& to) {
        rocsparse_csr_set_pointers(matrix.generic, to.major, to.minor, to.values);
    }

    const Rows first = top_heavy();
    const Rows second{first.rbegin(), first.rend()};
};

TEST_F(SparseAnalyses, ADescriptorThatChangesLosesItsPlan) {
    const SparseHandle h;
    const std::function<void(const Matrix&)> announcements[] = {
        [](const Matrix& m) { set_pointers(m, m); },
        [](const Matrix& m) { rocsparse_spmat_set_nnz(m.generic, m.nnz); },
        [&](const Matrix& m) { Product(second).run(h, "spmv", m, {.stage = preprocess}); },
        [&](const Matrix& m) { Product(second, T).run(h, "spmv", m, {.stage = preprocess}); }};
    for (const auto& announce : announcements) {
        const Matrix m = matrix_of(first);
        Product(first).run(h, "spmv", m, {.stage = preprocess});
        overwrite(m, second);
        announce(m);
        for (const bool again : {false, true}) {
            const Product v(second);
            if (again) v.run(h, "spmv", m, {.stage = preprocess});
            v.run(h, "spmv", m);
            EXPECT_TRUE(v.is_right());
        }
    }
}

TEST_F(SparseAnalyses, NewArraysMayHoldAnotherCountOfEntries) {
    const SparseHandle h;
    Rows diagonal(side, Values(side));
    for (int i = 0; i < side; ++i) diagonal[i][i] = 2;
    for (const auto& [before, after] : {std::pair(first, diagonal), std::pair(diagonal, first)}) {
        const Matrix m = matrix_of(before), other = matrix_of(after);
        const Product v(after);
        v.run(h, "spmv", m, {.stage = preprocess});
        set_pointers(m, other);
        v.run(h, "spmv", m, {.stage = preprocess});
        v.run(h, "spmv", m);
        EXPECT_TRUE(v.is_right());
    }
}

TEST_F(SparseAnalyses, AGraphFollowsOffsetsThatAreRefilledAndAnalysedAgain) {
    const SparseHandle h;
    const Stream stream;
    const Info info;
    const Matrix m = matrix_of(first);
    const Product generic(second), typed(second);
    const auto analyse = [&] {
        generic.run(h, "spmv", m, {.stage = preprocess});
        typed.run(h, "csrmv_analysis", m, {.info = info});
    };
    rocsparse_set_stream(h, stream);
    analyse();
    const Graph graph(stream, [&] {
        generic.run(h, "spmv", m);
        typed.run(h, "csrmv", m, {.info = info});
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
    const Matrix m = matrix_of(first);
    const Product v(second);
    v.run(h, "spmv", m, {.stage = preprocess});
    v.run(h, "spmv", m, {.alg = rocsparse_spmv_alg_csr_stream, .stage = preprocess});
    overwrite(m, second);
    v.run(h, "spmv", m, {.alg = rocsparse_spmv_alg_csr_stream});
    EXPECT_TRUE(v.is_right());
}

TEST_F(SparseAnalyses, PreprocessingAndNewPointersAreLegalDuringCapture) {
    const SparseHandle h;
    const Stream stream;
    const Matrix m = matrix_of(first), other = matrix_of(second);
    const Product v(second);
    rocsparse_set_stream(h, stream);
    v.run(h, "spmv", m, {.stage = preprocess});
    const Graph graph(stream, [&] {
        set_pointers(m, other);
        v.run(h, "spmv", m, {.stage = preprocess});
        v.run(h, "spmv", m);
    });
    graph.launch();
    EXPECT_TRUE(v.is_right());
}

TEST_F(SparseAnalyses, ACopyOfAnInfoOutlivesItAndClearingForgets) {
    const SparseHandle h;
    const Matrix m = matrix_of(first);
    const Product v(first), w(second);
    const Info copy;
    {
        const Info info;
        v.run(h, "csrmv_analysis", m, {.info = info});
        ASSERT_EQ(rocsparse_copy_mat_info(copy, info), success);
        ASSERT_EQ(rocsparse_csrmv_clear(h, info), success);
    }
    EXPECT_EQ(v.call(h, "csrmv", m, {.descr = Descr(), .info = copy}), invalid_value);
    v.run(h, "csrmv", m, {.info = copy});
    EXPECT_TRUE(v.is_right());

    ASSERT_EQ(rocsparse_csrmv_clear(h, copy), success);
    overwrite(m, second);
    w.run(h, "csrmv", m, {.descr = Descr(), .info = copy});
    EXPECT_TRUE(w.is_right());
}

TEST_F(SparseProducts, SpmmInEveryTupleFormatAndLayout) {
    std::vector<std::pair<Type, Type>> tuples{{bytes, integers}, {bytes, floats}};
    for (const Type& type : lettered) tuples.emplace_back(type, type);
    const SparseHandle handles[] = {SparseHandle(false), SparseHandle(true)};
    int turn = 0;
    for (const auto& [input, output] : tuples) {
        const Rows a = sample(input.native, 3, 4, 0, true);
        for (const Storage& storage : storages) {
            const Matrix matrix = matrix_of(a, input, storage);
            for (const auto op_a : {N, T, H}) {
                for (const auto op_b : {N, T, H}) {
                    // The layouts and the pointer mode alternate.
                    const auto b_order = (++turn & 1) != 0 ? by_row : by_column;
                    const auto c_order = (turn & 2) != 0 ? by_row : by_column;
                    const Product v(a, op_a, input, output, {2, op_b, b_order, c_order});
                    for (const int stage : {size_stage, preprocess, compute}) {
                        v.run(handles[turn / 4 % 2], "spmm", matrix, {.stage = stage});
                    }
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
    const Buffer b_array(type, stored(b[0]) + stored(b[1]));
    const float alpha = 2, beta = 3;
    for (const auto format : {csr, csc, coo}) {
        const Entries e[] = {entries_of(a[0], format), entries_of(a[1], format)};
        const Buffer values(type, e[0].values + e[1].values);
        const Buffer major = indices(e[0].major + e[1].major),
                     minor = indices(e[0].minor + e[1].minor);
        for (const auto& [a_count, b_count] : {std::pair(1, 2), std::pair(2, 1), std::pair(2, 2)}) {
            const Spmat a_descr(format, 2, 3, 3, major, minor, values);
            if (format == csr) rocsparse_csr_set_strided_batch(a_descr, a_count, 3, 3);
            if (format == csc) rocsparse_csc_set_strided_batch(a_descr, a_count, 4, 3);
            if (format == coo) rocsparse_coo_set_strided_batch(a_descr, a_count, 3);
            const Buffer c_array(type, stored(c) + stored(c));
            const Dnmat b_descr = padded(b_array, b[0]), c_descr = padded(c_array, c);
            rocsparse_dnmat_set_strided_batch(b_descr, b_count, 8);
            rocsparse_dnmat_set_strided_batch(c_descr, 2, 6);

            size_t size = 0;
            for (const Enum stage : {size_stage, preprocess, compute}) {
                EXPECT_EQ(rocsparse_spmm(SparseHandle(), N, N, &alpha, a_descr, b_descr, &beta,
                                         c_descr, f32, default_alg, stage, &size, nullptr),
                          success);
            }

            EXPECT_TRUE(c_array.holds(stored(product(a[0], b[0], c)) +
                                      stored(product(a[a_count - 1], b[b_count - 1], c))))
                << format << ' ' << a_count << ' ' << b_count;
        }
    }
}

}  // namespace
}  // namespace waveblas::clients::sparse::products
