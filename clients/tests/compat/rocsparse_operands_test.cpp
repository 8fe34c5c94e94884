// What routines make of all that a descriptor says: its sizes, its count, its type and its batch.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::operands {
namespace {

constexpr float alpha = 1, beta = 0;
constexpr Enum compute = rocsparse_spmv_stage_compute;  // And that of spmm.

using SparseOperands = NeedsDevice;

Dnmat matrix(const Buffer& a, int rows = 2, int cols = 2, int ld = 2) {
    return {rows, cols, ld, a};
}

/// [2 0; 3 4], a dense operand of ones, and an output that starts as padding.
struct Arrays {
    SparseHandle h;
    Buffer values{WAVEBLAS_F32, {2, 3, 4}};
    Buffer offsets = indices({0, 1, 3}), rows = indices({0, 1, 1}), columns = indices({0, 0, 1});
    Buffer ones{WAVEBLAS_F32, Values(6, 1)}, output{WAVEBLAS_F32, Values(6, pad)};

    [[nodiscard]] Spmat sparse(rocsparse_format format = csr) const {
        return {format, 2, 2, 3, format == coo ? rows : offsets, columns, values};
    }

    [[nodiscard]] rocsparse_status spmv(const Spmat& a, int x_size = 2, int y_size = 2,
                                        rocsparse_operation op = N) const {
        return rocsparse_spmv(h, op, &alpha, a, Dnvec(x_size, ones), &beta, Dnvec(y_size, output),
                              f32, default_alg, compute, nullptr, untouchable());
    }

    [[nodiscard]] rocsparse_status spmm(const Spmat& a, const Dnmat& b, const Dnmat& c,
                                        rocsparse_operation op_a = N,
                                        rocsparse_operation op_b = N) const {
        return rocsparse_spmm(h, op_a, op_b, &alpha, a, b, &beta, c, f32, default_alg, compute,
                              nullptr, untouchable());
    }

    [[nodiscard]] rocsparse_status spmm(const Spmat& a, rocsparse_operation op = N) const {
        return spmm(a, matrix(ones), matrix(output), op);
    }

    [[nodiscard]] rocsparse_status to_dense(const Spmat& a) const {
        return rocsparse_sparse_to_dense(h, a, matrix(output), default_alg, nullptr, untouchable());
    }

    /// Whether the call succeeded, and the output starts with `expected` and is otherwise
    /// untouched. Resets it.
    [[nodiscard]] testing::AssertionResult wrote(rocsparse_status status, Values expected) const {
        expected.resize(6, pad);
        testing::AssertionResult result = gives(status, output, expected);
        output.assign(Values(6, pad));
        return result;
    }

    [[nodiscard]] testing::AssertionResult wrote_nothing() const { return wrote(success, {}); }
};

TEST_F(SparseOperands, ProductsRefuseShortOnesAndTakeLongOnes) {
    const Arrays p;
    const Spmat a = p.sparse();
    EXPECT_EQ(p.spmv(a, 1, 2), invalid_size);
    EXPECT_EQ(p.spmv(a, 2, 1), invalid_size);
    EXPECT_EQ(p.spmm(a, matrix(p.ones, 1, 2), matrix(p.output)), invalid_size);
    EXPECT_EQ(p.spmm(a, matrix(p.ones, 2, 1), matrix(p.output)), invalid_size);
    EXPECT_EQ(p.spmm(a, matrix(p.ones), matrix(p.output, 1, 2)), invalid_size);
    EXPECT_EQ(p.spmm(a, matrix(p.ones, 2, 3), matrix(p.output, 2, 3), N, T), invalid_size);
    const Spmat wide(csr, 2, 3, 3, p.offsets, p.columns, p.values);
    EXPECT_EQ(p.spmv(wide, 3, 2, T), invalid_size);
    EXPECT_EQ(p.spmm(wide, T), invalid_size);
    EXPECT_TRUE(p.wrote_nothing());

    EXPECT_TRUE(p.wrote(p.spmv(a, 3, 3), {2, 7}));
    EXPECT_TRUE(p.wrote(p.spmm(a, matrix(p.ones, 3, 2, 3), matrix(p.output, 3, 1, 3)), {2, 7}));
}

TEST_F(SparseOperands, InProductsTheOffsetsDecideWhateverTheCount) {
    const Arrays p;
    const Descr descr;
    const Pointer values = p.values, offsets = p.offsets, columns = p.columns, x = p.ones,
                  y = p.output;
    for (const int nnz : {0, 1, 4}) {
        SCOPED_TRACE(nnz);
        const Spmat a(csr, 2, 2, nnz, untouchable(), untouchable(), untouchable());
        ASSERT_EQ(rocsparse_csr_set_pointers(a, offsets, columns, values), success);
        EXPECT_TRUE(p.wrote(p.spmv(a), {2, 7}));
        EXPECT_TRUE(p.wrote(p.spmv(a, 2, 2, T), {5, 4}));
        EXPECT_TRUE(p.wrote(p.spmm(a), {2, 7, 2, 7}));
        EXPECT_TRUE(p.wrote(p.spmm(a, T), {5, 4, 5, 4}));
        EXPECT_TRUE(p.wrote(rocsparse_sgemmi(p.h, N, T, 1, 2, 2, nnz, &alpha, x, 1, descr, values,
                                             offsets, columns, &beta, y, 1),
                            {2, 7}));
        const Info info;
        ASSERT_EQ(
            rocsparse_scsrmv_analysis(p.h, N, 2, 2, nnz, descr, values, offsets, columns, info),
            success);
        EXPECT_TRUE(p.wrote(rocsparse_scsrmv(p.h, N, 2, 2, nnz, &alpha, descr, values, offsets,
                                             columns, info, x, &beta, y),
                            {2, 7}));
    }
}

TEST_F(SparseOperands, ADenseVectorMustBeAsLongAsTheSparseOne) {
    const Arrays p;
    const Spvec x(4, 3, p.offsets, p.values);
    const Dnvec y(3, p.output);
    float sum = pad;
    EXPECT_EQ(rocsparse_scatter(p.h, x, y), invalid_size);
    EXPECT_EQ(rocsparse_gather(p.h, y, x), invalid_size);
    EXPECT_EQ(rocsparse_axpby(p.h, &alpha, x, &beta, y), invalid_size);
    EXPECT_EQ(rocsparse_spvv(p.h, N, x, y, &sum, f32, nullptr, untouchable()), invalid_size);
    EXPECT_TRUE(p.wrote_nothing());
    EXPECT_TRUE(p.values.holds({2, 3, 4}));
    EXPECT_EQ(sum, pad);

    EXPECT_TRUE(
        p.wrote(rocsparse_axpby(p.h, &alpha, x, &beta, Dnvec(5, p.output)), {2, 3, 0, 4, 0}));
}

TEST_F(SparseOperands, DenseToSparseNeedsRoomForTheShapeAndTheEntries) {
    const Arrays p;
    const Dnmat a = matrix(p.ones);
    const Buffer counts = indices({2, 2});
    const Buffer offsets = indices(Values(5, pad)), columns = indices(Values(5, pad));
    const auto sparse = [&](int rows, int cols, int nnz) {
        return Spmat(csr, rows, cols, nnz, offsets, columns, p.output);
    };
    size_t size = 0;
    const auto convert = [&](const Spmat& b) {
        return rocsparse_dense_to_sparse(p.h, a, b, default_alg, &size, counts);
    };
    EXPECT_EQ(convert(sparse(1, 4, 4)), invalid_size);
    EXPECT_EQ(convert(sparse(4, 1, 4)), invalid_size);
    EXPECT_EQ(convert(sparse(2, 2, 3)), invalid_size);
    EXPECT_TRUE(p.wrote_nothing());
    EXPECT_TRUE(offsets.holds(Values(5, pad)));

    const Spmat larger = sparse(4, 3, 5);
    int64_t nnz = 0;
    EXPECT_TRUE(p.wrote(convert(larger), {1, 1, 1, 1}));
    EXPECT_TRUE(offsets.holds({0, 2, 4, 4, 4}));
    EXPECT_TRUE(columns.holds({0, 1, 0, 1, pad}));
    rocsparse_spmat_get_nnz(larger, &nnz);
    EXPECT_EQ(nnz, 4);
}

TEST_F(SparseOperands, DenseToSparseOfZerosNeedsNoArraysForEntries) {
    const SparseHandle h;
    const Buffer zeros(WAVEBLAS_F32, Values(6));
    const auto expect_offsets = [&](rocsparse_format format, int rows, const Values& expected) {
        const Dnmat a = matrix(zeros, rows, 3);
        const Buffer offsets = indices(Values(4, pad - 1), one);
        const Pointer major = format == coo ? Pointer(nullptr) : Pointer(offsets);
        const Spmat b(format, rows, 3, 0, major, nullptr, nullptr, i32, i32, one, f32);
        size_t size = 0;
        ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, default_alg, &size, nullptr), success);
        const DeviceBuffer buffer(size);
        ASSERT_EQ(rocsparse_dense_to_sparse(h, a, b, default_alg, nullptr, buffer.data()), success);
        EXPECT_TRUE(gives(rocsparse_dense_to_sparse(h, a, b, default_alg, &size, buffer.data()),
                          offsets, expected))
            << format;
    };
    expect_offsets(csr, 2, {1, 1, 1, pad});
    expect_offsets(csr, 0, {1, pad, pad, pad});
    expect_offsets(csc, 2, {1, 1, 1, 1});
    expect_offsets(coo, 2, Values(4, pad));
}

TEST_F(SparseOperands, ValuesArePermutedInPlace) {
    const Arrays p;
    const Pointer values = p.values;
    const Buffer order = indices({2, 0, 1});
    EXPECT_TRUE(gives(rocsparse_sgthr(p.h, 3, values, values, order, zero), p.values, {4, 2, 3}));
    EXPECT_TRUE(gives(rocsparse_ssctr(p.h, 3, values, order, values, zero), p.values, {2, 3, 4}));
}

TEST_F(SparseOperands, AnOutputThatOverlapsAnInputIsRefused) {
    const Arrays p;
    const Pointer values = p.values, offsets = p.offsets, columns = p.columns;
    const Buffer order = indices({2, 0, 1});
    EXPECT_EQ(rocsparse_sgthrz(p.h, 3, values, values, order, zero), invalid_value);
    EXPECT_EQ(rocsparse_scsr2csc(p.h, 2, 2, 3, values, offsets, columns, values, columns, offsets,
                                 rocsparse_action_numeric, zero, untouchable()),
              invalid_value);
    EXPECT_TRUE(p.values.holds({2, 3, 4}));
    EXPECT_TRUE(p.offsets.holds({0, 1, 3}));
    EXPECT_TRUE(p.columns.holds({0, 0, 1}));
}

TEST_F(SparseOperands, OnlySpmvMirrorsEntries) {
    const Arrays p;
    for (const auto format : {csr, coo}) {
        const Spmat a = p.sparse(format);
        for (const auto type : {rocsparse_matrix_type_symmetric, rocsparse_matrix_type_hermitian}) {
            rocsparse_spmat_set_attribute(a, rocsparse_spmat_matrix_type, &type, sizeof type);
            EXPECT_TRUE(p.wrote(p.spmv(a), {5, 7}));
            EXPECT_EQ(p.spmm(a), not_implemented);
            EXPECT_EQ(p.to_dense(a), not_implemented);
            EXPECT_TRUE(p.wrote_nothing());
        }
        const auto type = rocsparse_matrix_type_triangular;
        rocsparse_spmat_set_attribute(a, rocsparse_spmat_matrix_type, &type, sizeof type);
        EXPECT_TRUE(p.wrote(p.spmv(a), {2, 7}));
        EXPECT_TRUE(p.wrote(p.spmm(a), {2, 7, 2, 7}));
    }
}

TEST_F(SparseOperands, NoRoutineIgnoresAUnitDiagonal) {
    constexpr auto unit = rocsparse_diag_type_unit;
    const Arrays p;
    const Pointer values = p.values, offsets = p.offsets, rows = p.rows, columns = p.columns,
                  x = p.ones, y = p.output, never = untouchable();
    for (const auto type : {rocsparse_matrix_type_general, rocsparse_matrix_type_symmetric,
                            rocsparse_matrix_type_triangular}) {
        const Descr d;
        rocsparse_set_mat_type(d, type);
        rocsparse_set_mat_diag_type(d, unit);
        std::vector statuses{
            rocsparse_scsrmv_analysis(p.h, N, 2, 2, 3, d, values, offsets, columns, Info()),
            rocsparse_scsrmv(p.h, N, 2, 2, 3, &alpha, d, values, offsets, columns, nullptr, x,
                             &beta, y),
            rocsparse_scoomv(p.h, N, 2, 2, 3, &alpha, d, values, rows, columns, x, &beta, y),
            rocsparse_scsrmm(p.h, N, N, 2, 2, 2, 3, &alpha, d, values, offsets, columns, x, 2,
                             &beta, y, 2),
            rocsparse_sgemmi(p.h, N, T, 2, 2, 2, 3, &alpha, x, 2, d, values, offsets, columns,
                             &beta, y, 2),
            rocsparse_scsr2dense(p.h, 2, 2, d, values, offsets, columns, y, 2),
            rocsparse_scoo2dense(p.h, 2, 2, 3, d, values, rows, columns, y, 2),
            rocsparse_sdense2csr(p.h, 2, 2, d, x, 2, never, y, never, never)};
        for (const auto format : {csr, coo}) {
            const Spmat a = p.sparse(format);
            rocsparse_spmat_set_attribute(a, rocsparse_spmat_matrix_type, &type, sizeof type);
            rocsparse_spmat_set_attribute(a, rocsparse_spmat_diag_type, &unit, sizeof unit);
            statuses.insert(statuses.end(), {p.spmv(a), p.spmm(a), p.to_dense(a)});
        }
        EXPECT_EQ(statuses, std::vector(statuses.size(), not_implemented)) << type;
    }
    EXPECT_TRUE(p.wrote_nothing());
}

TEST_F(SparseOperands, OnlySpmmTakesBatches) {
    const Arrays p;
    const Spmat single = p.sparse(), batch = p.sparse();
    const Dnmat dense = matrix(p.output), dense_batch = matrix(p.output);
    rocsparse_csr_set_strided_batch(batch, 2, 0, 0);
    rocsparse_dnmat_set_strided_batch(dense_batch, 2, 4);
    size_t size = 0;
    EXPECT_EQ(p.spmv(batch), not_implemented);
    EXPECT_EQ(p.to_dense(batch), not_implemented);
    EXPECT_EQ(rocsparse_sparse_to_dense(p.h, single, dense_batch, default_alg, &size, &size),
              not_implemented);
    EXPECT_EQ(rocsparse_dense_to_sparse(p.h, dense_batch, single, default_alg, &size, nullptr),
              not_implemented);
    EXPECT_EQ(rocsparse_dense_to_sparse(p.h, dense, batch, default_alg, &size, nullptr),
              not_implemented);
    EXPECT_TRUE(p.wrote_nothing());
}

}  // namespace
}  // namespace waveblas::clients::sparse::operands
