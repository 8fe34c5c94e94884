// The routines that pair a sparse vector with a dense one.
#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

waveblas_type precision(const Problem& p) {
    return p.precision.value_or(WAVEBLAS_F32);
}

IndexPattern index_pattern(const Problem& p, int64_t size, int64_t entries, bool may_repeat) {
    if (entries > size) {
        if (may_repeat && !p.pattern && size > 0) return IndexPattern::repeating;
        throw std::invalid_argument(
            fmt::format("--sizennz is {}, but -m is only {}", entries, size));
    }
    switch (p.pattern.value_or(Pattern::sorted)) {
        case Pattern::consecutive: return IndexPattern::consecutive;
        case Pattern::sorted: return IndexPattern::sorted;
        case Pattern::permutation: return IndexPattern::shuffled;
        default:
            throw std::invalid_argument(
                "a vector's --pattern is consecutive, sorted or permutation");
    }
}

IndexedParameters vectors(const Problem& p, waveblas_type type, Role y_role, bool may_repeat) {
    const int64_t size = p.m.value_or(p.entries ? 2 * *p.entries : default_length(false));
    const int64_t entries =
        p.entries.value_or(std::llround(p.density.value_or(0.5) * static_cast<double>(size)));
    return {.type = type,
            .size = size,
            .entries = entries,
            .pattern = index_pattern(p, size, entries, may_repeat),
            .index_type = p.sparse.index_type,
            .base = p.sparse.base,
            .value_misalignment = p.sparse.value_misalignment,
            .index_misalignment = p.sparse.index_misalignment,
            .y = vector_storage(p, type, 'y', size, y_role),
            .seed = p.seed};
}

/// Those of the two vectors, and then `more`.
Columns columns(const IndexedParameters& vectors, const Columns& more = {}) {
    const Names<IndexPattern> patterns = {{"consecutive", IndexPattern::consecutive},
                                          {"sorted", IndexPattern::sorted},
                                          {"permutation", IndexPattern::shuffled},
                                          {"repeating", IndexPattern::repeating}};
    Columns all = {{"M", text(vectors.size)},
                   {"nnz", text(vectors.entries)},
                   {"incy", text(vectors.y.increment)},
                   {"pattern", name_of(patterns, vectors.pattern)}};
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

Workload build_scatter(const Problem& p, MatrixSource& /*matrices*/) {
    const ScatterParameters parameters = vectors(p, precision(p), Role::output, true);
    return assemble<ScatterCase>(p, parameters, columns(parameters));
}

Workload build_gather(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = precision(p);
    const bool zeroes = p.function.name == "gthrz";
    const GatherParameters parameters{
        vectors(p, type, zeroes ? Role::output : Role::input, !zeroes), zeroes};
    return assemble<GatherCase>(p, type, parameters, columns(parameters.vectors));
}

Workload build_addition(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = arithmetic_type(p, precision(p));
    AxpyiParameters parameters{
        .vectors = vectors(p, type, Role::output, false),
        .alpha = scalar(p, "alpha", p.alpha, default_alpha, compute_type(type))};
    Columns scalars = {{"alpha", text(parameters.alpha)}};
    if (p.function.name == "axpby") {
        // With -1, repeating the call neither shrinks nor grows the rest of y.
        parameters.beta = scalar(p, "beta", p.beta, -1, compute_type(type));
        scalars.emplace_back("beta", text(*parameters.beta));
    }
    return assemble<AxpyiCase>(p, type, parameters, columns(parameters.vectors, scalars));
}

Workload build_dot(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = precision(p);
    const waveblas_type result_type = p.c_type.value_or(type == WAVEBLAS_I8 ? WAVEBLAS_I32 : type);
    const SparseDotParameters parameters{
        .vectors = vectors(p, type, Role::input, true),
        .op_x = p.function.name == "dotci" ? Op::conjugate : Op::none,
        .result_type = result_type,
        .result_kind = p.result_kind};
    return assemble<SparseDotCase>(
        p, type, parameters,
        columns(parameters.vectors, {{"result_type", flag_name(result_type)}}));
}

std::vector<std::string> with_shared_flags(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"-m", "-z", "--incy", "--indextype", "--indexbaseA", "--density",
                               "--pattern", "--value_offset", "--index_offset"});
    return flags;
}

}  // namespace

Routine scatter_routine() {
    return {"scatter", {{"sctr"}, {"scatter"}}, with_shared_flags({}), build_scatter};
}

Routine gather_routine() {
    return {"gather", {{"gthr"}, {"gather"}, {"gthrz"}}, with_shared_flags({}), build_gather};
}

Routine axpyi_routine() {
    return {"axpyi", {{"axpyi"}}, with_shared_flags({"--alpha", "--alphai"}), build_addition};
}

Routine axpby_routine() {
    return {"axpby",
            {{"axpby"}},
            with_shared_flags({"--alpha", "--alphai", "--beta", "--betai"}),
            build_addition};
}

Routine sparse_dot_routine() {
    return {"sparse_dot",
            {{"doti"}, {"dotci"}},
            with_shared_flags({"--c_type", "--result"}),
            build_dot};
}

}  // namespace waveblas::clients
