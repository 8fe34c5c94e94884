// Calls at the end of a process or of a thread, and in a child after fork.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
#include <waveblas/waveblas.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <latch>
#include <stdexcept>
#include <thread>

#include "tests/support/common.hpp"

namespace waveblas::clients::process_test {
namespace {

void require(bool condition, const char* what) {
    if (!condition) throw std::runtime_error(what);
}

void require(hipError_t error) {
    require(error == hipSuccess, hipGetErrorString(error));
}

/// Doubles a vector in a graph, and then takes its square. It is long enough for every CPU thread.
void use_routines(hipStream_t stream) {
    constexpr int size = 1 << 16;
    const std::vector<float> ones(size, 1);
    waveblas_handle handle = nullptr;
    require(waveblas_create(&handle) == WAVEBLAS_SUCCESS, "create");
    require(waveblas_set_stream(handle, stream) == WAVEBLAS_SUCCESS, "set_stream");
    float* data = nullptr;
    require(hipMalloc(&data, size * sizeof(float)));
    require(hipMemcpyWithStream(data, ones.data(), size * sizeof(float), hipMemcpyDefault, stream));
    const waveblas_vector x = waveblas_dense_vector(WAVEBLAS_F32, data, size, 1);

    hipGraph_t graph = nullptr;
    hipGraphExec_t executable = nullptr;
    require(hipStreamBeginCapture(stream, hipStreamCaptureModeThreadLocal));
    require(waveblas_scal(handle, waveblas_real(2), x) == WAVEBLAS_SUCCESS, "scal");
    require(hipStreamEndCapture(stream, &graph));
    require(hipGraphInstantiateWithFlags(&executable, graph, 0));
    require(hipGraphLaunch(executable, stream));

    hipEvent_t event = nullptr;
    require(hipEventCreate(&event));
    require(hipEventRecord(event, stream));
    require(hipEventSynchronize(event));
    float square = 0;
    const waveblas_result result = waveblas_host_result(WAVEBLAS_F32, &square);
    require(waveblas_dot(handle, x, x, result) == WAVEBLAS_SUCCESS, "dot");
    require(square == 4 * size, "the dot is wrong");

    require(hipEventDestroy(event));
    require(hipGraphExecDestroy(executable));
    require(hipGraphDestroy(graph));
    require(waveblas_destroy(handle) == WAVEBLAS_SUCCESS, "destroy");
    require(hipFree(data));
}

void fail_without_a_handle() {
    require(waveblas_set_stream(nullptr, nullptr) == WAVEBLAS_INVALID_HANDLE, "a null handle");
    require(waveblas_last_error(nullptr) == std::string("set_stream: handle is null"),
            "its message");
    require(waveblas_release_workspace(nullptr) == WAVEBLAS_INVALID_HANDLE, "a second failure");
    require(waveblas_last_error(nullptr) == std::string("release_workspace: handle is null"),
            "the second message");
}

/// Returns "works", or what did not.
std::string use_everything() {
    try {
        hipStream_t stream = nullptr;
        require(hipStreamCreate(&stream));
        use_routines(stream);
        use_routines(hipStreamPerThread);
        require(hipStreamDestroy(stream));
        fail_without_a_handle();
        return "works";
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

void print_use(const char* when) {
    std::fprintf(stderr, "%s: %s; ", when, use_everything().c_str());
}

struct UsesWhenDestroyed {
    const char* when;
    ~UsesWhenDestroyed() { print_use(when); }
};

/// Each test ends a process of its own, which has made no call before.
class Process : public NeedsDevice {
protected:
    void SetUp() override {
        NeedsDevice::SetUp();
        GTEST_FLAG_SET(death_test_style, "threadsafe");
    }
};

TEST_F(Process, CallsWorkWhileItExits) {
    const auto program = [] {
        thread_local const UsesWhenDestroyed before_first_use{"thread-local"};
        print_use("main");
        static const UsesWhenDestroyed object{"static"};
        std::atexit([] { print_use("atexit"); });
        std::exit(0);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(0),
                "main: works; thread-local: works; atexit: works; static: works; ");
}

// Under LeakSanitizer, the exit also shows that the thread has left nothing behind.
TEST_F(Process, CallsWorkWhileAThreadEnds) {
    const auto program = [] {
        std::thread([] {
            thread_local const UsesWhenDestroyed before_first_use{"thread-local"};
            print_use("thread");
        }).join();
        std::exit(0);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(0), "thread: works; thread-local: works; ");
}

// A GPU's own runtime may be gone at these points, and does not survive a fork.
#ifdef WAVEBLAS_HIP_HOST

TEST_F(Process, CallsWorkInTheLastHandlersToRun) {
    const auto program = [] {
        static const UsesWhenDestroyed before_first_use{"static"};
        std::thread([] {
            print_use("thread");
            pthread_key_t key{};  // Made after the library's keys, and so destroyed after them.
            pthread_key_create(&key, [](void*) { print_use("key"); });
            pthread_setspecific(key, "any value");
        }).join();
        std::exit(0);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(0),
                "thread: works; key: works; static: works; ");
}

// ASan's own locks are not safe across a fork, and a thread holds them while it starts, allocates
// or ends. So these tests fork only when no other thread is doing any of that.

bool works_in_a_child() {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);  // Ends a child that hangs.
        _exit(use_everything() == "works" ? 0 : 1);
    }
    int status = -1;
    return waitpid(child, &status, 0) == child && status == 0;
}

/// The executor's workers start and end when they please, so under ASan they must be gone.
void outlast_sanitized_workers() {
    if (dlsym(RTLD_DEFAULT, "__asan_init") == nullptr) return;
    while (std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task")) > 1)
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

TEST_F(Process, CallsWorkInAChildAfterFork) {
    const auto program = [] {
        print_use("before");
        outlast_sanitized_workers();
        require(works_in_a_child(), "the child failed");
        print_use("after");
        std::exit(0);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(0), "before: works; after: works; ");
}

TEST_F(Process, AForkMayComeWhileAnotherThreadIsInTheRuntime) {
    const auto program = [] {
        void* memory = nullptr;
        require(hipMalloc(&memory, 1));
        std::atomic<int64_t> rounds = 0;
        // These calls spend their time holding the runtime's lock, and allocate nothing.
        std::jthread other([&](const std::stop_token& stop) {
            for (hipPointerAttribute_t attributes{}; !stop.stop_requested(); ++rounds) {
                hipPointerGetAttributes(&attributes, memory);
                hipStreamSynchronize(nullptr);
            }
        });
        while (rounds == 0) std::this_thread::yield();
        for (int forks = 0; forks < 12; ++forks) require(works_in_a_child(), "a child failed");
        other = {};
        require(hipFree(memory));
        std::exit(0);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(0), "");
}

TEST_F(Process, AChildIsFreeOfAnotherThreadsCapture) {
    const auto program = [] {
        std::latch capturing(1), forked(1);
        std::thread other([&] {
            hipStream_t stream = nullptr;
            require(hipStreamCreate(&stream));
            require(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
            capturing.count_down();
            forked.wait();
            hipGraph_t graph = nullptr;
            require(hipStreamEndCapture(stream, &graph));
            require(hipGraphDestroy(graph));
            require(hipStreamDestroy(stream));
        });
        capturing.wait();
        const bool works = works_in_a_child();
        forked.count_down();
        other.join();
        std::exit(works ? 0 : 1);
    };
    EXPECT_EXIT(program(), testing::ExitedWithCode(0), "");
}

#endif

}  // namespace
}  // namespace waveblas::clients::process_test
