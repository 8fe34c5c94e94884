#pragma once

#include "sparse/primitives/entries.hpp"
#include "sparse/primitives/scan.hpp"

namespace waveblas {

/// A stable sort of entries by their keys. Making one takes all the scratch memory that it needs
/// besides the arrays that the entries pass through.
class RadixSort {
public:
    /// For `count > 0` entries, whose keys and partners are below `extent`.
    RadixSort(const Context& context, Scratch& scratch, int64_t count, int64_t extent,
              ValueWords words);

    /// How often the entries move if their keys are below `limit`: at least once.
    static int passes(int64_t limit);

    /// Moves the entries from `source` to `odd`, from there to `even`, to `odd` again and so on.
    /// `source` may be `even`.
    void operator()(const Entries& source, int64_t limit, const Entries& odd,
                    const Entries& even) const;

private:
    const Context& context_;
    int64_t count_;
    int64_t tiles_;
    bool narrow_;  ///< Whether every index and every entry's number fits 32 bits.
    ValueWords words_;
    Scan scan_;
    IndexBuffer starts_;  ///< For each digit and tile, where those entries go.
};

}  // namespace waveblas
