// A sparse output whose count of entries only the device can tell.
#pragma once

#include "api/call_description.hpp"
#include "api/checks.hpp"
#include "sparse/primitives/report.hpp"

namespace waveblas {

struct StagedOutput {
    /// Checks everything but the pointers of the matrix.
    StagedOutput(const Context& context, const char* known_as, const waveblas_sparse_matrix& given,
                 uint32_t wanted_parts, const waveblas_result& given_total, Accepts accepts = {});

    [[nodiscard]] bool writes(waveblas_part part) const { return (parts & part) != 0; }
    /// Whether it writes indices or values, and there may be any.
    [[nodiscard]] bool writes_entries() const {
        return (writes(WAVEBLAS_INDICES) || writes(WAVEBLAS_VALUES)) && matrix.entries != 0;
    }
    /// The greatest `total` that is no error.
    [[nodiscard]] int64_t room() const;

    /// Checks the pointers that the call needs and, in checking mode, the arrays that it trusts.
    void check_data(Context& context) const;
    /// Checks that an input overlaps no array that is written.
    void check_apart(const char* input_name, const waveblas_sparse_matrix& input) const;
    /// Copies a device scalar that lies in the values.
    void read_first(const Context& context, Scratch& scratch, Scalar& scalar) const;

    CallDescription& describe(CallDescription& description) const;

    const char* name;
    /// Without the arrays of later stages.
    waveblas_sparse_matrix matrix;
    uint32_t parts;
    Report total;
};

}  // namespace waveblas
