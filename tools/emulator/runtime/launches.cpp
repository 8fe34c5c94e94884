// What clang's code calls to register and launch kernels. A launch becomes one thread of the host
// runtime, which thus supplies streams, graphs and errors.
#include <cxxabi.h>
#include <hip/hip_runtime.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "core/fault.hpp"
#include "runtime/device.hpp"
#include "runtime/disassembler.hpp"
#include "runtime/kernel.hpp"

namespace waveblas::emulator {
namespace {

/// A kernel that a program or library has registered. It is loaded at its first launch.
struct Function {
    const std::byte* bundle;
    std::string name;
    std::optional<Kernel> kernel{};
    bool has_run = false;
};

struct Emulator {
    std::map<const void*, Function> functions;  ///< By the address of their stubs.
    std::map<const std::byte*, CodeObject> code_objects;
    std::optional<Disassembler> disassembler;
    Scheduler scheduler;
};

/// Guards the emulator, so kernels run one at a time.
constinit std::mutex emulator_mutex;

/// Never destroyed, since a program may launch kernels while it exits.
Emulator& the_emulator() {
    static auto* const emulator = new Emulator;
    return *emulator;
}

[[gnu::constructor]] void hold_emulator_across_forks() {
    const auto unlock = [] { emulator_mutex.unlock(); };
    pthread_atfork([] { emulator_mutex.lock(); }, unlock, unlock);
}

void load(Function& function) {
    Emulator& emulator = the_emulator();
    const Chip& chip = emulated_chip();
    if (!emulator.disassembler)
        emulator.disassembler.emplace(setting("WAVEBLAS_EMULATOR_LLVM", "libLLVM-22.so"), chip);
    const CodeObject& object =
        emulator.code_objects.try_emplace(function.bundle, function.bundle, chip.name)
            .first->second;
    const KernelImage& image = object.kernel(function.name);
    auto lines = emulator.disassembler->disassemble(image.code, image.address);
    function.kernel.emplace(image, Program(chip, std::move(lines), object.image()));
}

/// For scripts/check_emulated_coverage.py. Appending whole lines lets processes share the file.
void log_launch(const Function& function) {
    const char* const path = setting("WAVEBLAS_EMULATOR_LAUNCH_LOG", nullptr);
    if (path == nullptr) return;
    const std::string line = emulated_chip().name + " " + function.name + "\n";
    if (!(std::ofstream(path, std::ios::app) << line << std::flush))
        throw Fault(std::string("cannot write WAVEBLAS_EMULATOR_LAUNCH_LOG '") + path + "'");
}

/// Also prints the message, since many callers see only a status.
std::string announce(const std::exception& error, const Function& function) {
    const std::unique_ptr<char, void (*)(void*)> readable(
        abi::__cxa_demangle(function.name.c_str(), nullptr, nullptr, nullptr), std::free);
    std::string message = error.what() + (", on " + emulated_chip().name + ", in ") +
                          (readable ? readable.get() : function.name);
    std::fprintf(stderr, "emulator: %s\n", message.c_str());
    return message;
}

void execute(Function& function, const Launch& launch, int processors) {
    const std::scoped_lock lock(emulator_mutex);
    try {
        function.kernel->run(launch, the_emulator().scheduler, processors);
        if (!std::exchange(function.has_run, true)) log_launch(function);
    } catch (const Fault& fault) {
        hipHostReportFault(announce(fault, function).c_str());
    }
}

/// Queues a launch that fails, which is how a cause reaches hipGetErrorString.
hipError_t refuse_launch(hipStream_t stream, const std::string& cause) {
    std::array<char, 1024> text{};
    cause.copy(text.data(), text.size() - 1);
    return hipHostLaunch(1, 1, 0, stream, [text] { hipHostReportFault(text.data()); });
}

struct Configuration {
    dim3 grid;
    dim3 block;
    size_t shared_bytes;
    hipStream_t stream;
};

/// What stood between <<< and >>>.
thread_local Configuration configuration;

}  // namespace
}  // namespace waveblas::emulator

using namespace waveblas::emulator;

WAVEBLAS_HIP_API hipError_t hipLaunchKernel(const void* stub, dim3 grid, dim3 block, void** values,
                                            size_t shared_bytes, hipStream_t stream) {
    std::unique_lock lock(emulator_mutex);
    const auto found = the_emulator().functions.find(stub);
    if (found == the_emulator().functions.end()) return hipErrorInvalidDeviceFunction;
    Function* const function = &found->second;
    try {
        if (!function->kernel) load(*function);
    } catch (const std::exception& error) {
        lock.unlock();
        return refuse_launch(stream, announce(error, *function));
    }
    lock.unlock();

    int processors = 0;
    if (const auto error =
            hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, 0))
        return error;
    Launch launch{grid, block, shared_bytes};
    function->kernel->set_arguments(launch, values);
    return hipHostLaunch(1, 1, 0, stream, [=] { execute(*function, launch, processors); });
}

/// The handle is the bundle, whose address follows a magic number and a version.
WAVEBLAS_HIP_API const std::byte* __hipRegisterFatBinary(const std::byte* const* wrapper) {
    return wrapper[1];
}

/// Kernels stay registered, for the launches that a process makes while it exits.
WAVEBLAS_HIP_API void __hipUnregisterFatBinary(const std::byte* /*bundle*/) {}

WAVEBLAS_HIP_API void __hipRegisterFunction(const std::byte* bundle, const void* stub,
                                            const char* name) {
    const std::scoped_lock lock(emulator_mutex);
    the_emulator().functions.try_emplace(stub, Function{bundle, name});
}

/// A device variable lies in its code object's image, and only kernels can reach it.
WAVEBLAS_HIP_API void __hipRegisterVar() {}

WAVEBLAS_HIP_API hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                                       hipStream_t stream) {
    configuration = {grid, block, shared_bytes, stream};
    return hipSuccess;
}

WAVEBLAS_HIP_API hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                                      hipStream_t* stream) {
    *grid = configuration.grid;
    *block = configuration.block;
    *shared_bytes = configuration.shared_bytes;
    *stream = configuration.stream;
    return hipSuccess;
}
