#include "harness/operands/sparse_operand.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "harness/host_vector.hpp"
#include "harness/operands/padding.hpp"
#include "harness/parallel.hpp"

namespace waveblas::clients {
namespace {

/// `matrix` with its rows and its columns moved `steps` further round.
SparseMatrix rotated(const SparseMatrix& matrix, std::int64_t steps) {
    SparseMatrix result{.rows = matrix.rows, .cols = matrix.cols};
    HostVector<Value> values;
    for (std::int64_t row = 0; row < matrix.rows; ++row) {
        const std::int64_t source = (row + steps) % matrix.rows;
        for (auto entry = matrix.offsets[source]; entry < matrix.offsets[source + 1]; ++entry) {
            result.columns.push_back((matrix.columns[entry] + steps) % matrix.cols);
            if (!matrix.values.empty()) values.push_back(matrix.values[entry]);
        }
        result.offsets.push_back(std::ssize(result.columns));
    }
    result.values = ValueList(std::move(values));
    return transposed(transposed(result));  // Sorts the rows again.
}

/// The stride between arrays of `length`, which lie side by side unless one is `given`.
std::int64_t batch_stride(std::optional<std::int64_t> given, std::int64_t length) {
    const std::int64_t stride = given.value_or(length);
    if (stride == 0 || (stride >= length && stride < 1LL << 40)) return stride;
    throw std::invalid_argument(
        fmt::format("a batch stride of {} does not suit an array of {}", stride, length));
}

}  // namespace

waveblas_sparse_matrix sparse_view(waveblas_type type, std::int64_t rows, std::int64_t cols,
                                   std::int64_t entries, SparseAddresses arrays,
                                   const SparseStorage& storage) {
    const auto [major, minor, values] = arrays;
    const waveblas_format format = storage.format;
    if (goes_by_column(format)) std::swap(rows, cols);
    // A format without offsets must still have an offset type as wide as its index type.
    const waveblas_indexing indexing =
        waveblas_indexing_of(has_offsets(format) ? storage.offset_type : storage.index_type,
                             storage.index_type, storage.base);
    waveblas_sparse_matrix a{};
    if (has_blocks(format)) {
        a = waveblas_bsr(type, rows, cols, entries, storage.blocks.side, major, minor, values,
                         indexing);
        if (storage.blocks.transposed) a = waveblas_transposed_blocks(a);
    } else if (has_slots(format)) {
        a = waveblas_ell(type, rows, cols, rows > 0 ? entries / rows : 0, minor, values, indexing);
    } else {
        const auto make = format == WAVEBLAS_COO ? waveblas_coo : waveblas_csr;
        a = make(type, rows, cols, entries, major, minor, values, indexing);
    }
    return goes_by_column(format) ? waveblas_sparse_transposed(a) : a;
}

DeviceBuffer upload_indices(std::span<const std::int64_t> indices, waveblas_type type, int base,
                            int misalignment) {
    const Format format = format_of(type);
    HostVector<std::byte> bytes(indices.size() * format.bytes());
    const auto convert = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        for (std::int64_t i = first; i < last; ++i) {
            const std::int64_t index = indices[i] + base;
            if (std::cmp_greater_equal(index, format.sign_mask()))
                return fmt::format("{} does not fit in {}", index, format.name);
            format.store(bytes.data(), i, integer_element(index));
        }
        return std::nullopt;
    };
    if (const Mismatch overflow = parallel_find(std::ssize(indices), element_grain, convert)) {
        throw std::invalid_argument("the index or offset " + *overflow);
    }
    return DeviceBuffer(bytes, misalignment * format.bytes());
}

struct SparseOperand::HostArrays {
    HostVector<std::byte> values;
    HostVector<std::int64_t> major;
    HostVector<std::int64_t> minor;
};

SparseOperand::SparseOperand(waveblas_type type, std::shared_ptr<const SparseMatrix> matrix,
                             const SparseStorage& storage, bool unread, Random random,
                             std::int64_t batch_count)
    : format_(format_of(type)),
      matrices_{std::move(matrix)},
      storage_(storage),
      random_(random),
      members_(storage.batch ? batch_count : 1) {
    if (!matrices_[0]) throw std::invalid_argument("the case has no sparse matrix");
    if (!has_offsets(storage.format)) storage_.skipped_entries = 0;
    const HostArrays arrays = !is_padded(storage.format) ? lay_out_members(unread)
                              : goes_by_column(storage.format)
                                  ? lay_out_padded(transposed(*matrices_[0]), unread)
                                  : lay_out_padded(*matrices_[0], unread);

    const auto upload_as = [&](waveblas_type integer, std::span<const std::int64_t> indices) {
        return upload_indices(indices, integer, storage.base, storage.index_misalignment);
    };
    values_ = DeviceBuffer(arrays.values, storage.value_misalignment * format_.part_bytes);
    major_ = upload_as(has_offsets(storage.format) ? storage.offset_type : storage.index_type,
                       arrays.major);
    minor_ = upload_as(storage.index_type, arrays.minor);
}

SparseOperand::HostArrays SparseOperand::lay_out_members(bool unread) {
    const bool coordinates = storage_.format == WAVEBLAS_COO;
    entries_ = matrix().entries();
    const std::int64_t places = storage_.skipped_entries + entries_;
    if (const std::optional<SparseBatching>& batch = storage_.batch) {
        index_stride_ = batch_stride(batch->index_stride, places);
        value_stride_ = batch_stride(batch->value_stride, places);
        if (!coordinates) offset_stride_ = batch_stride(batch->offset_stride, lines() + 1);
    }
    if (index_stride_ != 0 && (coordinates || offset_stride_ != 0)) {
        for (std::int64_t member = 1; member < members_; ++member) {
            matrices_.push_back(share(rotated(*matrices_[0], member)));
        }
        if (value_stride_ == 0) {
            for (auto& member : matrices_) member = share(with_values_by_place(*member));
        }
    }

    const std::int64_t last = std::max<std::int64_t>(members_ - 1, 0);
    const std::int64_t value_count = last * value_stride_ + places;
    const std::int64_t index_count = last * index_stride_ + places;
    HostArrays arrays;
    arrays.values.resize(value_count * format_.bytes());
    arrays.major.resize(coordinates ? index_count : last * offset_stride_ + lines() + 1);
    arrays.minor.resize(index_count);
    if (last > 0 || places > entries_) {  // Some places may belong to no member.
        std::ranges::fill(arrays.major, 0);
        std::ranges::fill(arrays.minor, 0);
        for (std::int64_t place = 0; place < value_count; ++place) {
            format_.store(arrays.values.data(), place, random_.poison(format_, place));
        }
    }
    for (std::int64_t member = 0; member <= last; ++member) {
        const SparseMatrix& rows = matrix(member);
        if (storage_.format == WAVEBLAS_CSC) {
            lay_out(transposed(rows), member, unread, arrays);
        } else {
            lay_out(rows, member, unread, arrays);
        }
    }
    return arrays;
}

/// Blocks are filled with zeros, and unused slots with NaN.
SparseOperand::HostArrays SparseOperand::lay_out_padded(const SparseMatrix& lines, bool unread) {
    const bool blocks = has_blocks(storage_.format);
    const auto shuffle = storage_.shuffled ? std::optional(random_) : std::nullopt;
    Padded padded = blocks ? in_blocks(lines, storage_.blocks, Repeats::repeat_the_block, shuffle)
                           : in_slots(lines, storage_.least_width, shuffle);
    entries_ = std::ssize(padded.indices);
    const std::int64_t skipped = storage_.skipped_entries;
    const std::int64_t size = blocks ? storage_.blocks.size() : 1;

    HostArrays arrays{HostVector<std::byte>((skipped + entries_) * size * format_.bytes()),
                      std::move(padded.offsets), std::move(padded.indices)};
    for (std::int64_t& offset : arrays.major) offset += skipped;
    arrays.minor.insert(arrays.minor.begin(), skipped, 0);
    for (std::int64_t place = 0; place < (skipped + entries_) * size; ++place) {
        const bool is_zero = blocks && !unread && place >= skipped * size;
        format_.store(arrays.values.data(), place,
                      is_zero ? Element{} : random_.poison(format_, place));
    }
    for (std::int64_t line = 0; line < lines.rows && !unread; ++line) {
        for (auto entry = lines.offsets[line]; entry < lines.offsets[line + 1]; ++entry) {
            format_.store(arrays.values.data(), skipped * size + padded.places[entry],
                          value(lines, goes_by_column(storage_.format), line, entry));
        }
    }
    return arrays;
}

std::int64_t SparseOperand::lines() const {
    return storage_.format == WAVEBLAS_CSC ? matrix().cols : matrix().rows;
}

template <class Visit>
void SparseOperand::for_each_place(const SparseMatrix& lines, Visit visit) const {
    const bool coordinates = storage_.format == WAVEBLAS_COO;
    parallel_for(lines.rows, lines.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t line = first; line < last; ++line) {
            // A shuffled entry stays within its line, or for COO within the matrix.
            const std::int64_t start = coordinates ? 0 : lines.offsets[line];
            const std::int64_t end = coordinates ? lines.entries() : lines.offsets[line + 1];
            const Permutation shuffle(end - start, random_.fork(~start));
            for (auto entry = lines.offsets[line]; entry < lines.offsets[line + 1]; ++entry) {
                visit(line, entry, storage_.shuffled ? start + shuffle(entry - start) : entry);
            }
        }
    });
}

SparseMatrix SparseOperand::with_values_by_place(const SparseMatrix& matrix) const {
    const bool by_column = storage_.format == WAVEBLAS_CSC;
    SparseMatrix lines = by_column ? transposed(matrix) : matrix;
    HostVector<Value> values(lines.entries());
    for_each_place(lines, [&](std::int64_t /*line*/, std::int64_t entry, std::int64_t place) {
        values[entry] = format_.decode(random_.element(format_, place));
    });
    lines.values = ValueList(std::move(values));
    return by_column ? transposed(lines) : lines;
}

void SparseOperand::lay_out(const SparseMatrix& lines, std::int64_t member, bool unread,
                            HostArrays& arrays) const {
    const bool coordinates = storage_.format == WAVEBLAS_COO;
    const bool is_transpose = storage_.format == WAVEBLAS_CSC;
    const std::int64_t first_index = member * index_stride_ + storage_.skipped_entries;
    const std::int64_t first_value = member * value_stride_ + storage_.skipped_entries;
    if (!coordinates) {
        std::ranges::transform(
            lines.offsets, arrays.major.begin() + member * offset_stride_,
            [&](std::int64_t offset) { return offset + storage_.skipped_entries; });
    }
    for_each_place(lines, [&](std::int64_t line, std::int64_t entry, std::int64_t place) {
        format_.store(arrays.values.data(), first_value + place,
                      unread ? random_.poison(format_, entry)
                             : value(lines, is_transpose, line, entry, member));
        if (coordinates) arrays.major[first_index + place] = line;
        arrays.minor[first_index + place] = lines.columns[entry];
    });
}

waveblas_sparse_matrix SparseOperand::view() const {
    const waveblas_sparse_matrix a =
        sparse_view(format_.type, matrix().rows, matrix().cols, entries_,
                    {major_.data(), minor_.data(), values_.data()}, storage_);
    return storage_.batch
               ? waveblas_sparse_batched(a, members_, offset_stride_, index_stride_, value_stride_)
               : a;
}

double SparseOperand::bytes() const {
    return static_cast<double>(values_.size() + major_.size() + minor_.size());
}

}  // namespace waveblas::clients
