#include "bench/peers/cuda.hpp"

#include <variant>

namespace waveblas::clients {

cudaDataType data_type(std::int32_t type) {
    switch (type) {
        case WAVEBLAS_I8: return CUDA_R_8I;
        case WAVEBLAS_I32: return CUDA_R_32I;
        case WAVEBLAS_F16: return CUDA_R_16F;
        case WAVEBLAS_BF16: return CUDA_R_16BF;
        case WAVEBLAS_F32: return CUDA_R_32F;
        case WAVEBLAS_F64: return CUDA_R_64F;
        case WAVEBLAS_C32: return CUDA_C_32F;
        case WAVEBLAS_C64: return CUDA_C_64F;
        default: throw NotSupported("no routine takes this type");
    }
}

bool has_vendor() {
    return true;
}

std::vector<Peer> vendor_peers(Case& subject) {
    // cuSPARSE takes COO only when it is sorted by row, and may fault otherwise.
    const SparseStorage& sparse = subject.parameters().sparse;
    if (sparse.format == WAVEBLAS_COO && sparse.shuffled) return {};
    for (const PeerTable* table :
         {&dense_peers, &structured_peers, &vector_peers, &product_peers, &conversion_peers,
          &solver_peers, &factor_peers, &algebra_peers}) {
        const auto found = table->find(subject.routine().name);
        if (found != table->end()) return found->second(subject);
    }
    return {};
}

}  // namespace waveblas::clients
