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

/// The entries of CSR or COO, the blocks of BSR, or all slots of ELL, without their values.
EntryList read_pattern(const waveblas_sparse_matrix& a, std::int64_t side) {
    EntryList entries(a.entries);
    const auto from_zero = [&](std::int32_t type, Element index) {
        const auto bits = static_cast<std::int64_t>(index.real);
        return (type == WAVEBLAS_I32 ? static_cast<std::int32_t>(bits) : bits) - a.indexing.base;
    };
    std::int64_t origin = 0;
    if (has_offsets(a.format)) {
        const std::int32_t type = a.indexing.offset_type;
        std::int64_t next = 0;
        read_array(a.offsets, type, 0, a.rows / side + 1, [&](auto i, Element offset) {
            if (i == 0) origin = from_zero(type, offset);
            while (next < from_zero(type, offset) - origin) entries[next++].row = i - 1;
        });
    }
    const auto read_indices = [&](const void* array, std::int64_t StoredEntry::* field) {
        const std::int32_t type = a.indexing.index_type;
        read_array(array, type, origin, a.entries,
                   [&](auto i, Element index) { entries[i].*field = from_zero(type, index); });
    };
    if (a.format == WAVEBLAS_COO) read_indices(a.row_indices, &StoredEntry::row);
    read_indices(a.col_indices, &StoredEntry::col);
    for (std::int64_t place = origin; StoredEntry & entry : entries) {
        if (has_slots(a.format)) entry.row = place % a.rows;
        entry.place = place++;
    }
    return entries;
}

EntryList elements_of(const EntryList& blocks, BlockForm form) {
    EntryList elements(blocks.size() * form.size());
    for (const StoredEntry& block : blocks) {
        for (std::int64_t i = 0; i < form.size(); ++i) {
            const std::int64_t row = block.row * form.side + i / form.side;
            const std::int64_t col = block.col * form.side + i % form.side;
            const std::int64_t place = block.place * form.size() + form.place(row, col);
            elements[place - blocks[0].place * form.size()] = {row, col, {}, place};
        }
    }
    return elements;
}

}  // namespace

EntryList read_entries(const waveblas_sparse_matrix& given) {
    const bool is_transpose = goes_by_column(given.format);
    const waveblas_sparse_matrix a = is_transpose ? waveblas_sparse_transposed(given) : given;
    const BlockForm form{has_blocks(a.format) ? a.reserved[0] : 1,
                         (a.flags & WAVEBLAS_TRANSPOSED_BLOCKS) != 0};
    EntryList entries = read_pattern(a, form.side);
    if (form.side > 1) entries = elements_of(entries, form);
    if (entries.empty()) return entries;
    read_array(a.values, a.type, entries[0].place, std::ssize(entries),
               [&](auto i, Element value) { entries[i].value = value; });
    std::erase_if(entries, [](const StoredEntry& slot) { return slot.col < 0; });
    if (is_transpose) {
        for (StoredEntry& entry : entries) std::swap(entry.row, entry.col);
    }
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
