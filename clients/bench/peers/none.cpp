#include "bench/peers/peers.hpp"

namespace waveblas::clients {

bool has_vendor() {
    return false;
}

std::vector<Peer> vendor_peers(Case& /*subject*/) {
    return {};
}

}  // namespace waveblas::clients
