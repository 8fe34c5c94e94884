#include "call_tables/rocblas.hpp"

namespace waveblas::clients::blas {

std::span<const Variant> all_variants() {
    static constexpr Variant rows[] = {
#include "rocblas-level2-calls.inc"
#include "rocblas-level3-calls.inc"
#include "rocblas-rotations-calls.inc"
#include "rocblas-routines-calls.inc"
    };
    return rows;
}

std::span<const Transfer> all_transfers() {
    static constexpr Transfer rows[] = {
#include "rocblas-transfers-calls.inc"
    };
    return rows;
}

}  // namespace waveblas::clients::blas
