// Spoils each argument of a good call in turn. The call must fail with the right status, name the
// argument, and write nothing.
#include <string>

#include "tests/support/fixture.hpp"
#include "tests/support/spoiled_views.hpp"

namespace waveblas::clients::arguments_test {
namespace {

class BadArguments : public DeviceTest {
protected:
    /// Checks the outcome of a call that was to write the output of `routine`.
    void expect_refusal(const Case& routine, waveblas_status status, waveblas_status expected,
                        const std::string& message) const {
        EXPECT_EQ(status, expected);
        EXPECT_TRUE(contains(waveblas_last_error(handle()), message));
        EXPECT_TRUE(is_untouched(routine));
    }

    /// The message must begin with `prefix`: the routine's name, then the argument's.
    template <class Routine, class Arguments, class View>
    void expect_each_refused(const Routine& routine, const std::string& prefix,
                             View Arguments::* argument, const Faults<View>& faults) const {
        for (const auto& [what, status, spoil] : faults) {
            SCOPED_TRACE(prefix + ", " + what);
            Arguments arguments = routine.arguments();
            spoil(arguments.*argument);
            expect_refusal(routine, arguments.call(handle()), status, prefix);
        }
    }

    /// For faults that lie between arguments. The error must contain the fault's text.
    template <class Routine, class Arguments>
    void expect_each_refused(Routine& routine, const Faults<Arguments>& faults) const {
        for (const auto& [message, status, spoil] : faults) {
            SCOPED_TRACE(message);
            Arguments arguments = routine.arguments();
            spoil(arguments);
            expect_refusal(routine, arguments.call(handle()), status, message);
        }
        EXPECT_EQ(routine.enqueue(nullptr), WAVEBLAS_INVALID_HANDLE);
        EXPECT_TRUE(contains(waveblas_last_error(nullptr), "handle"));
        // The call was good before it was spoiled, and the handle has taken no harm.
        EXPECT_EQ(routine.verify(handle()), std::nullopt);
    }
};

TEST_F(BadArguments, Scal) {
    using Call = ScalArguments;
    ScalCase scal({.n = 9});
    expect_each_refused(scal, "scal: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(scal, "scal: x", &Call::x, vector_faults() + batch_faults<Vector>);
    expect_each_refused(
        scal,
        Faults<Call>{
            {"supported are (f16, f16)", bad_types, [](Call& call) { call.x.type = WAVEBLAS_I32; }},
            {"(c64, c64)", bad_types, [](Call& call) { call.alpha = waveblas_complex(1, 1); }},
            {"(f64, f32)", bad_types,
             [](Call& call) { call.alpha = waveblas_device_scalar(WAVEBLAS_F64, call.x.data); }},
        });
}

TEST_F(BadArguments, MembersOfAnOutputAtOneAddress) {
    ScalCase scal({.n = 9});
    expect_each_refused(
        scal, Faults<ScalArguments>{{"x.batch.stride is 0", bad_size,
                                     [](auto& call) { call.x.batch = waveblas_strided(2, 0); }}});
    GeamCase geam({.m = 4, .n = 4});
    expect_each_refused(
        geam, Faults<GeamArguments>{{"c.batch.stride is 0", bad_size,
                                     [](auto& call) { call.c.batch = waveblas_strided(2, 0); }}});
}

TEST_F(BadArguments, Axpy) {
    using Call = AxpyArguments;
    AxpyCase axpy({.n = 9});
    expect_each_refused(axpy, "axpy: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(axpy, "axpy: x", &Call::x, input_vector_faults());
    expect_each_refused(axpy, "axpy: y", &Call::y, vector_faults() + batch_faults<Vector>);
    expect_each_refused(
        axpy,
        Faults<Call>{
            {"axpy: x has 8 elements, expected 9", bad_size, [](Call& call) { call.x.size = 8; }},
            {"axpy: x has 2 batch members", bad_size,
             [](Call& call) { call.x.batch = waveblas_strided(2, 0); }},
            {"axpy: x has type f64", bad_types, [](Call& call) { call.x.type = WAVEBLAS_F64; }},
            {"supported are", bad_types,
             [](Call& call) { call.x.type = call.y.type = WAVEBLAS_I32; }},
        });
}

TEST_F(BadArguments, CopyAndSwap) {
    using Call = CopyArguments;
    for (const bool swaps : {false, true}) {
        const std::string name = swaps ? "swap" : "copy";
        CopyCase routine({.n = 9, .swaps = swaps});
        expect_each_refused(
            routine, name + ": x", &Call::x,
            swaps ? vector_faults() : input_vector_faults() + conjugate_faults<Vector>);
        expect_each_refused(routine, name + ": y", &Call::y,
                            vector_faults() + batch_faults<Vector>);
        expect_each_refused(
            routine,
            Faults<Call>{
                {"x has 8 elements, expected 9", bad_size, [](Call& call) { call.x.size = 8; }},
                {"x has type i32", bad_types, [](Call& call) { call.x.type = WAVEBLAS_I32; }},
                {"swap: x shares its memory with y", bad_value,
                 [](Call& call) { call.swaps = true, call.x = call.y, call.x.increment = 2; }},
                {"swap: x has 1 batch members", bad_size,
                 [](Call& call) {
                     call.swaps = true, call.y.size = call.x.size = 4,
                     call.y.batch = waveblas_strided(2, 4);
                 }},
            });
    }
}

TEST_F(BadArguments, Dot) {
    using Call = ReductionArguments;
    ReductionCase dot({.n = 9});
    expect_each_refused(dot, "dot: x", &Call::x, input_vector_faults() + batch_faults<Vector>);
    expect_each_refused(dot, "dot: y", &Call::y, input_vector_faults());
    expect_each_refused(dot, "dot: result", &Call::result, result_faults());
    expect_each_refused(
        dot,
        Faults<Call>{
            {"dot: y has 8 elements, expected 9", bad_size, [](Call& call) { call.y.size = 8; }},
            {"batch members", bad_size,
             [](Call& call) {
                 call.x.batch = waveblas_strided(2, 0), call.y.batch = waveblas_strided(3, 0);
             }},
            {"dot: y has type f64", bad_types, [](Call& call) { call.y.type = WAVEBLAS_F64; }},
            {"(f32, f64)", bad_types, [](Call& call) { call.result.type = WAVEBLAS_F16; }},
        });
}

TEST_F(BadArguments, NormsAndPositions) {
    using Call = ReductionArguments;
    using enum Reduction;
    for (const auto& [reduction, name] : {std::pair<Reduction, std::string>{nrm2, "nrm2"},
                                          {asum, "asum"},
                                          {iamax, "iamax"},
                                          {iamin, "iamin"}}) {
        ReductionCase routine(
            {.reduction = reduction, .n = 9, .result_kind = WAVEBLAS_RESULT_HOST});
        expect_each_refused(routine, name + ": x", &Call::x,
                            input_vector_faults() + batch_faults<Vector>);
        expect_each_refused(routine, name + ": result", &Call::result, result_faults());
        Faults<Call> faults{
            {"supported are", bad_types, [](Call& call) { call.x.type = WAVEBLAS_I32; }},
            {"supported are", bad_types, [](Call& call) { call.result.type = WAVEBLAS_C32; }},
        };
        const Faults<Call> position_faults{
            {"base is 2", bad_value, [](Call& call) { call.base = 2; }},
            {"too many for an i32 result", bad_size,
             [](Call& call) {
                 call.x.size = 1LL << 31, call.base = 1, call.result.type = WAVEBLAS_I32;
             }},
        };
        expect_each_refused(routine, finds_position(reduction) ? faults + position_faults : faults);
    }
}

TEST_F(BadArguments, Gemv) {
    using Call = GemvArguments;
    GemvCase gemv({.m = 4, .n = 5});
    expect_each_refused(gemv, "gemv: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(gemv, "gemv: beta", &Call::beta, scalar_faults());
    expect_each_refused(gemv, "gemv: a", &Call::a, matrix_faults());
    expect_each_refused(gemv, "gemv: x", &Call::x, input_vector_faults());
    expect_each_refused(gemv, "gemv: y", &Call::y, vector_faults() + batch_faults<Vector>);
    expect_each_refused(
        gemv,
        Faults<Call>{
            {"gemv: a has 3 rows, expected 4", bad_size, [](Call& call) { call.a.rows = 3; }},
            {"gemv: x has 4 elements, expected 5", bad_size, [](Call& call) { call.x.size = 4; }},
            {"gemv: a has 2 batch members", bad_size,
             [](Call& call) { call.a.batch = waveblas_strided(2, 0); }},
            {"gemv: x has type f64", bad_types, [](Call& call) { call.x.type = WAVEBLAS_F64; }},
            {"(f16, f32)", bad_types, [](Call& call) { call.y.type = WAVEBLAS_F16; }},
            {"gemv: x shares its memory with y", bad_value,
             [](Call& call) { call.x.data = call.y.data; }},
        });
}

TEST_F(BadArguments, Ger) {
    using Call = GerArguments;
    GerCase ger({.m = 4, .n = 5});
    expect_each_refused(ger, "ger: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(ger, "ger: x", &Call::x, input_vector_faults());
    expect_each_refused(ger, "ger: y", &Call::y, input_vector_faults());
    expect_each_refused(ger, "ger: a", &Call::a,
                        matrix_faults() + conjugate_faults<Matrix> + batch_faults<Matrix>);
    expect_each_refused(
        ger,
        Faults<Call>{
            {"ger: x has 3 elements, expected 4", bad_size, [](Call& call) { call.x.size = 3; }},
            {"ger: y has 4 elements, expected 5", bad_size, [](Call& call) { call.y.size = 4; }},
            {"ger: y has type f64", bad_types, [](Call& call) { call.y.type = WAVEBLAS_F64; }},
        });
}

TEST_F(BadArguments, Dgmm) {
    using Call = DgmmArguments;
    DgmmCase dgmm({.m = 4, .n = 4});
    expect_each_refused(dgmm, "dgmm: x", &Call::x, input_vector_faults());
    expect_each_refused(dgmm, "dgmm: a", &Call::a, matrix_faults());
    expect_each_refused(dgmm, "dgmm: c", &Call::c,
                        matrix_faults() + conjugate_faults<Matrix> + batch_faults<Matrix>);
    expect_each_refused(
        dgmm,
        Faults<Call>{
            {"dgmm: x has 3 elements, expected 4", bad_size, [](Call& call) { call.x.size = 3; }},
            {"dgmm: a has 3 columns, expected 4", bad_size, [](Call& call) { call.a.cols = 3; }},
            {"dgmm: a has type f64", bad_types, [](Call& call) { call.a.type = WAVEBLAS_F64; }},
            {"dgmm: a shares its memory with c", bad_value,
             [](Call& call) { call.a = waveblas_transposed(call.c); }},
        });
}

TEST_F(BadArguments, Geam) {
    using Call = GeamArguments;
    GeamCase geam({.m = 4, .n = 4});
    expect_each_refused(geam, "geam: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(geam, "geam: beta", &Call::beta, scalar_faults());
    expect_each_refused(geam, "geam: a", &Call::a, matrix_faults());
    expect_each_refused(geam, "geam: b", &Call::b, matrix_faults());
    expect_each_refused(geam, "geam: c", &Call::c,
                        matrix_faults() + conjugate_faults<Matrix> + batch_faults<Matrix>);
    expect_each_refused(
        geam,
        Faults<Call>{
            {"geam: a has 3 rows, expected 4", bad_size, [](Call& call) { call.a.rows = 3; }},
            {"geam: b has 3 columns, expected 4", bad_size, [](Call& call) { call.b.cols = 3; }},
            {"geam: a has 2 batch members", bad_size,
             [](Call& call) { call.a.batch = waveblas_strided(2, 0); }},
            {"geam: b has type f64", bad_types, [](Call& call) { call.b.type = WAVEBLAS_F64; }},
            {"geam: alpha has type c32", bad_types,
             [](Call& call) { call.alpha = waveblas_complex(1, 1); }},
            {"supported are (f16)", bad_types,
             [](Call& call) { call.a.type = call.b.type = call.c.type = WAVEBLAS_I32; }},
            {"geam: a shares its memory with c", bad_value,
             [](Call& call) { call.a = waveblas_transposed(call.c); }},
            {"geam: b shares its memory with c", bad_value,
             [](Call& call) { call.b = call.c, call.b.col_stride = 5; }},
        });
}

TEST_F(BadArguments, Scatter) {
    using Call = ScatterArguments;
    ScatterCase scatter({.size = 9, .entries = 4});
    expect_each_refused(
        scatter, "scatter: x", &Call::x,
        sparse_faults<SparseVector>() + mirror_faults<SparseVector> +
            conjugate_faults<SparseVector> +
            Faults<SparseVector>{
                {"negative size", bad_size, [](SparseVector& x) { x.size = -1; }},
                {"unknown entries", bad_size,
                 [](SparseVector& x) { x.entries = WAVEBLAS_UNKNOWN_ENTRIES; }},
                {"null indices", bad_pointer, [](SparseVector& x) { x.indices = nullptr; }},
                {"misaligned indices", bad_pointer,
                 [](SparseVector& x) { x.indices = shifted(x.indices, 2); }},
            });
    expect_each_refused(scatter, "scatter: y", &Call::y,
                        vector_faults() + unbatched_faults<Vector>);
    expect_each_refused(scatter, Faults<Call>{
                                     {"scatter: y has 8 elements, expected 9", bad_size,
                                      [](Call& call) { call.y.size = 8; }},
                                     {"scatter: y has type f32, expected f64", bad_types,
                                      [](Call& call) { call.x.type = WAVEBLAS_F64; }},
                                     {"supported are (i8, i32)", bad_types,
                                      [](Call& call) { call.x.type = call.y.type = WAVEBLAS_I64; }},
                                     {"supported are (i8, i32)", bad_types,
                                      [](Call& call) { call.x.indexing.index_type = WAVEBLAS_I8; }},
                                 });
}

TEST_F(BadArguments, Gemmi) {
    using Call = GemmiArguments;
    GemmiCase gemmi({.m = 4, .matrix = share(uniform_matrix(5, 6, 9))});
    expect_each_refused(gemmi, "gemmi: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(gemmi, "gemmi: beta", &Call::beta, scalar_faults());
    expect_each_refused(gemmi, "gemmi: a", &Call::a, matrix_faults() + unbatched_faults<Matrix>);
    expect_each_refused(gemmi, "gemmi: b", &Call::b,
                        sparse_matrix_faults() + mirror_faults<Sparse> + unbatched_faults<Sparse>);
    expect_each_refused(gemmi, "gemmi: c", &Call::c,
                        matrix_faults() + conjugate_faults<Matrix> + unbatched_faults<Matrix>);
    expect_each_refused(
        gemmi,
        Faults<Call>{
            {"gemmi: a has 3 rows, expected 4", bad_size, [](Call& call) { call.a.rows = 3; }},
            {"gemmi: b has 6 rows, expected 5", bad_size, [](Call& call) { call.a.cols = 5; }},
            {"gemmi: b has 4 columns, expected 5", bad_size, [](Call& call) { call.b.cols = 4; }},
            {"gemmi: a shares its memory with c", bad_value,
             [](Call& call) { call.a.data = call.c.data; }},
            {"gemmi: b.entries", bad_size,
             [](Call& call) { call.b.entries = WAVEBLAS_UNKNOWN_ENTRIES; }},
            {"gemmi: a has type f16", bad_types, [](Call& call) { call.a.type = WAVEBLAS_F16; }},
            {"gemmi: b has type f64", bad_types, [](Call& call) { call.b.type = WAVEBLAS_F64; }},
            {"gemmi: beta has type c32", bad_types,
             [](Call& call) { call.beta = waveblas_complex(1, 1); }},
            {"supported are (f16, i32, i32)", bad_types,
             [](Call& call) { call.a.type = call.b.type = call.c.type = WAVEBLAS_I32; }},
            {"supported are (f16, i32, i32)", bad_types,
             [](Call& call) { call.b.indexing.index_type = WAVEBLAS_I64; }},
        });
}

TEST_F(BadArguments, Spmv) {
    using Call = SpmvArguments;
    SpmvCase spmv({.matrix = share(uniform_matrix(5, 6, 9))});
    expect_each_refused(spmv, "spmv: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(spmv, "spmv: beta", &Call::beta, scalar_faults());
    expect_each_refused(spmv, "spmv: a", &Call::a,
                        sparse_matrix_faults() + unbatched_faults<Sparse>);
    expect_each_refused(spmv, "spmv: x", &Call::x,
                        input_vector_faults() + unbatched_faults<Vector>);
    expect_each_refused(spmv, "spmv: y", &Call::y, vector_faults() + unbatched_faults<Vector>);
    expect_each_refused(
        spmv,
        Faults<Call>{
            {"expected", bad_size, [](Call& call) { call.y.size = 4; }},
            {"spmv: x has 5 elements, expected 6", bad_size, [](Call& call) { call.x.size = 5; }},
            {"spmv: a is 5 x 6", bad_size,
             [](Call& call) { call.a = waveblas_sparse_symmetric(call.a); }},
            {"spmv: a.entries", bad_size,
             [](Call& call) { call.a.entries = WAVEBLAS_UNKNOWN_ENTRIES; }},
            {"spmv: x shares its memory with y", bad_value,
             [](Call& call) { call.x.data = call.y.data; }},
            {"spmv: beta has type c32", bad_types,
             [](Call& call) { call.beta = waveblas_complex(1, 1); }},
            {"supported are", bad_types, [](Call& call) { call.a.type = WAVEBLAS_F64; }},
            {"supported are", bad_types, [](Call& call) { call.x.type = WAVEBLAS_F16; }},
            {"supported are", bad_types,
             [](Call& call) { call.a.indexing.index_type = WAVEBLAS_I64; }},
        });
}

TEST_F(BadArguments, ScalarsOfAnIntegerProduct) {
    using Call = SpmvArguments;
    SpmvCase spmv(
        {.type = WAVEBLAS_I8, .y_type = WAVEBLAS_I32, .matrix = share(uniform_matrix(5, 6, 9))});
    expect_each_refused(
        spmv,
        Faults<Call>{
            {"spmv: alpha", bad_value, [](Call& call) { call.alpha = waveblas_real(0.5); }},
            {"spmv: beta", bad_value, [](Call& call) { call.beta = waveblas_real(1e10); }},
            {"spmv: alpha", bad_value,
             [](Call& call) {
                 call.alpha =
                     waveblas_device_ratio(WAVEBLAS_I32, 1, call.a.offsets, call.a.offsets);
             }},
            {"spmv: alpha has type f32", bad_types,
             [](Call& call) { call.alpha = waveblas_device_scalar(WAVEBLAS_F32, call.a.offsets); }},
        });
}

TEST_F(BadArguments, Spmm) {
    using Call = SpmmArguments;
    SpmmCase spmm({.matrix = share(uniform_matrix(5, 6, 9)), .n = 4});
    const Faults<Matrix> pointer_batch{
        {"batch of pointers", bad_value, [](Matrix& a) { a.batch = waveblas_pointers(1, 0); }}};
    expect_each_refused(spmm, "spmm: alpha", &Call::alpha, scalar_faults());
    expect_each_refused(spmm, "spmm: beta", &Call::beta, scalar_faults());
    expect_each_refused(spmm, "spmm: a", &Call::a, sparse_matrix_faults() + mirror_faults<Sparse>);
    expect_each_refused(spmm, "spmm: b", &Call::b, matrix_faults() + pointer_batch);
    expect_each_refused(spmm, "spmm: c", &Call::c,
                        matrix_faults() + conjugate_faults<Matrix> + pointer_batch);
    expect_each_refused(
        spmm,
        Faults<Call>{
            {"spmm: a has 4 rows, expected 5", bad_size, [](Call& call) { call.a.rows = 4; }},
            {"expected", bad_size, [](Call& call) { call.b.rows = 5; }},
            {"spmm: b has 3 columns, expected 4", bad_size, [](Call& call) { call.b.cols = 3; }},
            {"spmm: a has 2 batch members", bad_size,
             [](Call& call) { call.a = waveblas_sparse_batched(call.a, 2, 0, 0, 0); }},
            {"spmm: b has 2 batch members", bad_size,
             [](Call& call) { call.b.batch = waveblas_strided(2, 0); }},
            {"spmm: a is too large", bad_size,
             [](Call& call) { call.a = waveblas_sparse_batched(call.a, 3, largest / 2, 0, 0); }},
            {"spmm: a is too large", bad_size,
             [](Call& call) { call.a = waveblas_sparse_batched(call.a, 3, 0, largest / 2, 0); }},
            {"spmm: a is too large", bad_size,
             [](Call& call) { call.a = waveblas_sparse_batched(call.a, 3, 0, 0, largest / 2); }},
            {"spmm: b shares its memory with c", bad_value,
             [](Call& call) { call.b.data = call.c.data; }},
            {"f64", bad_types, [](Call& call) { call.a.type = WAVEBLAS_F64; }},
            {"supported are", bad_types,
             [](Call& call) { call.a.type = call.b.type = call.c.type = WAVEBLAS_I8; }},
        });
}

TEST_F(BadArguments, SparseToDense) {
    using Call = SparseToDenseArguments;
    SparseToDenseCase conversion({.matrix = share(uniform_matrix(4, 4, 9))});
    expect_each_refused(
        conversion, "sparse_to_dense: a", &Call::a,
        sparse_matrix_faults() + conjugate_faults<Sparse> + mirror_faults<Sparse> +
            unbatched_faults<Sparse> +
            Faults<Sparse>{
                {"COO without row indices", bad_pointer,
                 [](Sparse& a) { a.format = WAVEBLAS_COO; }},
                {"COO with unknown entries", bad_size,
                 [](Sparse& a) { a.format = WAVEBLAS_COO, a.entries = WAVEBLAS_UNKNOWN_ENTRIES; }},
            });
    expect_each_refused(conversion, "sparse_to_dense: b", &Call::b,
                        matrix_faults() + conjugate_faults<Matrix> + unbatched_faults<Matrix>);
    expect_each_refused(
        conversion,
        Faults<Call>{
            {"b has 2 rows, expected 4", bad_size,
             [](Call& call) { call.b.rows = call.b.cols = 2; }},
            {"b has 3 columns, expected 4", bad_size, [](Call& call) { call.b.cols = 3; }},
            {"b has type f32, expected i32", bad_types,
             [](Call& call) { call.a.type = WAVEBLAS_I32; }},
            {"supported are (i8, i32, i32)", bad_types,
             [](Call& call) { call.a.type = call.b.type = WAVEBLAS_I64; }},
            {"supported are (i8, i32, i32)", bad_types,
             [](Call& call) { call.a.indexing.index_type = WAVEBLAS_I64; }},
        });
}

}  // namespace
}  // namespace waveblas::clients::arguments_test
