// A sparse matrix on the device, in any format and with any index types.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "harness/format.hpp"
#include "harness/operands/sparse_format.hpp"
#include "harness/random.hpp"
#include "harness/runtime.hpp"
#include "harness/sparse_matrix.hpp"

namespace waveblas::clients {

/// A strided batch. A stride that is not given puts members side by side, and zero shares them.
struct SparseBatching {
    std::optional<std::int64_t> offset_stride = std::nullopt;
    std::optional<std::int64_t> index_stride = std::nullopt;
    std::optional<std::int64_t> value_stride = std::nullopt;
};

struct SparseStorage {
    waveblas_format format = WAVEBLAS_CSR;
    waveblas_type offset_type = WAVEBLAS_I32;
    waveblas_type index_type = WAVEBLAS_I32;
    int base = 0;
    /// Stores each row or column in random order; for COO, the whole matrix.
    bool shuffled = false;
    /// Distances from a 256-byte boundary, in real parts and in integers.
    int value_misalignment = 0;
    int index_misalignment = 0;
    /// NaN entries before the first, so that any offsets start late, as a slice's.
    std::int64_t skipped_entries = 0;
    std::optional<SparseBatching> batch = std::nullopt;
    bool real_diagonal = false;  ///< As a Hermitian matrix has.
    BlockForm blocks = {};
    std::int64_t least_width = 0;  ///< Of ELL.
};

struct SparseAddresses {
    const void* major;  ///< Offsets; for COO, row indices.
    const void* minor;  ///< Column indices or, in a format that goes by column, row indices.
    const void* values;
};

/// `entries` counts blocks or slots, if the format has those.
waveblas_sparse_matrix sparse_view(waveblas_type type, std::int64_t rows, std::int64_t cols,
                                   std::int64_t entries, SparseAddresses arrays,
                                   const SparseStorage& storage);

/// `indices + base` as a device array of `type`. Throws std::invalid_argument if one does not fit.
DeviceBuffer upload_indices(std::span<const std::int64_t> indices, waveblas_type type, int base,
                            int misalignment);

class SparseOperand {
public:
    /// The device holds the same matrix in every format. If it is `unread`, its values are NaN.
    /// With no entries, its values and indices are null. The members of a batch differ in their
    /// patterns and random values, as far as their strides allow. BSR and ELL are not batched.
    SparseOperand(waveblas_type type, std::shared_ptr<const SparseMatrix> matrix,
                  const SparseStorage& storage, bool unread, Random random,
                  std::int64_t batch_count = 1);

    [[nodiscard]] waveblas_sparse_matrix view() const;
    [[nodiscard]] const SparseMatrix& matrix(std::int64_t member = 0) const {
        return *matrices_[matrices_.size() > 1 ? member : 0];
    }

    /// With any that are skipped or pad it.
    [[nodiscard]] const DeviceBuffer& values() const { return values_; }

    /// The bytes in all its device arrays.
    [[nodiscard]] double bytes() const;

    /// The stored value of an entry in `row` of matrix().
    [[nodiscard]] Element value(std::int64_t row, std::int64_t entry) const {
        return value(matrix(), false, row, entry);
    }

    /// The stored value of an entry in `line` of `lines`, which is matrix() or its transpose.
    [[nodiscard]] Element value(const SparseMatrix& lines, bool is_transpose, std::int64_t line,
                                std::int64_t entry, std::int64_t member = 0) const {
        const std::int64_t index = lines.columns[entry];
        const auto [row, col] = is_transpose ? std::pair(index, line) : std::pair(line, index);
        const std::int64_t earlier_rows = value_stride_ == 0 ? 0 : member * matrix().rows;
        Element element = lines.values.empty()
                              ? random_.fork(earlier_rows + row).element(format_, col)
                              : format_.encode(lines.values[entry]);
        if (storage_.real_diagonal && row == col) element.imag = 0;
        return element;
    }

private:
    struct HostArrays;

    [[nodiscard]] std::int64_t lines() const;
    /// Calls `visit(line, entry, place)` with where each entry is stored, counted from the first.
    template <class Visit>
    void for_each_place(const SparseMatrix& lines, Visit visit) const;
    /// `matrix` with the values that give the same array whatever its pattern.
    [[nodiscard]] SparseMatrix with_values_by_place(const SparseMatrix& matrix) const;
    void lay_out(const SparseMatrix& lines, std::int64_t member, bool unread,
                 HostArrays& arrays) const;
    [[nodiscard]] HostArrays lay_out_members(bool unread);
    [[nodiscard]] HostArrays lay_out_padded(const SparseMatrix& lines, bool unread);

    Format format_;
    std::vector<std::shared_ptr<const SparseMatrix>> matrices_;  ///< One, or one for each member.
    SparseStorage storage_;
    Random random_;
    std::int64_t members_;
    std::int64_t entries_ = 0;  ///< As the view counts them.
    std::int64_t offset_stride_ = 0;
    std::int64_t index_stride_ = 0;
    std::int64_t value_stride_ = 0;
    DeviceBuffer values_;
    DeviceBuffer major_;
    DeviceBuffer minor_;
};

}  // namespace waveblas::clients
