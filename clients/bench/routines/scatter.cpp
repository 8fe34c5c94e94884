#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

std::pair<IndexPattern, std::string> index_pattern(const Problem& p, int64_t size,
                                                   int64_t entries) {
    if (entries > size) {
        if (!p.pattern && size > 0) return {IndexPattern::repeating, "repeating"};
        throw std::invalid_argument(
            fmt::format("--sizennz is {}, but -m is only {}", entries, size));
    }
    switch (p.pattern.value_or(Pattern::sorted)) {
        case Pattern::consecutive: return {IndexPattern::consecutive, "consecutive"};
        case Pattern::sorted: return {IndexPattern::sorted, "sorted"};
        case Pattern::permutation: return {IndexPattern::shuffled, "permutation"};
        default:
            throw std::invalid_argument("sctr's --pattern is consecutive, sorted or permutation");
    }
}

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = p.precision.value_or(WAVEBLAS_F32);
    const int64_t size = p.m.value_or(p.entries ? 2 * *p.entries : default_length(false));
    const int64_t entries =
        p.entries.value_or(std::llround(p.density.value_or(0.5) * static_cast<double>(size)));
    const auto [pattern, pattern_name] = index_pattern(p, size, entries);
    const ScatterParameters parameters{.type = type,
                                       .size = size,
                                       .entries = entries,
                                       .pattern = pattern,
                                       .index_type = p.sparse.index_type,
                                       .base = p.sparse.base,
                                       .y = vector_storage(p, type, 'y', size, Role::output),
                                       .seed = p.seed};
    return assemble<ScatterCase>(p, parameters,
                                 {{"M", text(size)},
                                  {"nnz", text(entries)},
                                  {"incy", text(p.incy)},
                                  {"pattern", pattern_name}});
}

}  // namespace

Routine scatter_routine() {
    return {"scatter",
            {{"sctr"}, {"scatter"}},
            {"-m", "-z", "--incy", "--indextype", "--indexbaseA", "--density", "--pattern"},
            build};
}

}  // namespace waveblas::clients
