// What the fronts of the conversions share.
#pragma once

#include "api/call_description.hpp"
#include "api/checks.hpp"

namespace waveblas {

/// Checks a vector of counts, indices or offsets that must be able to hold `largest`, and its data
/// unless it is empty.
void check_integers(const char* name, const waveblas_vector& x, int64_t largest = 0);

/// Checks that the index type of an output can hold every index of its shape.
void check_index_range(const char* name, const waveblas_sparse_matrix& a);

/// Checks that a matrix with no rows or no columns has no entries.
void check_room_for_entries(const char* name, const waveblas_sparse_matrix& a);

/// Checks the pointers that are needed. The offsets are if there are lines.
void check_arrays(const char* name, const waveblas_sparse_matrix& a, bool with_values,
                  bool with_indices = true);

/// The type, shape and count of entries.
CallDescription describe_sparse(const Context& context, std::string function,
                                const waveblas_sparse_matrix& a);

/// Adds the indexing and any blocks, width or triangle.
CallDescription& describe_storage(CallDescription& description, const waveblas_sparse_matrix& a);

}  // namespace waveblas
