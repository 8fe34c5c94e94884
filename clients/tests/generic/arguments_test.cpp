// Spoils each argument of a good call in turn, as its routine's list of operands suggests. The call
// must fail with the right status, name the argument, and write nothing.

#include <functional>

#include "harness/console.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/spoiled_views.hpp"

namespace waveblas::clients::arguments_test {
namespace {

constexpr std::int64_t past_i32 = std::int64_t{1} << 32;
constexpr std::uint32_t symmetric = WAVEBLAS_LOWER | WAVEBLAS_SYMMETRIC;

using Spoil = std::function<void(Arguments&)>;

/// Replaces an argument, or a field of one.
Spoil set(const char* name, const View& view) {
    return [=](Arguments& call) { call[name] = view; };
}

template <class Kind, class Field>
Spoil set(const char* name, Field Kind::* field, std::type_identity_t<Field> value) {
    return [=](Arguments& call) { call.get<Kind>(name).*field = value; };
}

/// Gives an input the address of the output.
template <class Kind>
Spoil alias(const char* input, const char* output) {
    return [=](Arguments& call) { call.get<Kind>(input).data = call.get<Kind>(output).data; };
}

Spoil all_of(const std::vector<Spoil>& parts) {
    return [=](Arguments& call) {
        for (const Spoil& part : parts) part(call);
    };
}

Spoil three_members(std::int64_t offsets, std::int64_t indices, std::int64_t values) {
    return [=](Arguments& call) {
        call["a"] = waveblas_sparse_batched(call.sparse("a"), 3, offsets, indices, values);
    };
}

const waveblas_indexing wide_indices = waveblas_indexing_of(WAVEBLAS_I32, WAVEBLAS_I64, 0);
const Spoil byte_indices =
    set("x", &SparseVector::indexing, waveblas_indexing_of(WAVEBLAS_I32, WAVEBLAS_I8, 0));
const Spoil no_entries = set("x", &SparseVector::entries, 0);

/// A fault that follows from no list of operands.
struct ParticularFault {
    const char* routines;  ///< Spaces separate them.
    waveblas_status status;
    const char* message;
    Spoil spoil;
};

void x_is_y_with_gaps(Arguments& call) {
    call["x"] = call["y"];
    call.vector("x").increment = 2;
}

void b_is_c_with_padding(Arguments& call) {
    call["b"] = call["c"];
    call.matrix("b").col_stride = 5;
}

const std::vector<ParticularFault> particular_faults{
    {"scal", bad_types, "supported are (f16, f16)", set("x", &Vector::type, WAVEBLAS_I32)},
    {"scal", bad_types, "(c64, c64)", set("alpha", waveblas_complex(1, 1))},
    {"scal", bad_types, "(f64, f32)",
     [](Arguments& call) {
         call["alpha"] = waveblas_device_scalar(WAVEBLAS_F64, call.vector("x").data);
     }},
    {"copy", bad_types, "is (i32, f32); supported are", set("x", &Vector::type, WAVEBLAS_I32)},
    {"swap", bad_types, "x has type i32", set("x", &Vector::type, WAVEBLAS_I32)},
    {"swap", bad_value, "x shares its memory with y", x_is_y_with_gaps},
    {"swap", bad_size, "x has 1 batch members", set("y", &Vector::batch, waveblas_strided(2, 4))},
    {"dot", bad_size, "batch members",
     all_of({set("x", &Vector::batch, waveblas_strided(2, 0)),
             set("y", &Vector::batch, waveblas_strided(3, 0))})},
    {"dot", bad_types, "(f32, f64)", set("result", &Result::type, WAVEBLAS_F16)},
    {"nrm2 asum iamax iamin sparse_dot", bad_types, "supported are",
     set("result", &Result::type, WAVEBLAS_C32)},
    {"iamax iamin indices_to_offsets", bad_value, "base is 2", set("base", 2)},
    {"iamax iamin", bad_size, "too many for an i32 result",
     all_of({set("x", &Vector::size, 1LL << 31), set("base", 1),
             set("result", &Result::type, WAVEBLAS_I32)})},
    {"gemv", bad_types, "(f16, f32)", set("y", &Vector::type, WAVEBLAS_F16)},
    {"gemv spmv", bad_value, "x shares its memory with y", alias<Vector>("x", "y")},
    {"dgmm geam", bad_value, "a shares its memory with c",
     [](Arguments& call) { call["a"] = waveblas_transposed(call.matrix("c")); }},
    {"geam", bad_value, "b shares its memory with c", b_is_c_with_padding},
    {"gemm", bad_value, "a shares its memory with d", alias<Matrix>("a", "d")},
    {"gemm", bad_value, "b shares its memory with d", alias<Matrix>("b", "d")},
    {"gemm", bad_value, "c shares its memory with d",
     [](Arguments& call) { call["c"] = waveblas_transposed(call.matrix("d")); }},
    {"gemm", bad_value, "c has a structure that d lacks",
     all_of({set("c", &Matrix::flags, WAVEBLAS_LOWER), set("d", &Matrix::flags, WAVEBLAS_UPPER)})},
    {"gemm", bad_types, "(f16, f32)",
     all_of({set("c", &Matrix::type, WAVEBLAS_F16), set("d", &Matrix::type, WAVEBLAS_F16)})},
    {"gemm", bad_value, "only one of a, b and d may have a structure",
     all_of({set("a", &Matrix::flags, symmetric), set("b", &Matrix::flags, symmetric)})},
    {"gemm", bad_value, "only one of a, b and d may have a structure",
     all_of({set("b", &Matrix::flags, symmetric), set("d", &Matrix::flags, symmetric)})},
    {"gemm2", bad_value, "d is marked neither symmetric", set("d", &Matrix::flags, WAVEBLAS_LOWER)},
    {"ger2", bad_value, "a is marked neither symmetric", set("a", &Matrix::flags, WAVEBLAS_LOWER)},
    {"gemv ger ger2 classify", bad_types, "a has type f16; with a structure, supported are f32",
     all_of({set("a", &Matrix::flags, symmetric), set("a", &Matrix::type, WAVEBLAS_F16)})},
    {"trmv trsv trmm trsm trtri", bad_value, "a is marked neither lower nor upper",
     set("a", &Matrix::flags, 0)},
    {"trmm trsm", bad_value, "a shares its memory with c", alias<Matrix>("a", "c")},
    {"trmm trsm", bad_value, "b shares its memory with c", b_is_c_with_padding},
    {"trtri", bad_value, "c has a structure that a lacks",
     set("c", &Matrix::flags, WAVEBLAS_LOWER)},
    {"semiring_gemm", bad_value, "semiring has the unknown value 0", set("semiring", 0)},
    {"rot rotm", bad_value, "x shares its memory with y", x_is_y_with_gaps},
    {"rotg rotm rotmg", bad_value, "memory has the unknown value 0", set("memory", 0)},
    {"rotm rotmg", bad_size, "h has 4 elements, expected 5", set("h", &Vector::size, 4)},
    {"rotm", bad_value, "h cannot be batched",
     all_of(
         {set("memory", WAVEBLAS_HOST_MEMORY), set("h", &Vector::batch, waveblas_strided(1, 0))})},
    {"rotg", bad_value, "s shares its memory with a", alias<Vector>("s", "a")},
    {"scatter", bad_types, "supported are (i8, i32)", byte_indices},
    {"gather gather_zero sparse_axpy sparse_axpby sparse_dot", bad_types, "supported are",
     byte_indices},
    {"sparse_axpby", bad_pointer, "y.data is null",
     all_of({no_entries, set("y", &Vector::data, nullptr)})},
    {"sparse_dot", bad_pointer, "result.data is null",
     all_of({no_entries, set("result", &Result::data, nullptr)})},
    {"sparse_dot", bad_types, "supported are", set("result", &Result::type, WAVEBLAS_I32)},
    {"gemmi", bad_value, "a shares its memory with c", alias<Matrix>("a", "c")},
    {"gemmi", bad_types, "supported are (f16, i32, i32)",
     set("b", &Sparse::indexing, wide_indices)},
    {"spmv spmm", bad_types, "a has i32 offsets and i64 indices; supported are",
     set("a", &Sparse::indexing, wide_indices)},
    {"sparse_to_dense sparse_convert", bad_types, "f32, i32, i64); supported are",
     set("a", &Sparse::indexing, wide_indices)},
    {"spmv", bad_size, "a is 5 x 6", set("a", &Sparse::flags, WAVEBLAS_SYMMETRIC)},
    {"spmv", bad_types, "supported are", set("x", &Vector::type, WAVEBLAS_F16)},
    {"spmm", bad_size, "a has 2 batch members", set("a", &Sparse::batch, waveblas_strided(2, 0))},
    {"spmm", bad_size, "a is too large", three_members(largest / 2, 0, 0)},
    {"spmm", bad_size, "a is too large", three_members(0, largest / 2, 0)},
    {"spmm", bad_size, "a is too large", three_members(0, 0, largest / 2)},
    {"spmm", bad_value, "b shares its memory with c", alias<Matrix>("b", "c")},
    {"count_nonzeros", bad_size, "counts.increment is 2, expected 1",
     set("counts", &Vector::increment, 2)},
    {"count_nonzeros", bad_size, "counts must hold up to 4294967296",
     set("a", &Matrix::cols, past_i32)},
    {"count_nonzeros", bad_types, "counts has type f32, expected i32 or i64",
     set("counts", &Vector::type, WAVEBLAS_F32)},
    {"count_nonzeros", bad_types, "is (f32, f32)", set("total", &Result::type, WAVEBLAS_F32)},
    {"dense_to_sparse", bad_size, "counts has 5 elements, expected 6",
     set("b", &Sparse::format, WAVEBLAS_CSC)},
    {"dense_to_sparse", bad_size, "b.col_indices must hold up to 4294967295",
     all_of({set("a", &Matrix::cols, past_i32), set("b", &Sparse::cols, past_i32)})},
    {"sparse_convert", bad_size, "b has 8 entries, expected 9", set("b", &Sparse::entries, 8)},
    {"sparse_convert", bad_size, "a has 9 entries, expected 0",
     all_of({set("a", &Sparse::rows, 0), set("b", &Sparse::rows, 0)})},
    {"sparse_convert", bad_size, "b.row_indices must hold",
     all_of({set("a", &Sparse::rows, past_i32), set("b", &Sparse::rows, past_i32)})},
    {"sparse_convert", bad_pointer, "b.row_indices is null",
     set("b", &Sparse::row_indices, nullptr)},
    {"sparse_sort", bad_pointer, "a.col_indices is null", set("a", &Sparse::col_indices, nullptr)},
    {"sparse_validate", bad_value, "wanted has unknown bits", set("wanted", 1LL << 31)},
    {"classify sparse_validate", bad_pointer, "found is null", set("found", nullptr)},
    {"sptrsv sptrsm sptrsv_sweep", bad_value, "a needs a plan from waveblas_create_solve_plan",
     set("a", &Sparse::plan, nullptr)},
    {"ilu0 ic0 ilu0_sweep", bad_value, "a needs a plan from waveblas_create_factor_plan",
     set("a", &Sparse::plan, nullptr)},
    {"sptrsv sptrsm sptrsv_sweep", bad_value, "a is marked neither", set("a", &Sparse::flags, 0)},
    {"sptrsv sptrsm sptrsv_sweep", bad_value, "a.plan was made for a matrix of another",
     set("a", &Sparse::flags, WAVEBLAS_UPPER)},
    {"sptrsv ilu0", bad_value, "a.plan was made for a matrix of another",
     [](Arguments& call) { call["a"] = waveblas_sparse_transposed(call.sparse("a")); }},
    {"sptrsv_sweep", bad_value, "x shares its memory with y", alias<Vector>("x", "y")},
    {"sptrsv", bad_types, "zero_pivot has type f32, expected i32 or i64",
     set("zero_pivot", &Result::type, WAVEBLAS_F32)},
    {"ilu0_sweep", bad_size, "y.increment is 2", set("y", &Vector::increment, 2)},
    {"spgemm spgeam sparse_filter sparse_repack", bad_value, "parts is 5", set("parts", 5)},
    {"spgemm spgeam sparse_filter sparse_repack", bad_value, "parts is 0", set("parts", 0)},
    {"spgemm", bad_value, "d has the format coo", set("d", &Sparse::format, WAVEBLAS_COO)},
    {"sparse_filter", bad_value, "a has the format coo, expected csr",
     set("a", &Sparse::format, WAVEBLAS_COO)},
    {"spgemm", bad_value, "shares its memory with",
     [](Arguments& call) { call.sparse("a").values = call.sparse("d").values; }},
    {"sparse_repack", bad_size, "b has blocks of side 0",
     [](Arguments& call) { call.sparse("b").reserved[0] = 0; }},
    {"sparse_to_dense sparse_convert sparse_sort spgemm", bad_value, "bsr",
     [](Arguments& call) {
         call.sparse("a").format = WAVEBLAS_BSR;
         call.sparse("a").reserved[0] = 1;
     }},
    {"indices_to_offsets", bad_size, "offsets is empty", set("offsets", &Vector::size, 0)},
    {"indices_to_offsets", bad_size, "indices has 9 elements, expected 0",
     set("offsets", &Vector::size, 1)},
    {"indices_to_offsets", bad_size, "offsets must hold", set("indices", &Vector::size, past_i32)},
    {"identity_permutation", bad_size, "p must hold", set("p", &Vector::size, past_i32)},
};

bool has_values(const Operand& operand) {
    return operand.is_dense() || operand.is_sparse();
}

std::vector<std::string> routines_with_operands() {
    std::vector<std::string> names;
    for (const Routine& routine : routines()) {
        if (!routine.operands.empty()) names.emplace_back(routine.name);
    }
    return names;
}

class BadArguments : public DeviceTest, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override {
        DeviceTest::SetUp();
        if (IsSkipped()) return;
        Parameters small{.m = 4, .n = 4, .k = 4, .entries = 3, .converted = {WAVEBLAS_CSC}};
        if (needs_matrix(routine))
            small.matrix = share(uniform_matrix(5, routine.needs_plan() ? 5 : 6, 9));
        if (routine.has(Operand::staged)) {
            small.entries_c = 3;
            small.converted = {};
        }
        before_.emplace(call.emplace(routine.name, small).snapshot());
    }

    // The call was good before it was spoiled, and the handle has taken no harm.
    void TearDown() override {
        if (!call) return;
        EXPECT_EQ(call->verify(handle()), std::nullopt);
    }

    /// The message must start with the routine's name, and hold one of the `causes`.
    void expect_refused(waveblas_status status, const std::vector<std::string>& causes,
                        const std::function<void(Arguments&)>& spoil) const {
        SCOPED_TRACE(causes[0]);
        Arguments arguments = call->arguments();
        spoil(arguments);
        ASSERT_EQ(arguments.call(handle()), status) << waveblas_last_error(handle());
        const std::string message = waveblas_last_error(handle());
        EXPECT_TRUE(message.starts_with(GetParam() + ": ")) << message;
        EXPECT_TRUE(std::ranges::any_of(causes, [&](const std::string& cause) {
            return bool{contains(message, cause)};
        })) << message;
        EXPECT_TRUE(is_unchanged(*call, *before_));
    }

    /// Adds the faults that depend on what the operand may be, and leaves out what is legal for it.
    template <class Kind>
    void expect_view_checked(const Operand& operand, const Faults<Kind>& common) const {
        Faults<Kind> faults = common;
        const bool may_conjugate = operand.has(Operand::with_op) ||
                                   operand.has(Operand::ignores_conjugation) ||
                                   !operand.conjugating_prefix.empty();
        if constexpr (requires(Kind view) { view.flags; }) {
            if (!may_conjugate) faults = faults + conjugate_faults<Kind>;
        }
        if constexpr (requires(Kind view) { view.batch; }) {
            if (!routine.has(WAVEBLAS_BATCH_STRIDED)) faults = faults + unbatched_faults<Kind>;
        }
        if constexpr (requires(Kind view) { view.batch, view.data; }) {
            if (routine.has(WAVEBLAS_BATCH_POINTERS)) {
                faults = faults + batch_faults<Kind>;
            } else if (routine.has(WAVEBLAS_BATCH_STRIDED)) {
                faults.push_back({"batch of pointers", bad_value,
                                  [](Kind& a) { a.batch = waveblas_pointers(1, 0); }});
            }
            if (routine.has(WAVEBLAS_BATCH_STRIDED) && operand.role() == Role::output) {
                faults.push_back({"members at one address", bad_size,
                                  [](Kind& a) { a.batch = waveblas_strided(2, 0); },
                                  ".batch.stride is 0"});
            }
        }
        for (const Fault<Kind>& fault : faults) {
            const std::string_view what = fault.what;
            if (what == "null data" &&
                (operand.has(Operand::may_be_null) || operand.has(Operand::optional)))
                continue;
            if (what == "unknown entries" && operand.has(Operand::staged)) continue;
            if (what.starts_with("COO") &&
                (operand.has(Operand::staged) || routine.name == "sparse_filter"))
                continue;
            if (what == "null values" && operand.has(Operand::may_be_null) &&
                operand.role() == Role::output)
                continue;
            if (what == "unknown entries" && operand.has(Operand::with_unknown_entries)) continue;
            if (what == "COO with unknown entries" && operand.has(Operand::with_unknown_entries) &&
                operand.role() == Role::output)
                continue;
            if (what == "first reserved field" && routine.name == "sparse_repack" &&
                operand.has(Operand::staged))
                continue;  // It holds the side of the blocks.
            SCOPED_TRACE(what);
            expect_refused(
                fault.status, {GetParam() + ": " + operand.name_in_header() + fault.cause},
                [&](Arguments& arguments) { fault.spoil(arguments.get<Kind>(operand.name)); });
        }
    }

    const Routine& routine = routine_named(GetParam());
    std::optional<Case> call;

private:
    std::optional<Snapshot> before_;
};
INSTANTIATE_TEST_SUITE_P(, BadArguments, testing::ValuesIn(routines_with_operands()),
                         [](const auto& each) { return each.param; });

TEST_P(BadArguments, NullHandle) {
    EXPECT_EQ(call->enqueue(nullptr), WAVEBLAS_INVALID_HANDLE);
    EXPECT_TRUE(contains(waveblas_last_error(nullptr), "handle"));
}

TEST_P(BadArguments, EachFieldOfEachView) {
    for (const Operand& operand : routine.operands) {
        const bool is_written = operand.role() == Role::output;
        switch (operand.kind) {
            case Operand::scalar: expect_view_checked(operand, scalar_faults()); break;
            case Operand::result: expect_view_checked(operand, result_faults()); break;
            case Operand::matrix: expect_view_checked(operand, matrix_faults()); break;
            case Operand::sparse_vector:
                expect_view_checked(operand, sparse_vector_faults());
                break;
            case Operand::sparse_matrix:
                expect_view_checked(operand,
                                    sparse_matrix_faults() + (operand.has(Operand::with_symmetry)
                                                                  ? Faults<Sparse>{}
                                                                  : mirror_faults<Sparse>));
                break;
            case Operand::vector:
            case Operand::indices:
            case Operand::offsets:
                expect_view_checked(
                    operand, vector_faults() + (is_written && operand.rows(call->parameters()) > 1
                                                    ? written_vector_faults()
                                                    : Faults<Vector>{}));
                break;
            default: break;
        }
    }
}

// The library compares each operand with one of them, so it may name either side.
TEST_P(BadArguments, SizesThatDisagree) {
    const Parameters& p = call->parameters();
    for (const Operand& operand : routine.operands) {
        for (const Dim* dim : {&operand.rows, &operand.cols}) {
            const auto has_it_too = [&](const Operand& other) {
                return &other != &operand &&
                       (other.rows.in(p) == dim->in(p) || other.cols.in(p) == dim->in(p));
            };
            if (dim->usual == nullptr || routine.find(has_it_too) == nullptr) continue;
            const bool is_rows = dim == &operand.rows;
            const std::string unit = operand.cols.usual == nullptr ? " elements"
                                     : is_rows                     ? " rows"
                                                                   : " columns";
            const std::string less = std::to_string((*dim)(p)-1);
            std::string own(operand.name);
            own.append(" has ").append(less).append(unit);
            own.append(", expected ").append(std::to_string((*dim)(p)));
            expect_refused(bad_size, {own, ", expected " + less, ", so cannot be symmetric"},
                           [&](Arguments& arguments) {
                               edit_view(arguments[operand.name], [&](auto& view) {
                                   if constexpr (requires { view.size; }) {
                                       --view.size;
                                   } else {
                                       --(is_rows ? view.rows : view.cols);
                                   }
                               });
                           });
        }
    }
}

TEST_P(BadArguments, AnInputWithMoreMembersThanTheOutput) {
    if (!routine.has(WAVEBLAS_BATCH_STRIDED) || !routine.operands.back().is_dense()) return;
    for (const Operand& operand : routine.operands) {
        if (!operand.is_dense() || operand.role() != Role::input) continue;
        expect_refused(bad_size, {std::string(operand.name) + " has 2 batch members"},
                       [&](Arguments& arguments) {
                           (operand.kind == Operand::vector
                                ? arguments.vector(operand.name).batch
                                : arguments.matrix(operand.name).batch) = waveblas_strided(2, 0);
                       });
    }
}

TEST_P(BadArguments, TypesThatDisagree) {
    for (const Operand& operand : routine.operands) {
        const std::string name(operand.name);
        if (operand.kind == Operand::scalar) {
            expect_refused(bad_types, {operand.name_in_header() + " has type c32", "is (c32, f32)"},
                           [&](Arguments& arguments) { arguments[name] = waveblas_complex(1, 1); });
        }
        if (!has_values(operand) || std::ranges::count_if(routine.operands, has_values) < 2)
            continue;
        // A routine that mixes types gives the whole tuple. copy converts all real floating ones.
        const Format other = format_of(routine.name == "copy" ? WAVEBLAS_I64 : WAVEBLAS_F64);
        const std::string type(other.name), has_type = " has type " + type;
        expect_refused(
            bad_types,
            {name + has_type, "has type f32, expected " + type, type + ", f32", "f32, " + type},
            [&](Arguments& arguments) {
                edit_view(arguments[name], [&](auto& view) { view.type = other.type; });
            });
    }
}

TEST_P(BadArguments, AnUnsupportedTypeGetsTheListOfOthers) {
    for (const waveblas_type type : {WAVEBLAS_I8, WAVEBLAS_I32, WAVEBLAS_I64}) {
        // Where -r is the type of a sum, no type of integer serves all operands.
        const bool is_listed = std::ranges::count(routine.integer_types, type) != 0;
        if (!routine.has_values() || (is_listed && !call->arguments().has("alpha"))) continue;
        expect_refused(bad_types, {"supported are"}, [&](Arguments& arguments) {
            for (const Operand& operand : routine.operands) {
                if (has_values(operand))
                    edit_view(arguments[operand.name], [&](auto& view) { view.type = type; });
            }
        });
    }
}

TEST_P(BadArguments, ParticularFaults) {
    for (const auto& [names, status, message, spoil] : particular_faults) {
        if (std::ranges::count(words_of(names), GetParam()) != 0)
            expect_refused(status, {message}, spoil);
    }
}

using BadScalars = DeviceTest;

TEST_F(BadScalars, OfAnIntegerProduct) {
    Case spmv("spmv", {.type = WAVEBLAS_I8,
                       .output_type = WAVEBLAS_I32,
                       .matrix = share(uniform_matrix(5, 6, 9))});
    const void* number = spmv.arguments().sparse("a").offsets;
    for (const auto& [name, scalar, status, cause] :
         {std::tuple{"alpha", waveblas_real(0.5), bad_value, "spmv: alpha"},
          {"beta", waveblas_real(1e10), bad_value, "spmv: beta"},
          {"alpha", waveblas_device_ratio(WAVEBLAS_I32, 1, number, number), bad_value,
           "spmv: alpha"},
          {"alpha", waveblas_device_scalar(WAVEBLAS_F32, number), bad_types,
           "spmv: alpha has type f32"}}) {
        Arguments arguments = spmv.arguments();
        arguments[name] = scalar;
        EXPECT_TRUE(refuses(arguments.call(handle()), status, cause));
        EXPECT_TRUE(is_untouched(spmv));
    }
    EXPECT_EQ(spmv.verify(handle()), std::nullopt);
}

}  // namespace
}  // namespace waveblas::clients::arguments_test
