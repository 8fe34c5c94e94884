// Linux grants more memory than it has, and kills the process that touches it. These ask first.
#pragma once

#include <string_view>

namespace waveblas::clients {

/// The bytes that the process can still fill, within its container's limit.
double available_host_bytes();

/// These throw std::runtime_error, which says what needs how much, unless `bytes` are available.
void require_host_memory(std::string_view what, double bytes);
void require_device_memory(std::string_view what, double bytes);

}  // namespace waveblas::clients
