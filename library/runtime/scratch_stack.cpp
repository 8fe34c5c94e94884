#include "runtime/scratch_stack.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/error.hpp"
#include "runtime/integers.hpp"

namespace waveblas {
namespace {

constexpr size_t alignment = 256;

/// Up to an eighth more, so that a need that creeps up seldom allocates.
size_t block_size_for(size_t bytes) {
    return std::max(ScratchStack::smallest_block,
                    round_up(bytes, std::max<size_t>(1, std::bit_floor(bytes) / 8)));
}

}  // namespace

void* ScratchStack::push(const void* scope, size_t bytes, Contents contents, hipStream_t stream) {
    if (contents == Contents::any) {
        if (void* memory = push_on(loan_, scope, bytes, stream)) return memory;
    }
    for (Block& block : blocks_) {
        if (block.contents != contents || block.abandoned) continue;
        if (void* memory = push_on(block, scope, bytes, stream)) return memory;
    }
    Block* const block = grow(bytes, contents, stream);
    return block != nullptr ? push_on(*block, scope, bytes, stream) : nullptr;
}

void ScratchStack::distrust_zeros() {
    for (Block& block : blocks_) block.is_clear = false;
}

void ScratchStack::pop(const void* scope) {
    std::erase_if(pieces_, [&](const Piece& piece) { return piece.scope == scope; });
}

size_t ScratchStack::used(const Block& block) const {
    size_t end = 0;
    for (const Piece& piece : pieces_) {
        if (piece.block == block.data) end = std::max(end, piece.end);
    }
    return end;
}

void* ScratchStack::push_on(Block& block, const void* scope, size_t bytes, hipStream_t stream) {
    const size_t top = used(block);
    void* memory = block.data + top;
    size_t room = block.bytes - top;
    if (std::align(alignment, bytes, memory, room) == nullptr) return nullptr;
    if (block.contents == Contents::zeros && !block.is_clear) {
        check_hip(hipMemsetAsync(block.data, 0, block.bytes, stream), "clearing scratch memory");
        block.is_clear = true;
    }
    pieces_.push_back({scope, block.data, block.bytes - room + bytes});
    return memory;
}

ScratchStack::Block* ScratchStack::grow(size_t bytes, Contents contents, hipStream_t stream) {
    const size_t size = next_block_size(bytes, contents);
    auto memory = captured_ ? reuse_retired(device_, stream, bytes) : nullptr;
    if (!memory) memory = Allocation::try_make(size);
    if (!memory) memory = Allocation::try_make(bytes);
    if (!memory && !captured_) {
        free_unused();
        memory = Allocation::try_make(bytes);
    }
    if (!memory) return nullptr;

    // Retired memory may be far larger than is worth clearing.
    const size_t usable = std::min(memory->bytes(), contents == Contents::zeros ? size : SIZE_MAX);
    Block block{static_cast<char*>(memory->data()), usable, contents};
    if (captured_) {
        share_with_graph(stream, std::move(memory));
    } else {
        block.owner = std::move(memory);
    }
    return &blocks_.emplace_back(std::move(block));
}

/// Freeing an outgrown block would wait for the device, so it stays. Its successor is at least
/// twice as large, which keeps all that is outgrown smaller than that one.
size_t ScratchStack::next_block_size(size_t bytes, Contents contents) const {
    size_t size = block_size_for(bytes);
    for (const Block& block : blocks_) {
        if (block.contents == contents && !block.abandoned && used(block) == 0)
            size = std::max(size, 2 * block.bytes);
    }
    return size;
}

void ScratchStack::borrow(void* memory, size_t bytes) {
    loan_ = {static_cast<char*>(memory), bytes};
}

size_t ScratchStack::bytes() const {
    if (is_borrowing()) return loan_.bytes;
    size_t total = 0;
    for (const Block& block : blocks_) total += block.bytes;
    return total;
}

void ScratchStack::abandon() {
    for (Block& block : blocks_) block.abandoned = true;
}

void ScratchStack::free_unused() {
    std::erase_if(blocks_, [&](const Block& block) { return used(block) == 0; });
    free_retired(device_);
}

}  // namespace waveblas
