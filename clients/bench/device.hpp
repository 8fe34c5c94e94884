// The device, and the two floors that it sets: the rate of a copy and the cost of a launch.
#pragma once

#include <cstdint>
#include <string>

namespace waveblas::clients {

/// Such as "waveblas 0.2.0 (nvidia)".
std::string library_version();

/// Makes the device current, creates its context and returns its name.
std::string select_device(int number);

/// GB/s of a large device-to-device copy, counting reads and writes.
double measure_copy_rate();

void launch_empty_kernel();

/// Reads the whole blocks of 32 KiB among these zeros.
void launch_reading_kernel(void* zeros, std::int64_t bytes);

}  // namespace waveblas::clients
