#include "sparse/products/spgemm/spgemm.hpp"

#include <algorithm>
#include <utility>

#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"

using namespace waveblas;

namespace {

struct NamedInput {
    const char* name;
    waveblas_sparse_matrix matrix;
};

/// Collects the terms of a call, and checks each.
class TermList {
public:
    TermList(Context& context, const StagedOutput& output) : context_(context), call_{{}, output} {}

    void check_input(const NamedInput& input, int64_t rows, int64_t cols) const {
        const auto& [name, a] = input;
        check_view(name, a, {.conjugate = true});
        check_index_types(name, a);
        check_same_type(name, a.type, call_.output.matrix.type);
        check_shape(name, a, rows, cols);
        check_room_for_entries(name, a);
    }

    /// The product of one or two checked `inputs`, unless either is empty.
    void add(const Scalar& factor, std::initializer_list<NamedInput> inputs) {
        if (!std::ranges::all_of(inputs,
                                 [&](const NamedInput& each) { return has_pattern(each.matrix); }))
            return;
        const auto lacks_values = [](const NamedInput& each) {
            return each.matrix.entries == 0 && each.matrix.values == nullptr;
        };
        const bool has_values = call_.output.writes(WAVEBLAS_VALUES) && !factor.known_to_be(0) &&
                                std::ranges::none_of(inputs, lacks_values);
        for (const NamedInput& input : inputs) check_data(input, has_values);
        SparseTerm term{factor, std::nullopt, std::rbegin(inputs)->matrix, has_values};
        if (inputs.size() == 2) term.left = inputs.begin()->matrix;
        call_.terms.push_back(term);
    }

    void run(Launcher<SpgemmCall> launch) {
        Scratch scratch(context_);
        for (SparseTerm& term : call_.terms)
            call_.output.read_first(context_, scratch, term.factor);
        if (lines_are_columns(call_.output.matrix)) transpose();
        launch(context_, call_);
    }

private:
    /// The offsets decide, unless the matrix must be converted or lacks an array.
    [[nodiscard]] bool has_pattern(const waveblas_sparse_matrix& a) const {
        return a.entries > 0 || (a.format == call_.output.matrix.format && a.offsets != nullptr &&
                                 by_lines(a).col_indices != nullptr && a.rows > 0 && a.cols > 0);
    }

    void check_data(NamedInput input, bool with_values) const {
        auto& [name, a] = input;
        if (!with_values) a.values = nullptr;
        if (context_.checks_indices() || a.entries > 0) check_arrays(name, a, with_values);
        call_.output.check_apart(name, a);
        if (context_.checks_indices()) check_indices(context_, name, a);
    }

    void transpose() {
        call_.output.matrix = waveblas_sparse_transposed(call_.output.matrix);
        for (SparseTerm& term : call_.terms) {
            term.right = waveblas_sparse_transposed(term.right);
            if (term.left)
                term.right = waveblas_sparse_transposed(std::exchange(*term.left, term.right));
        }
    }

    Context& context_;
    SpgemmCall call_;
};

/// The bench stores all operands in the output's format, and transposes those that have another.
CallDescription& describe_input(CallDescription& description, const char* key,
                                const char* count_key, const waveblas_sparse_matrix& a,
                                const waveblas_sparse_matrix& output) {
    return description.operation(key, a.format != output.format, is_conjugated(a))
        .shape(count_key, a.entries);
}

CallDescription describe_result(const Context& context, const char* suffix,
                                const StagedOutput& output, const waveblas_sparse_matrix& a,
                                const waveblas_sparse_matrix& b) {
    CallDescription description(context, join(format_name(output.matrix), suffix));
    description.type("r", output.matrix.type)
        .shape("m", output.matrix.rows)
        .shape("n", output.matrix.cols);
    describe_input(description, "transposeA", "sizennz", a, output.matrix).address("a", a.values);
    describe_input(description, "transposeB", "nnz_b", b, output.matrix).address("b", b.values);
    return output.describe(description.indexing(indexing_of(a)));
}

}  // namespace

waveblas_status waveblas_spgemm(waveblas_handle handle, waveblas_scalar alpha,
                                waveblas_sparse_matrix a, waveblas_sparse_matrix b,
                                waveblas_scalar beta, waveblas_sparse_matrix c,
                                waveblas_sparse_matrix d, uint32_t parts, waveblas_result total) {
    return run_routine(handle, "spgemm", [&](Handle& context) {
        const StagedOutput output(context, "d", d, parts, total);
        TermList terms(context, output);
        terms.check_input({"a", a}, d.rows, a.cols);
        terms.check_input({"b", b}, a.cols, d.cols);
        terms.check_input({"c", c}, d.rows, d.cols);
        const auto launch = spgemm_table().find({d.type});
        const Scalar first = read_scalar("alpha", alpha, d.type);
        const Scalar second = read_scalar("beta", beta, d.type);
        output.check_data(context);
        terms.add(first, {{"a", a}, {"b", b}});
        terms.add(second, {{"c", c}});

        if (context.log) {
            CallDescription description = describe_result(context, "gemm", output, a, b);
            context.log->record(describe_input(description, "transposeC", "nnz_c", c, d)
                                    .shape("k", a.cols)
                                    .scalar("alpha", first)
                                    .scalar("beta", second));
        }
        terms.run(launch);
    });
}

waveblas_status waveblas_spgeam(waveblas_handle handle, waveblas_scalar alpha,
                                waveblas_sparse_matrix a, waveblas_scalar beta,
                                waveblas_sparse_matrix b, waveblas_sparse_matrix c, uint32_t parts,
                                waveblas_result total) {
    return run_routine(handle, "spgeam", [&](Handle& context) {
        const StagedOutput output(context, "c", c, parts, total);
        TermList terms(context, output);
        terms.check_input({"a", a}, c.rows, c.cols);
        terms.check_input({"b", b}, c.rows, c.cols);
        const auto launch = spgemm_table().find({c.type});
        const Scalar first = read_scalar("alpha", alpha, c.type);
        const Scalar second = read_scalar("beta", beta, c.type);
        output.check_data(context);
        terms.add(first, {{"a", a}});
        terms.add(second, {{"b", b}});

        if (context.log) {
            context.log->record(describe_result(context, "geam", output, a, b)
                                    .scalar("alpha", first)
                                    .scalar("beta", second));
        }
        terms.run(launch);
    });
}
