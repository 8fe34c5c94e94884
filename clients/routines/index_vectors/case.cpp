#include "routines/index_vectors/case.hpp"

#include <numeric>
#include <stdexcept>

namespace waveblas::clients {

waveblas_status IndexVectorsArguments::call(waveblas_handle handle) const {
    switch (routine) {
        case IndexRoutine::indices_to_offsets:
            return waveblas_indices_to_offsets(handle, input, base, output);
        case IndexRoutine::offsets_to_indices:
            return waveblas_offsets_to_indices(handle, input, base, output);
        default: return waveblas_identity_permutation(handle, output);
    }
}

IndexVectorsCase::Integers IndexVectorsCase::integers(const IndexVectorsParameters& parameters,
                                                      bool of_output) {
    Integers indices{parameters.index_type};
    if (parameters.routine == IndexRoutine::identity_permutation) {
        if (parameters.n < 0) throw std::invalid_argument("the size is negative");
        indices.values.resize(of_output ? parameters.n : 0);
        std::iota(indices.values.begin(), indices.values.end(), 0);
        return indices;
    }
    if (!parameters.matrix) throw std::invalid_argument("the case has no sparse matrix");
    const auto& offsets = parameters.matrix->offsets;
    if (of_output == (parameters.routine == IndexRoutine::indices_to_offsets)) {
        return {parameters.offset_type, {offsets.begin(), offsets.end()}};
    }
    for (std::int64_t row = 0; row < parameters.matrix->rows; ++row) {
        indices.values.resize(offsets[row + 1], row);
    }
    return indices;
}

IndexVectorsCase::IndexVectorsCase(const IndexVectorsParameters& parameters)
    : IndexVectorsCase(parameters, integers(parameters, false)) {}

IndexVectorsCase::IndexVectorsCase(const IndexVectorsParameters& parameters, const Integers& input)
    : expected_(integers(parameters, true)),
      input_(upload_indices(input.values, input.type, parameters.base, 0)),
      output_(output_vector(expected_.type, std::ssize(expected_.values), Random(parameters.seed))),
      arguments_{parameters.routine,
                 waveblas_dense_vector(input.type, input_.data(), std::ssize(input.values), 1),
                 parameters.routine == IndexRoutine::identity_permutation ? 0 : parameters.base,
                 output_.vector()} {}

double IndexVectorsCase::floor_bytes() const {
    return static_cast<double>(input_.size()) + output_.bytes();
}

Mismatch IndexVectorsCase::compare(Snapshot& result) const {
    return result.find_different(
        [&](Position at) { return integer_element(expected_.values[at.row] + arguments_.base); });
}

}  // namespace waveblas::clients
