// Whether the operands of a call share memory, and what is done about it if they do.
#pragma once

#include "api/scalar.hpp"
#include "api/views.hpp"

namespace waveblas {

/// Whether writing `output` changes a byte of `input`. The answer is exact, so interleaved views do
/// not overlap. Of a batch of pointers the host sees only the array of pointers and, where two
/// batches use one array, the places of their members. Null data overlaps nothing.
/// A triangle counts as its stored elements, and a band or a packed matrix as its whole array.
bool overlaps(const waveblas_matrix& input, const waveblas_matrix& output);

/// Whether two members of a strided batch share a byte.
bool members_overlap(const waveblas_matrix& a);

/// For vectors of one type and size: whether all that they share, if anything, has the same
/// position in both. A row and a column that cross on a matrix's diagonal do.
bool overlap_only_in_place(const waveblas_vector& x, const waveblas_vector& y);

/// An operand, or one of its arrays, as the caller knows it.
struct OperandName {
    OperandName(const char* whole, const char* part = "") : operand(whole), field(part) {}
    const char* operand;
    const char* field;
};

[[noreturn]] void fail_overlap(OperandName name, OperandName output_name);

inline void check_apart(OperandName name, const waveblas_matrix& input, OperandName output_name,
                        const waveblas_matrix& output) {
    if (overlaps(input, output)) fail_overlap(name, output_name);
}

/// For an elementwise routine, whose input may also be the output itself.
inline void check_apart_or_same(OperandName name, const waveblas_matrix& input,
                                OperandName output_name, const waveblas_matrix& output) {
    if (!is_output(input, output)) check_apart(name, input, output_name, output);
}

/// Queues a copy within device memory.
void copy_on_device(const Context& context, void* to, const void* from, size_t bytes);

/// If a device scalar or its divisor lies in `output`, queues a copy and makes the scalar use it.
void read_first(const Context& context, Scratch& scratch, Scalar& scalar,
                const waveblas_matrix& output);

}  // namespace waveblas
