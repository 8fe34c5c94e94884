#include "common/sparse_operand.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "common/host_vector.hpp"
#include "common/parallel.hpp"

namespace waveblas::clients {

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

SparseOperand::SparseOperand(waveblas_type type, std::shared_ptr<const SparseMatrix> matrix,
                             const SparseStorage& storage, bool hidden, Random random)
    : format_(format_of(type)), matrix_(std::move(matrix)), storage_(storage), random_(random) {
    if (!matrix_) throw std::invalid_argument("the case has no sparse matrix");
    if (storage.format == WAVEBLAS_CSC) {
        upload(transposed(*matrix_), hidden);
    } else {
        upload(*matrix_, hidden);
    }
}

void SparseOperand::upload(const SparseMatrix& lines, bool hidden) {
    const bool coordinates = storage_.format == WAVEBLAS_COO;
    const std::int64_t entries = lines.entries();
    HostVector<std::byte> values(entries * format_.bytes());
    HostVector<std::int64_t> rows(coordinates ? entries : 0);
    HostVector<std::int64_t> shuffled_indices(storage_.shuffled ? entries : 0);

    parallel_for(lines.rows, lines.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t line = first; line < last; ++line) {
            // A shuffled entry stays within its line, or for COO within the matrix.
            const std::int64_t start = coordinates ? 0 : lines.offsets[line];
            const std::int64_t end = coordinates ? entries : lines.offsets[line + 1];
            const Permutation shuffle(end - start, random_.fork(~start));
            for (auto entry = lines.offsets[line]; entry < lines.offsets[line + 1]; ++entry) {
                const std::int64_t place =
                    storage_.shuffled ? start + shuffle(entry - start) : entry;
                format_.store(values.data(), place,
                              hidden ? random_.poison(format_, entry)
                                     : value(lines, storage_.format == WAVEBLAS_CSC, line, entry));
                if (coordinates) rows[place] = line;
                if (storage_.shuffled) shuffled_indices[place] = lines.columns[entry];
            }
        }
    });

    const auto upload_as = [&](waveblas_type type, std::span<const std::int64_t> indices) {
        return upload_indices(indices, type, storage_.base, storage_.index_misalignment);
    };
    values_ = DeviceBuffer(values, storage_.value_misalignment * format_.part_bytes);
    major_ = coordinates ? upload_as(storage_.index_type, rows)
                         : upload_as(storage_.offset_type, lines.offsets);
    minor_ = upload_as(storage_.index_type, storage_.shuffled ? shuffled_indices : lines.columns);
}

waveblas_sparse_matrix SparseOperand::view() const {
    auto make = waveblas_csr;
    if (storage_.format == WAVEBLAS_CSC) make = waveblas_csc;
    if (storage_.format == WAVEBLAS_COO) make = waveblas_coo;
    // COO has no offsets, but its offset type must still be as wide as its index type.
    const waveblas_type offset_type =
        storage_.format == WAVEBLAS_COO ? storage_.index_type : storage_.offset_type;
    return make(format_.type, matrix_->rows, matrix_->cols, matrix_->entries(), major_.data(),
                minor_.data(), values_.data(),
                waveblas_indices(offset_type, storage_.index_type, storage_.base));
}

double SparseOperand::bytes() const {
    return static_cast<double>(values_.size() + major_.size() + minor_.size());
}

}  // namespace waveblas::clients
