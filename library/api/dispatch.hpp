// From a call's datatypes to its launcher. scripts/generate.py writes the tables.
#pragma once

#include <array>
#include <span>

#include "runtime/context.hpp"

namespace waveblas {

/// Unused places are zero.
using TypeTuple = std::array<int32_t, 4>;

template <class Call>
using Launcher = void (*)(Context&, const Call&);

/// The position of `types` among `supported`. If it is absent, fails with the list.
size_t find_tuple(const char* columns, std::span<const TypeTuple> supported,
                  const TypeTuple& types);

template <class Call>
struct DispatchTable {
    const char* columns;
    std::span<const TypeTuple> tuples;
    std::span<const Launcher<Call>> launchers;

    [[nodiscard]] Launcher<Call> find(const TypeTuple& types) const {
        return launchers[find_tuple(columns, tuples, types)];
    }
};

}  // namespace waveblas
