#include "fiber.hpp"

#include <boost/context/detail/fcontext.hpp>
#include <memory>

namespace hip_host {

#ifdef __x86_64__

// Boost's switch also saves and loads the floating-point control words, which no kernel changes.
// That doubles the time of spmv.
asm(R"(
    .pushsection .text
    .globl switch_fiber
    .hidden switch_fiber
    .type switch_fiber, @function
    .p2align 4
switch_fiber:
    .irp saved, rbp, rbx, r12, r13, r14, r15
    push %\saved
    .endr
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    .irp saved, r15, r14, r13, r12, rbx, rbp
    pop %\saved
    .endr
    mov %rdx, %rax
    pop %rcx
    jmp *%rcx
    .size switch_fiber, . - switch_fiber
    .popsection
)");

Fiber make_fiber(std::span<std::byte> stack, void (*entry)()) {
    struct Frame {
        void* saved[6];
        void (*resume_at)();
        void* return_address;  ///< Null, where a backtrace ends.
    };
    return std::construct_at(reinterpret_cast<Frame*>(stack.data() + stack.size()) - 1,
                             Frame{{}, entry, nullptr});
}

#else

namespace {

namespace context = boost::context::detail;

/// Boost tells the resumed side where the other was suspended, so that side has to store it.
struct Handover {
    Fiber* from;
    const void* message;
};

thread_local Handover handover;

const void* take_over(context::transfer_t transfer) {
    *handover.from = transfer.fctx;
    return handover.message;
}

}  // namespace

Fiber make_fiber(std::span<std::byte> stack, void (*entry)()) {
    const auto start = [](context::transfer_t maker) {
        take_over(context::jump_fcontext(maker.fctx, nullptr));
        reinterpret_cast<void (*)()>(maker.data)();
    };
    const Fiber fiber = context::make_fcontext(stack.data() + stack.size(), stack.size(), start);
    return context::jump_fcontext(fiber, reinterpret_cast<void*>(entry)).fctx;
}

const void* switch_fiber(Fiber& from, Fiber to, const void* message) noexcept {
    handover = {&from, message};
    return take_over(context::jump_fcontext(to, nullptr));
}

#endif

}  // namespace hip_host
