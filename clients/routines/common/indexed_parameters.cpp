#include "routines/common/indexed_parameters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "harness/memory.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

IndexPattern index_pattern(const Problem& p, int64_t size, int64_t entries, bool may_repeat) {
    if (entries > size) {
        if (may_repeat && !p.pattern() && size > 0) return IndexPattern::repeating;
        throw std::invalid_argument(
            fmt::format("--sizennz is {}, but -m is only {}", entries, size));
    }
    switch (p.pattern().value_or(Pattern::sorted)) {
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
    const int64_t size = p.m().value_or(p.entries() ? 2 * *p.entries() : default_length(false));
    const int64_t entries =
        p.entries().value_or(std::llround(p.density().value_or(0.5) * static_cast<double>(size)));
    const auto count = static_cast<double>(entries);
    claim_memory(p, count * static_cast<double>(format_of(type).bytes() +
                                                format_of(p.index_types().indices).bytes()));
    require_host_memory("the indices", count * 2 * sizeof(int64_t));  // Drawn, then converted.
    return {.type = type,
            .size = size,
            .entries = entries,
            .pattern = index_pattern(p, size, entries, may_repeat),
            .index_type = p.index_types().indices,
            .base = p.base(),
            .value_misalignment = p.value_offset(),
            .index_misalignment = p.index_offset(),
            .y = vector_storage(p, type, 'y', size, y_role),
            .seed = p.seed()};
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

}  // namespace waveblas::clients
