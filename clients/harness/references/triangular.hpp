// The reference of products and solves with a dense triangle `a`, from Parameters::side.
#pragma once

#include <string_view>

#include "harness/case.hpp"

namespace waveblas::clients {

enum class WithTriangle : std::uint8_t { multiply, solve };

/// `given` names the other factor or the right sides, which any alpha scales. Without a name they
/// are the identity. A solve is judged by its residual, which must be small whatever the condition.
Mismatch triangular_reference(const Case& call, Snapshot& result, WithTriangle action,
                              std::string_view given);

/// A multiply-add for each element of the triangle, and each of `sides` columns of each member.
double triangular_flops(const Case& call, std::int64_t sides);

}  // namespace waveblas::clients
