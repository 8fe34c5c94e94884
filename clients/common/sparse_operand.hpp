// A sparse matrix on the device, in any format and with any index types.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <memory>
#include <span>

#include "common/format.hpp"
#include "common/random.hpp"
#include "common/runtime.hpp"
#include "common/sparse_matrix.hpp"

namespace waveblas::clients {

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
};

/// `indices + base` as a device array of `type`. Throws std::invalid_argument if one does not fit.
DeviceBuffer upload_indices(std::span<const std::int64_t> indices, waveblas_type type, int base,
                            int misalignment);

class SparseOperand {
public:
    /// The device holds the same matrix in every format. If it is `hidden`, its values are NaN.
    /// With no entries, its values and indices are null.
    SparseOperand(waveblas_type type, std::shared_ptr<const SparseMatrix> matrix,
                  const SparseStorage& storage, bool hidden, Random random);

    [[nodiscard]] waveblas_sparse_matrix view() const;
    [[nodiscard]] const SparseMatrix& matrix() const { return *matrix_; }

    /// The bytes in all its device arrays.
    [[nodiscard]] double bytes() const;

    /// The stored value of an entry in `row` of matrix().
    [[nodiscard]] Element value(std::int64_t row, std::int64_t entry) const {
        return value(*matrix_, false, row, entry);
    }

    /// The stored value of an entry in `line` of `lines`, which is matrix() or its transpose.
    [[nodiscard]] Element value(const SparseMatrix& lines, bool is_transpose, std::int64_t line,
                                std::int64_t entry) const {
        if (!lines.values.empty()) return format_.encode(lines.values[entry]);
        const std::int64_t index = lines.columns[entry];
        return is_transpose ? random_.fork(index).element(format_, line)
                            : random_.fork(line).element(format_, index);
    }

private:
    void upload(const SparseMatrix& lines, bool hidden);

    Format format_;
    std::shared_ptr<const SparseMatrix> matrix_;
    SparseStorage storage_;
    Random random_;
    DeviceBuffer values_;
    DeviceBuffer major_;  ///< Offsets; for COO, row indices.
    DeviceBuffer minor_;  ///< Column indices; for CSC, row indices.
};

}  // namespace waveblas::clients
