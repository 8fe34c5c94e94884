#include "bench/compat/trial.hpp"

#include <fmt/format.h>

#include "bench/device.hpp"

namespace waveblas::clients {

void announce_device(int number) {
    fmt::print("Device ID {} : {}\n{}\n\n", number, select_device(number), library_version());
}

}  // namespace waveblas::clients
