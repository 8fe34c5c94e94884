// Checking mode: a bad index is an error that names its array and position, and nothing is written.

#include "tests/support/fixture.hpp"

namespace waveblas::clients::checking_test {
namespace {

/// Changes one integer of a device array until the end of a scope.
class Overwrite {
public:
    Overwrite(const void* array, waveblas_type type, std::int64_t position, std::int64_t value)
        : bytes_(format_of(type).bytes()),
          address_(static_cast<std::byte*>(const_cast<void*>(array)) + position * bytes_) {
        EXPECT_EQ(hipMemcpy(&old_, address_, bytes_, hipMemcpyDeviceToHost), hipSuccess);
        write(value);
    }
    Overwrite(const Overwrite&) = delete;
    Overwrite& operator=(const Overwrite&) = delete;
    ~Overwrite() { write(old_); }

private:
    void write(std::int64_t value) const {
        EXPECT_EQ(hipMemcpy(address_, &value, bytes_, hipMemcpyHostToDevice), hipSuccess);
    }

    std::int64_t bytes_;
    std::byte* address_;
    std::int64_t old_ = 0;
};

/// The parameter is the type of the indices and offsets.
class Checking : public TypedTest {
protected:
    void SetUp() override {
        TypedTest::SetUp();
        if (IsSkipped()) return;
        ASSERT_TRUE(runs(waveblas_set_checking, 1));
    }

    static SparseStorage storage(waveblas_format format, int base) {
        return {.format = format, .offset_type = type(), .index_type = type(), .base = base};
    }

    void expect_caught(Case& routine, const std::string& name, const void* array,
                       std::int64_t position, std::int64_t value) const {
        const std::string element = name + "[" + std::to_string(position) + "]";
        SCOPED_TRACE(element + " = " + std::to_string(value));
        const Overwrite fault(array, type(), position, value);
        const Snapshot before = routine.snapshot();
        EXPECT_TRUE(refuses(routine.enqueue(handle()), WAVEBLAS_INVALID_INDEX, element));
        EXPECT_TRUE(is_unchanged(routine, before));
    }

    void expect_indices_checked(Case& routine, const std::string& name, const void* indices,
                                std::int64_t entries, std::int64_t size, int base) const {
        expect_caught(routine, name, indices, 0, base - 1);
        expect_caught(routine, name, indices, entries / 2, size + base);
        // The low half of the 64-bit index is in range.
        expect_caught(routine, name, indices, entries - 1,
                      type() == WAVEBLAS_I64 ? (1LL << 32) + 1 : INT32_MIN);
    }

    void expect_matrix_checked(Case& routine, const std::string& name,
                               const waveblas_sparse_matrix& a) const {
        const int base = a.indexing.base;
        const auto expect_checked = [&](const char* array, const void* indices, std::int64_t size) {
            expect_indices_checked(routine, name + array, indices, a.entries, size, base);
        };
        if (a.format != WAVEBLAS_CSR) expect_checked(".row_indices", a.row_indices, a.rows);
        if (a.format != WAVEBLAS_CSC) expect_checked(".col_indices", a.col_indices, a.cols);
        if (a.format != WAVEBLAS_COO) {
            const std::int64_t lines = a.format == WAVEBLAS_CSR ? a.rows : a.cols;
            expect_caught(routine, name + ".offsets", a.offsets, 0, 1 - base);
            expect_caught(routine, name + ".offsets", a.offsets, lines / 2, base);
            expect_caught(routine, name + ".offsets", a.offsets, lines, a.entries + base + 1);
        }
        EXPECT_EQ(routine.verify(handle()), std::nullopt);
    }
};
INSTANTIATE_FOR(Checking, {WAVEBLAS_I32, WAVEBLAS_I64});

TEST_P(Checking, EverySparseVector) {
    for (const Routine& routine : routines()) {
        if (!routine.has(Operand::sparse_vector)) continue;
        for (const int base : {0, 1}) {
            Case call(routine.name, {.m = 3000,
                                     .entries = 3000,
                                     .pattern = IndexPattern::shuffled,
                                     .sparse = storage(WAVEBLAS_COO, base)});
            const void* indices = call.arguments().sparse_vector("x").indices;
            expect_indices_checked(call, "x.indices", indices, 3000, 3000, base);
            EXPECT_EQ(call.verify(handle()), std::nullopt);
        }
    }
}

TEST_P(Checking, EverySparseInput) {
    for (const Routine& routine : routines()) {
        const Operand* a = routine.find([](const Operand& each) {
            return each.kind == Operand::sparse_matrix &&
                   (each.use == Operand::read || each.has(Operand::keeps_pattern));
        });
        // To sparse_validate a bad index is a finding, and no error.
        if (a == nullptr || routine.has(Operand::findings)) continue;
        const auto matrix = share(matrix_with_density(50, routine.needs_plan() ? 50 : 70, 0.5));
        for (const auto& [format, base] : combinations(sparse_formats, {0, 1})) {
            if (format == WAVEBLAS_COO && routine.name == "sparse_filter") continue;
            Case call(routine.name, {.matrix = matrix,
                                     .m = 3,
                                     .n = 3,
                                     .k = 3,
                                     .sparse = storage(format, base),
                                     .planned = base == 1 && a->has(Operand::with_plan)});
            expect_matrix_checked(call, std::string(a->name), call.arguments().sparse(a->name));
        }
    }
}

TEST_P(Checking, OtherInputsOfConversions) {
    const Parameters full{.matrix = share(uniform_matrix(3, 4, 12)),
                          .sparse = storage(WAVEBLAS_CSR, 0)};
    const Parameters half{
        .matrix = share(matrix_with_row_lengths(std::vector<std::int64_t>{2, 2, 2}, 4)),
        .sparse = full.sparse};
    const auto expect_named = [&](Case&& call, const char* array, int position, int value,
                                  const char* cause) {
        ASSERT_EQ(call.verify(handle()), std::nullopt);
        call.reset();
        const Snapshot before = call.snapshot();
        Arguments& given = call.arguments();
        const void* data = given.has(array)                         ? given.vector(array).data
                           : std::string_view(array) == "a.offsets" ? given.sparse("a").offsets
                                                                    : given.sparse("a").col_indices;
        const Overwrite fault(data, type(), position, value);
        EXPECT_TRUE(
            refuses(call.enqueue(handle()), WAVEBLAS_INVALID_INDEX, array + std::string(cause)));
        EXPECT_TRUE(is_unchanged(call, before));
    };
    expect_named({"dense_to_sparse", full}, "counts", 1, 3, "[1] is 3, expected 4");
    expect_named({"sparse_convert", half}, "a.col_indices", 3, 4, "[3] is 4, expected 0 to 3");
    expect_named({"indices_to_offsets", half}, "indices", 5, 1, "[5] is 1, expected 2 to 2");
    expect_named({"offsets_to_indices", half}, "offsets", 2, 1, "[2] is 1, expected 2 to 6");
    Parameters shuffled = half;
    shuffled.sparse.shuffled = true;
    expect_named({"sparse_sort", shuffled}, "a.offsets", 2, 1, "[2] is 1");

    Case short_count("dense_to_sparse", full);
    short_count.arguments().sparse("b").entries = 11;
    EXPECT_TRUE(refuses(short_count.enqueue(handle()), WAVEBLAS_INVALID_SIZE,
                        "b has 11 entries, expected 12"));
    EXPECT_TRUE(is_untouched(short_count));
}

TEST_P(Checking, CreatePlan) {
    for (const auto format : compressed_formats) {
        Case spmv(
            "spmv",
            {.matrix = share(uniform_matrix(9, 9, 70)), .beta = {0}, .sparse = storage(format, 1)});
        const waveblas_sparse_matrix& a = spmv.arguments().sparse("a");
        waveblas_plan plan = nullptr;
        for (const auto& [position, value] : {std::pair{0, 0}, {5, 1}, {9, 72}}) {
            const Overwrite fault(a.offsets, type(), position, value);
            EXPECT_TRUE(refuses(waveblas_create_spmv_plan(handle(), a, &plan),
                                WAVEBLAS_INVALID_INDEX,
                                "a.offsets[" + std::to_string(position) + "]"));
            EXPECT_EQ(plan, nullptr);
        }
        EXPECT_TRUE(runs(waveblas_create_spmv_plan, a, &plan));
        waveblas_destroy_plan(plan);
    }
}

TEST_P(Checking, CoversEveryMemberBeforeAnyIsWritten) {
    Parameters parameters{.matrix = share(uniform_matrix(20, 30, 100)),
                          .n = 3,
                          .beta = {0},
                          .sparse = storage(WAVEBLAS_CSR, 0),
                          .c = {.batch = {WAVEBLAS_BATCH_STRIDED}},
                          .batch_count = 3};
    for (const SparseBatching batch : {SparseBatching{}, {.value_stride = 0}}) {
        parameters.sparse.batch = batch;
        Case spmm("spmm", parameters);
        const Overwrite fault(spmm.arguments().sparse("a").col_indices, type(), 299, 30);
        EXPECT_EQ(spmm.enqueue(handle()), WAVEBLAS_INVALID_INDEX);
        EXPECT_TRUE(is_untouched(spmm));
    }
}

TEST_P(Checking, TakesAnUnknownCountOfEntriesFromTheOffsets) {
    Case conversion("sparse_to_dense", {.matrix = share(uniform_matrix(20, 30, 100)),
                                        .sparse = storage(WAVEBLAS_CSR, 1),
                                        .unknown_entries = true});
    expect_indices_checked(conversion, "a.col_indices",
                           conversion.arguments().sparse("a").col_indices, 100, 30, 1);
    EXPECT_EQ(conversion.verify(handle()), std::nullopt);
}

TEST_P(Checking, NamesTheFirstOfSeveralBadIndices) {
    Case scatter("scatter", {.m = 9000, .entries = 9000, .sparse = {.index_type = type()}});
    const void* indices = scatter.arguments().sparse_vector("x").indices;
    const Overwrite later(indices, type(), 8000, -1);
    const Overwrite next(indices, type(), 701, -1);
    expect_caught(scatter, "x.indices", indices, 700, -1);
}

TEST_P(Checking, AcceptsEmptyUnsortedAndRepeatedEntries) {
    for (const auto& matrix :
         {share(uniform_matrix(5, 7, 0)), share(with_repeats(uniform_matrix(5, 7, 20), 3))}) {
        Parameters parameters{.matrix = matrix, .sparse = storage(WAVEBLAS_CSR, 1)};
        parameters.sparse.shuffled = true;
        expect_formats_verify("sparse_to_dense", parameters);
    }
}

TEST_P(Checking, IsSetByTheEnvironmentAndThenByTheHandle) {
    const ScopedVariable check("WAVEBLAS_CHECK", "1");
    const Handle checked;
    // Out of range for the vectors that the call is told of, but within the memory behind them.
    Case scatter("scatter", {.m = 4, .entries = 4, .sparse = {.index_type = type()}});
    Arguments arguments = scatter.arguments();
    arguments.sparse_vector("x").size = arguments.vector("y").size = 3;
    EXPECT_EQ(arguments.call(checked), WAVEBLAS_INVALID_INDEX);

    ASSERT_EQ(waveblas_set_checking(checked, 0), WAVEBLAS_SUCCESS);
    EXPECT_EQ(arguments.call(checked), WAVEBLAS_SUCCESS);
    EXPECT_TRUE(is_right(scatter));
}

}  // namespace
}  // namespace waveblas::clients::checking_test
