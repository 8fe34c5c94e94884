// What a solver on the vendor's libraries must add to keep its scalars on the device.
#pragma once

namespace waveblas::clients {

/// Writes `*value / *divisor` and then its negative, on the null stream.
void launch_ratio(const double* value, const double* divisor, double* ratios);

}  // namespace waveblas::clients
