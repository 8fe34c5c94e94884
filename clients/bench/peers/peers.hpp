// The GPU vendor's own libraries, as peers to time against.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/timing.hpp"
#include "harness/case.hpp"

namespace waveblas::clients {

/// Thrown by a peer that turns out not to take these types or layouts.
struct NotSupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Peer {
    std::string name;
    /// Does all that need not be timed: the handle, descriptors, buffers and preprocessing.
    /// The call that it returns owns them.
    std::function<Call()> prepare;
};

bool has_vendor();

/// Every way that the vendor has to make this call, on the same buffers.
std::vector<Peer> vendor_peers(Case& subject);

}  // namespace waveblas::clients
