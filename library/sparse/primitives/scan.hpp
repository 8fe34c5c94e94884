#pragma once

#include "device/index_buffer.hpp"
#include "runtime/context.hpp"

namespace waveblas {

/// Prefix sums over device arrays. Making one takes all the scratch memory that any will need.
class Scan {
public:
    Scan(const Context& context, Scratch& scratch);

    /// Sets `count + 1` offsets, each to the sum of the counts before it. The arrays may be one.
    void operator()(IndexArray counts, int64_t count, IndexBuffer offsets) const;

private:
    const Context& context_;
    int64_t* totals_;
};

}  // namespace waveblas
