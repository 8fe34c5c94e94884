// A stack of device memory for work that runs in one order: a handle's calls, or a graph's.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/allocation.hpp"

namespace waveblas {

/// It grows by whole blocks, so nothing that was taken ever moves.
class ScratchStack {
public:
    static constexpr size_t smallest_block = size_t{64} << 10;

    /// Blocks of zeros stay so between calls, since their users leave them as they found them.
    enum class Contents : uint8_t { any, zeros };

    /// The blocks of a `captured` stack belong to the graph.
    ScratchStack(int device, bool captured) : device_(device), captured_(captured) {}

    /// Memory that is `scope`'s until it pops, or null if the device has too little.
    void* push(const void* scope, size_t bytes, Contents contents, hipStream_t stream);
    void pop(const void* scope);

    /// A call has failed, perhaps between the launch that uses zeros and the one that restores
    /// them.
    void distrust_zeros();

    void borrow(void* memory, size_t bytes);
    [[nodiscard]] bool is_borrowing() const { return loan_.data != nullptr; }
    /// Of the loan, or else of the stack's own blocks.
    [[nodiscard]] size_t bytes() const;

    /// Stops using the present blocks, for which work in an unknown order may be queued.
    void abandon();

    /// Frees the blocks that hold nothing, and the device's retired memory.
    void free_unused();

private:
    struct Block {
        char* data = nullptr;
        size_t bytes = 0;
        Contents contents = Contents::any;
        bool abandoned = false;
        bool is_clear = false;
        std::shared_ptr<Allocation> owner{};  ///< Null for a loan, or if a graph owns it.
    };

    struct Piece {
        const void* scope;
        const char* block;
        size_t end;
    };

    [[nodiscard]] size_t used(const Block& block) const;
    void* push_on(Block& block, const void* scope, size_t bytes, hipStream_t stream);
    Block* grow(size_t bytes, Contents contents, hipStream_t stream);
    [[nodiscard]] size_t next_block_size(size_t bytes, Contents contents) const;

    int device_;
    bool captured_;
    Block loan_;
    std::vector<Block> blocks_;
    std::vector<Piece> pieces_;
};

}  // namespace waveblas
