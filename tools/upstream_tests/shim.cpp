// Preloaded under AMD's test programs, which reach past the public interfaces. The file
// symbols.inc, which run.py writes, says what becomes of each function that the program imports.
#include <dlfcn.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <string>

namespace {

/// rocblas-test reads and writes private fields of upstream's handle. So it gets a decoy, in which
/// they are all zero and harm nothing, and each call exchanges that for the drop-in's handle.
struct Decoy {
    std::array<char, 1008> upstream_fields;
    void* handle;
    std::atomic_flag taken;
};

/// Not a std::exception, which rocsparse-test would turn into a status.
struct Lacking {};

[[noreturn]] void lack(const char* function) {
    std::printf("waveblas lacks %s\n", function);
    std::fflush(stdout);
    throw Lacking{};
}

template <class Function>
Function* of_drop_in(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

[[gnu::visibility("hidden")]] Decoy decoys[64];
static_assert(sizeof decoys == 65536 && offsetof(Decoy, handle) == 1008);

// Jumps to the function in r11. A first argument that is a decoy becomes its handle.
asm(R"(
    .pushsection .text
without_decoy:
    lea decoys(%rip), %r10
    mov %rdi, %rax
    sub %r10, %rax
    cmp $65536, %rax
    jae 1f
    mov 1008(%rdi), %rdi
1:  jmp *%r11
    .popsection
)");

#ifdef UNDER_ROCBLAS
extern "C" int rocblas_create_handle(Decoy** result) {
    const auto create = of_drop_in<int(void**)>(__func__);
    if (result == nullptr) return create(nullptr);
    for (Decoy& decoy : decoys) {
        if (decoy.taken.test_and_set()) continue;
        *result = &decoy;
        return create(&decoy.handle);
    }
    std::fputs("shim: too many rocBLAS handles at once\n", stderr);
    std::abort();
}

extern "C" int rocblas_destroy_handle(Decoy* decoy) {
    const auto destroy = of_drop_in<int(void*)>(__func__);
    if (decoy == nullptr) return destroy(nullptr);
    const int status = destroy(decoy->handle);
    decoy->taken.clear();
    return status;
}
#endif

/// AMD's runtime lets this free pinned memory too, and rocsparse-test relies on that.
extern "C" int hipFree(void* memory) {
    if (of_drop_in<int(void*)>(__func__)(memory) == 0) return 0;
    of_drop_in<int()>("hipGetLastError")();
    return of_drop_in<int(void*)>("hipHostFree")(memory);
}

/// No real chip's name, so that no case counts as that chip's known bug.
std::string rocblas_internal_get_arch_name() {
    return "gfx000";
}

/// Lets the cases with a math mode run. They ask the handle which mode it took.
enum rocblas_math_mode_ : unsigned {};
bool rocblas_internal_tensile_supports_xdl_math_op(rocblas_math_mode_ /*mode*/) {
    return true;
}

/// rocblas-test prints through this class, and its inline members fix the layout.
class rocblas_internal_ostream {
public:
    explicit rocblas_internal_ostream(int descriptor);
    virtual ~rocblas_internal_ostream();
    void flush();

private:
    std::ostringstream text_;
    std::shared_ptr<int> descriptor_;  ///< Null if the text is only collected.
    std::array<bool, 2> styles_{};
};

rocblas_internal_ostream::rocblas_internal_ostream(int descriptor)
    : descriptor_(std::make_shared<int>(descriptor)) {}

rocblas_internal_ostream::~rocblas_internal_ostream() {
    flush();
}

void rocblas_internal_ostream::flush() {
    if (!descriptor_) return;
    dprintf(*descriptor_, "%s", text_.str().c_str());
    text_.str({});
}

#define FORWARDED(name)                                                            \
    [[gnu::visibility("hidden")]] auto* next_##name = of_drop_in<void()>(#name);   \
    asm(".pushsection .text\n.globl " #name "\n.type " #name ", @function\n" #name \
        ": mov next_" #name "(%rip), %r11\njmp without_decoy\n.popsection");
#define IGNORED(name)       \
    extern "C" int name() { \
        return 0;           \
    }
#define LACKING(name)        \
    extern "C" void name() { \
        lack(#name);         \
    }

#include "symbols.inc"
