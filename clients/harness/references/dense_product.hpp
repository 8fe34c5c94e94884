// The reference of `d = alpha * a * b + beta * c`, where all are dense.
#pragma once

#include "harness/case.hpp"

namespace waveblas::clients {

inline constexpr double plain_products = 0x1p27;

/// Up to `most_products` multiply-adds, it forms every element. Beyond that it projects both sides
/// on groups of columns, and forms only the first and last columns and the groups that disagree.
Mismatch dense_product_reference(const Case& call, Snapshot& result,
                                 double most_products = plain_products,
                                 bool adds_mirror_image = false);

}  // namespace waveblas::clients
