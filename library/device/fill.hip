#include "device/fill.hpp"
#include "runtime/launch.hpp"

namespace waveblas {
namespace {

constexpr int fill_threads = 256;
/// Beyond this the launch is a small part of the time, and the runtime's own way is faster.
constexpr int64_t most_filled_bytes = 1 << 21;

/// A thread sets one of `count` aligned words to `value`.
__global__ __launch_bounds__(fill_threads) void fill_kernel(uint32_t* words, int64_t count,
                                                            uint32_t value) {
    await_previous_kernel();
    if (grid_index() < count) words[grid_index()] = value;
}

}  // namespace

void fill_bytes(const Context& context, void* memory, int64_t bytes, uint8_t value) {
    if (bytes > most_filled_bytes)
        return check_hip(hipMemsetAsync(memory, value, bytes, context.stream),
                         "clearing scratch memory");
    const int64_t words = bytes / int64_t{sizeof(uint32_t)};
    launch(context, fill_kernel, {ceil_div(words, fill_threads), fill_threads},
           static_cast<uint32_t*>(memory), words, value * 0x01010101U);
}

}  // namespace waveblas
