#include "harness/operands/entry_list.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "harness/host_vector.hpp"
#include "harness/runtime.hpp"

namespace waveblas::clients {
namespace {

/// Calls `visit(i, element)` for the `count` elements of a device array from its `first`.
template <class Visit>
void read_array(const void* array, std::int32_t type, std::int64_t first, std::int64_t count,
                Visit visit) {
    if (count == 0) return;
    const Format format = format_of(static_cast<waveblas_type>(type));
    HostVector<std::byte> bytes(count * format.bytes());
    check_hip(hipMemcpy(bytes.data(), static_cast<const std::byte*>(array) + first * format.bytes(),
                        bytes.size(), hipMemcpyDeviceToHost),
              "reading a sparse matrix");
    for (std::int64_t i = 0; i < count; ++i) visit(i, format.load(bytes.data(), i));
}

template <class Key>
void sort_by(EntryList& entries, Key key) {
    if (std::ranges::is_sorted(entries, {}, key)) return;
    for (std::int64_t order = 0; StoredEntry & entry : entries) entry.order = order++;
    std::ranges::sort(entries, {},
                      [&](const StoredEntry& entry) { return std::pair(key(entry), entry.order); });
}

}  // namespace

EntryList read_entries(const waveblas_sparse_matrix& a) {
    EntryList entries(a.entries);
    const auto from_zero = [&](Element index) {
        return static_cast<std::int64_t>(index.real) - a.indexing.base;
    };
    std::int64_t origin = 0;
    if (a.format != WAVEBLAS_COO) {
        const auto line = a.format == WAVEBLAS_CSC ? &StoredEntry::col : &StoredEntry::row;
        const std::int64_t lines = a.format == WAVEBLAS_CSC ? a.cols : a.rows;
        std::int64_t next = 0;
        read_array(a.offsets, a.indexing.offset_type, 0, lines + 1, [&](auto i, Element offset) {
            if (i == 0) origin = from_zero(offset);
            while (next < from_zero(offset) - origin) entries[next++].*line = i - 1;
        });
    }
    const auto read_indices = [&](const void* array, std::int64_t StoredEntry::* field) {
        read_array(array, a.indexing.index_type, origin, a.entries,
                   [&](auto i, Element index) { entries[i].*field = from_zero(index); });
    };
    if (a.format != WAVEBLAS_CSR) read_indices(a.row_indices, &StoredEntry::row);
    if (a.format != WAVEBLAS_CSC) read_indices(a.col_indices, &StoredEntry::col);
    read_array(a.values, a.type, origin, a.entries,
               [&](auto i, Element value) { entries[i].value = value; });
    return entries;
}

void sort_by_line(EntryList& entries, std::int64_t format) {
    sort_by(entries, [&](const auto& entry) { return entry.line(format); });
}

void sort_by_line_and_position(EntryList& entries, std::int64_t format) {
    sort_by(entries, [&](const auto& entry) {
        return std::pair(entry.line(format), entry.position(format));
    });
}

std::vector<std::int64_t> line_offsets(const EntryList& entries, std::int64_t format,
                                       std::int64_t lines) {
    std::vector<std::int64_t> offsets(lines + 1);
    for (const StoredEntry& entry : entries) ++offsets[entry.line(format) + 1];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    return offsets;
}

}  // namespace waveblas::clients
