// Calls that take paths which a quick run of draws seldom reaches. A drawn case that finds a bug
// belongs here too.
#pragma once

#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "tests/generic/properties/draws.hpp"

namespace waveblas::clients {

/// The sizes suit the host target's processors and cache.
inline std::vector<DrawnCase> pinned_cases() {
    const auto pin = [](const std::string& family, const std::string& flags) {
        std::istringstream words(flags);
        return DrawnCase{family, {std::istream_iterator<std::string>(words), {}}};
    };
    return {
        // A block of the scan carries its sum from tile to tile.
        pin("dense_to_sparse", "-f dense2csr -m 70000 -n 2 -z 50000"),
        pin("sparse_convert", "-f csr2csc -m 3 -n 70000 -z 50000"),
        // The last offset has a block to itself.
        pin("row_indices", "-f coo2csr -m 4096 -n 2 -z 5000"),
        // A block uses its tile again.
        pin("sparse_to_dense", "-f csr2dense -r f64_c -m 4 -n 131072 -z 262144 --order 0"),
        // A tile spans a few columns, which the test of far offsets moves 2^32 elements apart.
        pin("sparse_to_dense", "-f csr2dense -r f64_c -m 8192 -n 4 -z 16384"),
        // Threads store 16 bytes to one place at once.
        pin("scatter", "-f sctr -r f64_c -m 131071 -z 180584"),
        // The terms of p A p nearly cancel.
        pin("cg", "-f cg --seed 749540 --dimx 1 --dimy 1 --dimz 2 --plan 0"),
    };
}

}  // namespace waveblas::clients
