#include "routines/common/indexed_parameters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace waveblas::clients {
namespace {

using std::int64_t;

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

}  // namespace

IndexedParameters indexed_parameters(const Problem& p, waveblas_type type, Role y_role,
                                     bool may_repeat) {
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

Columns indexed_columns(const IndexedParameters& vectors, const Columns& more) {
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

std::vector<std::string> with_indexed_flags(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"-m", "-z", "--incy", "--indextype", "--indexbaseA", "--density",
                               "--pattern", "--value_offset", "--index_offset"});
    return flags;
}

}  // namespace waveblas::clients
