#include "runtime/scratch.hpp"

#include <algorithm>
#include <exception>

#include "runtime/context.hpp"

namespace waveblas {

using Contents = ScratchStack::Contents;

Scratch::~Scratch() {
    if (stack_ == nullptr) return;
    if (std::uncaught_exceptions() > 0) stack_->distrust_zeros();
    stack_->pop(this);
    context_.workspace.leave(context_.stream);
}

ScratchStack& Scratch::stack() {
    if (stack_ == nullptr) stack_ = &context_.workspace.enter(context_.stream);
    return *stack_;
}

void* Scratch::try_take_bytes(int64_t count, size_t size, bool zeros) {
    if (static_cast<size_t>(count) > PTRDIFF_MAX / size) return nullptr;
    const size_t bytes = std::max<size_t>(1, count * size);
    // A loan holds no zeros between calls, and should leave the handle little memory of its own.
    const bool kept = zeros && (!stack().is_borrowing() || bytes <= ScratchStack::smallest_block);
    void* const memory =
        stack().push(this, bytes, kept ? Contents::zeros : Contents::any, context_.stream);
    if (zeros && !kept && memory != nullptr) clear(memory, bytes);
    return memory;
}

void Scratch::clear(void* memory, size_t bytes, int value) const {
    check_hip(hipMemsetAsync(memory, value, bytes, context_.stream), "clearing scratch memory");
}

void* Scratch::required(void* memory) {
    if (memory == nullptr) fail(WAVEBLAS_OUT_OF_MEMORY, "too little device memory for scratch");
    return memory;
}

}  // namespace waveblas
