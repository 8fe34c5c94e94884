// The drop-in beside the rest of a program: another thread's capture, and the end of the process.
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "tests/compat/families.hpp"

namespace waveblas::clients {
namespace {

using DropInProcess = NeedsDevice;

TEST_F(DropInProcess, AllocatingAndWaitingLeaveAnotherThreadsCaptureAlone) {
    const Stream captured, own;
    const Program p(true);
    const blas::BlasHandle capturing;
    const Buffer empty(WAVEBLAS_I32, {0, 0}), x(WAVEBLAS_F32, {1});
    const float two = 2;
    p.set_stream(own);
    rocblas_set_stream(capturing, captured);
    const auto work = [&] {
        EXPECT_EQ(rocblas_set_device_memory_size(p.blas, 4096), blas::success);
        EXPECT_EQ(rocblas_set_device_memory_size(p.blas, 0), blas::success);
        EXPECT_EQ(rocblas_saxpy(p.blas, 1, p.two.in(true), x, 1, nullptr, 1),
                  blas::invalid_pointer);
        EXPECT_EQ(rocsparse_scsr2dense(p.sparse, 1, 1, p.descr, nullptr, empty, nullptr, p.y, 1),
                  sparse::success);
        float fetched = 0;
        EXPECT_EQ(rocblas_get_vector(1, sizeof fetched, x.data(), 1, &fetched, 1), blas::success);
        EXPECT_EQ(fetched, 1);
    };
    const Graph graph(captured, [&] {
        std::thread(work).join();
        EXPECT_EQ(rocblas_sscal(capturing, 1, &two, x, 1), blas::success);
    });
    graph.launch();
    EXPECT_TRUE(x.holds({2}));
}

/// Runs every family, with logs, and ends the process if one fails.
void call_every_family() {
    const ScopedVariable blas_layer("ROCBLAS_LAYER", "7"), sparse_layer("ROCSPARSE_LAYER", "7");
    for (const Family& family : all_families()) {
        Program program;
        if (family.call(program) != "success") std::_Exit(EXIT_FAILURE);
    }
}

struct CallsWhenDestroyed {
    ~CallsWhenDestroyed() {
        call_every_family();
        static_cast<void>(std::fputs("the last call is over\n", stderr));
    }
};

/// The handlers come before the first calls, so they run after the end of what those make.
[[noreturn]] void call_now_and_at_exit() {
    if (hipFree(nullptr) != hipSuccess) std::_Exit(EXIT_FAILURE);  // Starts the runtime.
    static const CallsWhenDestroyed last;
    if (std::atexit(call_every_family) != 0) std::_Exit(EXIT_FAILURE);
    call_every_family();
    std::exit(EXIT_SUCCESS);
}

TEST_F(DropInProcess, CallsWorkFromAtexitAndStaticDestructors) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(call_now_and_at_exit(), testing::ExitedWithCode(EXIT_SUCCESS),
                "the last call is over");
}

}  // namespace
}  // namespace waveblas::clients
