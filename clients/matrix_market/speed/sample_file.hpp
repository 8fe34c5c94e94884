// Random Matrix Market files of every kind, with a checksum of the matrix that each describes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "matrix_market/matrix_market.hpp"

namespace waveblas::clients::matrix_market {

struct FileKind {
    std::string layout;  ///< "array", or the order of a coordinate file.
    std::string field;
    std::string symmetry;
    /// Short: a value has one digit, and the matrix is so dense that its indices are short too.
    /// Long: a value has up to 17, and a coordinate file lists eight entries a row.
    /// Fortran: long, with a D exponent.
    std::string numbers;
};

std::vector<FileKind> file_kinds();

struct SampleFile {
    std::string text;
    uint64_t checksum = 0;
};

/// Of about that many bytes.
SampleFile sample_file(const FileKind& kind, double bytes);

/// Covers the position and value of every entry. Zero unless the columns of each row rise.
uint64_t checksum(const Matrix& matrix);

}  // namespace waveblas::clients::matrix_market
