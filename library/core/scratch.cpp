#include "core/scratch.hpp"

#include <algorithm>

#include "core/context.hpp"

namespace waveblas {

using Contents = ScratchStack::Contents;

Scratch::~Scratch() {
    if (stack_ == nullptr) return;
    stack_->pop(this);
    context_.workspace.leave(context_.stream);
}

ScratchStack& Scratch::stack() {
    if (stack_ == nullptr) stack_ = &context_.workspace.enter(context_.stream);
    return *stack_;
}

void* Scratch::try_take_bytes(int64_t count, size_t size) {
    if (static_cast<size_t>(count) > PTRDIFF_MAX / size) return nullptr;
    return stack().push(this, std::max<size_t>(1, count * size), Contents::any, context_.stream);
}

void* Scratch::take_zero_bytes(int64_t count, size_t size) {
    if (static_cast<size_t>(count) <= ScratchStack::zero_bytes / size) {
        if (void* kept = stack().push(this, count * size, Contents::zeros, context_.stream))
            return kept;
    }
    void* const memory = required(try_take_bytes(count, size));
    clear(memory, count * size);
    return memory;
}

void Scratch::clear(void* memory, size_t bytes) const {
    check_hip(hipMemsetAsync(memory, 0, bytes, context_.stream), "clearing scratch memory");
}

void* Scratch::required(void* memory) {
    if (memory == nullptr) fail(WAVEBLAS_OUT_OF_MEMORY, "too little device memory for scratch");
    return memory;
}

}  // namespace waveblas
