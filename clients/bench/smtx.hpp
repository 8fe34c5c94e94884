// The text format of the Deep Learning Matrix Collection: "rows, columns, entries", then the
// zero-based offsets and column indices of a CSR matrix. It holds no values.
#pragma once

#include <filesystem>

#include "common/sparse_matrix.hpp"

namespace waveblas::clients {

/// Throws std::runtime_error with the file's name and the cause.
SparseMatrix read_smtx(const std::filesystem::path& path);

}  // namespace waveblas::clients
