#include "call_tables/rocblas.hpp"

namespace waveblas::clients::blas {

std::span<const Variant> all_variants() {
    static constexpr Variant rows[] = {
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
