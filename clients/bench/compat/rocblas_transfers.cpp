// set_get_vector and set_get_matrix: from the host to the device, and back to other host memory.
#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "bench/compat/rocblas_routines.hpp"
#include "harness/host_vector.hpp"
#include "harness/memory.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// Asynchronous copies need pinned memory.
std::shared_ptr<std::byte> host_memory(int64_t bytes, bool pinned) {
    if (!pinned) return {static_cast<std::byte*>(allocate_host(bytes)), std::free};
    void* memory = nullptr;
    check_hip(hipHostMalloc(&memory, bytes, hipHostMallocDefault), "allocating pinned memory");
    return {static_cast<std::byte*>(memory), hipHostFree};
}

struct Spacing {
    int64_t source;
    int64_t device;
    int64_t destination;
};

/// A copy is C = 1 A, so geam's case supplies the data, the gaps and the check. A and C are brought
/// to the host, and C goes back to be judged.
CompatRun round_trip(Problem& p, const Rocblas& library, Shape shape, Spacing ld,
                     const char* headings) {
    const waveblas_type type = operand_type(p);
    if (format_of(type).is_integer()) {
        throw Unsupported(fmt::format("{} takes a floating-point type, not {}", p.function.name,
                                      flag_name(type)));
    }

    const double elements = extent(shape.rows, shape.cols, ld.source) +
                            extent(shape.rows, shape.cols, ld.device) +
                            extent(shape.rows, shape.cols, ld.destination);
    require_device_memory("the operands", elements * static_cast<double>(format_of(type).bytes()));
    auto subject = std::make_unique<Case>("geam", Parameters{.type = type,
                                                             .m = shape.rows,
                                                             .n = shape.cols,
                                                             .alpha = {.value = 1},
                                                             .beta = {.value = 0},
                                                             .a = {.ld = ld.source},
                                                             .c = {.ld = ld.destination},
                                                             .null_if_unread = true});
    const int64_t element = format_of(type).bytes();
    const auto bytes = [&](int64_t spacing) {
        return static_cast<int64_t>(extent(shape.rows, shape.cols, spacing)) * element;
    };
    const bool is_async = p.function.name.ends_with("_async");
    const auto source = host_memory(bytes(ld.source), is_async);
    check_hip(hipMemcpy(source.get(), subject->arguments().matrix("a").data, bytes(ld.source),
                        hipMemcpyDeviceToHost),
              "copying from the device");
    const auto device = std::make_shared<DenseOperand>(type, shape, MatrixStorage{.ld = ld.device},
                                                       Access::write, Random(0));
    const DeviceBuffer& output = subject->output().buffer();
    const auto destination = host_memory(output.size(), is_async);
    const std::span image(destination.get(), output.size());
    output.read(image);

    const auto transfer = [&](const char* verb, const void* from, int64_t from_ld, const void* to,
                              int64_t to_ld) -> Call {
        const std::string function = verb + p.function.name.substr(std::strlen("set_get"));
        const auto& row = *std::ranges::find_if(blas::all_transfers(), [&](const auto& each) {
            return each.function() == function && each.wide == library.is_wide();
        });
        const blas::TransferArguments arguments{.n = shape.cols,
                                                .rows = shape.rows,
                                                .cols = shape.cols,
                                                .elem_size = element,
                                                .x = from,
                                                .y = to,
                                                .a = from,
                                                .b = to,
                                                .incx = from_ld,
                                                .incy = to_ld,
                                                .lda = from_ld,
                                                .ldb = to_ld};
        return [&row, arguments] { check_rocblas(row.call(arguments), row.symbol); };
    };
    const void* const middle = device->matrix().data;
    const void* const end = &image[subject->output().layout().slot({}) * element];
    const Call set = transfer("set", source.get(), ld.source, middle, ld.device);
    const Call get = transfer("get", middle, ld.device, end, ld.destination);
    return {.subject = std::move(subject),
            .call =
                [set, get, owned = std::tuple(source, device, destination)] {
                    set();
                    get();
                },
            .columns = columns_of(p, headings),
            .bytes = 2.0 * shape.rows * shape.cols * element,
            .gather =
                [&output, image] {
                    check_hip(hipDeviceSynchronize(), "waiting for the transfers");
                    output.write(image);
                }};
}

}  // namespace

CompatRun prepare_set_get_vector(Problem& p, const Rocblas& library) {
    skip_below(1, "-n", *p.n());
    skip_below(1, "--incx", p.incx());
    skip_below(1, "--incy", p.incy());
    skip_below(1, "--ldd", p.ldd());
    return round_trip(p, library, {1, *p.n()}, {p.incx(), p.ldd(), p.incy()}, "N incx incy ldd");
}

CompatRun prepare_set_get_matrix(Problem& p, const Rocblas& library) {
    skip_below(1, "-m", *p.m());
    skip_below(1, "-n", *p.n());
    skip_below(*p.m(), "--lda", p.lda());
    skip_below(*p.m(), "--ldb", p.ldb());
    skip_below(*p.m(), "--ldd", p.ldd());
    return round_trip(p, library, {*p.m(), *p.n()}, {p.lda(), p.ldd(), p.ldb()}, "M N lda ldb ldd");
}

}  // namespace waveblas::clients
