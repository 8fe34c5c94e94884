// How the single-stage kernel cuts up a product, and where it keeps its operands in shared memory.
//
// An operand keeps its layout there, and each element its address modulo a pack. So whole packs can
// be copied at any alignment.
#pragma once

#include <limits>

#include "api/views.hpp"
#include "dense/level3/gemm/gemm.hpp"
#include "runtime/device.hpp"

namespace waveblas {

constexpr int most_stage_threads = 256;

/// The sides of the *squares* of the output that a wavefront computes at a time.
constexpr int narrow_square = 16, wide_square = 32;

/// Blocks of that many threads on a processor, by the size of an element and of a square.
constexpr int stage_resident(int size, int square) {
    return square == narrow_square ? 4 : size == 2 ? 3 : 2;
}

/// What a block owns: a tile and a split of its terms, or several whole members.
struct StageShape {
    int rows = 0, cols = 0, terms = 0;
    int members = 1;
    int square = narrow_square;
    int threads = most_stage_threads;
    int sharers = 1;  ///< Wavefronts that share the squares of one member. A power of two.
};

/// A *window* of each member of one operand. It lies in lines, which are its rows or its columns.
/// Sizes are in bytes.
struct WindowLayout {
    void resize(int rows, int cols);

    int64_t line_stride = 0;  ///< In device memory.
    int element_bytes = 0;    ///< None if the operand is not read.
    bool by_rows = false;
    /// Whether the lines follow each other in both memories, and so move as one.
    bool is_flat = false;
    /// Whether its packs pass through the processor's own cache: if they straddle sectors, or if
    /// all blocks read the same ones.
    bool is_cached = false;
    int lines = 0, line_bytes = 0;
    int pitch = 0;  ///< From line to line.
    int member_bytes = 0;
};

/// The factors are seen as rows by terms. The addend and the output are column-major.
class StageLayout {
public:
    static constexpr int operands = 4;
    static constexpr int note_bytes = 64;  ///< See MemberNote.
    /// Wavefronts read up to a square's side past the end of a factor's line. They must not reach
    /// the results, which others are writing.
    static constexpr int gap_bytes = wide_square * sizeof(double);

    StageLayout(const GemmCall& call, bool is_split);
    void resize(const StageShape& shape);

    [[nodiscard]] int member_bytes() const {
        return note_bytes + a.member_bytes + b.member_bytes + c.member_bytes + d.member_bytes;
    }
    [[nodiscard]] int bytes(int members) const { return gap_bytes + members * member_bytes(); }

    WindowLayout a, b, c, d;

private:
    int64_t shared_rows_, shared_cols_;  ///< Of a factor that all members and splits share.
};

struct StageEstimate {
    StageShape shape;
    double cycles = std::numeric_limits<double>::infinity();
};

/// Whether the kernel exists for such factors.
bool has_single_stage(const Device& device, int32_t type);

/// Whether it does, and can form the call's result.
bool suits_single_stage(const Device& device, const GemmCall& call);

/// The best shape, with infinite cycles if the kernel does not suit the call.
StageEstimate estimate_single_stage(const Device& device, const GemmCall& call,
                                    int64_t most_splits);

}  // namespace waveblas
