#include "harness/operands/sparse_operand.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "harness/host_vector.hpp"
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

DeviceBuffer upload_indices(std::span<const std::int64_t> indices, waveblas_type type, int base,
                            int misalignment) {
    const Format format = format_of(type);
    HostVector<std::byte> bytes(indices.size() * format.bytes());
    const auto convert = [&](std::int64_t first, std::int64_t last) -> Mismatch {
        for (std::int64_t i = first; i < last; ++i) {
            const auto index = static_cast<std::uint64_t>(indices[i] + base);
            if (index >= format.sign_mask())
                return fmt::format("{} does not fit in {}", index, format.name);
            format.store(bytes.data(), i, {.real = index});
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
    const bool coordinates = storage.format == WAVEBLAS_COO;
    if (coordinates) storage_.skipped_entries = 0;
    const std::int64_t entries = matrices_[0]->entries();
    const std::int64_t places = storage_.skipped_entries + entries;
    if (storage.batch) {
        index_stride_ = batch_stride(storage.batch->index_stride, places);
        value_stride_ = batch_stride(storage.batch->value_stride, places);
        if (!coordinates) offset_stride_ = batch_stride(storage.batch->offset_stride, lines() + 1);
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
    if (last > 0 || places > entries) {  // Some places may belong to no member.
        std::ranges::fill(arrays.major, 0);
        std::ranges::fill(arrays.minor, 0);
        for (std::int64_t place = 0; place < value_count; ++place) {
            format_.store(arrays.values.data(), place, random_.poison(format_, place));
        }
    }
    for (std::int64_t member = 0; member <= last; ++member) {
        const SparseMatrix& rows = this->matrix(member);
        if (storage.format == WAVEBLAS_CSC) {
            lay_out(transposed(rows), member, unread, arrays);
        } else {
            lay_out(rows, member, unread, arrays);
        }
    }

    const auto upload_as = [&](waveblas_type integer, std::span<const std::int64_t> indices) {
        return upload_indices(indices, integer, storage.base, storage.index_misalignment);
    };
    values_ = DeviceBuffer(arrays.values, storage.value_misalignment * format_.part_bytes);
    major_ = upload_as(coordinates ? storage.index_type : storage.offset_type, arrays.major);
    minor_ = upload_as(storage.index_type, arrays.minor);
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
    const auto make = constructor_of(storage_.format);
    // COO has no offsets, but its offset type must still be as wide as its index type.
    const waveblas_type offset_type =
        storage_.format == WAVEBLAS_COO ? storage_.index_type : storage_.offset_type;
    const waveblas_sparse_matrix a =
        make(format_.type, matrix().rows, matrix().cols, matrix().entries(), major_.data(),
             minor_.data(), values_.data(),
             waveblas_indexing_of(offset_type, storage_.index_type, storage_.base));
    return storage_.batch
               ? waveblas_sparse_batched(a, members_, offset_stride_, index_stride_, value_stride_)
               : a;
}

double SparseOperand::bytes() const {
    return static_cast<double>(values_.size() + major_.size() + minor_.size());
}

}  // namespace waveblas::clients
