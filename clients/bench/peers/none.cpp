#include "bench/peers/peers.hpp"

namespace waveblas::clients {

bool has_vendor() {
    return false;
}

std::vector<Peer> vendor_peers(const Arguments& /*arguments*/) {
    return {};
}

}  // namespace waveblas::clients
