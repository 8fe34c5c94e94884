// Words, and what they stand for.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace waveblas::clients {

template <class Meaning>
using Names = std::vector<std::pair<std::string, Meaning>>;

/// The first of the `names` that has this meaning; empty if none has.
template <class Meaning>
std::string name_of(const Names<Meaning>& names, Meaning meaning) {
    const auto found = std::ranges::find(names, meaning, &Names<Meaning>::value_type::second);
    return found == names.end() ? "" : found->first;
}

}  // namespace waveblas::clients
