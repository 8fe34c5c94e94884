#include "device/wave.hpp"
#include "kernels.hpp"
#include "run.hpp"

namespace waveblas::device_tests {
namespace {

constexpr int key_bits = 4;

// Both forms get the same text.
#define WAVE_RESULTS(form)                                                                      \
    Results {                                                                                   \
        form::wave_shuffle(in.value, in.from), form::wave_sum<Lanes>(in.value),                 \
            form::wave_segmented_sum<Lanes>(in.value, in.flag != 0),                            \
            form::wave_inclusive_sum<Lanes>(in.integer), form::wave_ballot(in.flag != 0),       \
            form::wave_match<Lanes, key_bits>(in.key, key_limit), form::wave_any(in.flag != 0), \
            form::wave_count(in.flag != 0)                                                      \
    }

template <int Lanes>
__global__ void operations_kernel(bool portable_forms, const Operands* operands, Results* results) {
    if constexpr (platform::targets_wavefront(Lanes)) {
        const Operands in = operands[grid_index()];
        results[grid_index()] = portable_forms ? WAVE_RESULTS(portable) : WAVE_RESULTS(waveblas);
    }
}

}  // namespace

std::string apply_wave_operations(int lanes, bool portable_forms, int blocks,
                                  const Operands* operands, Results* results) {
    return run(lanes == 32 ? operations_kernel<32> : operations_kernel<64>, {blocks, block_threads},
               portable_forms, operands, results);
}

}  // namespace waveblas::device_tests
