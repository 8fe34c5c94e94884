#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    const waveblas_type type = operand_type(p);
    const std::int64_t n = vector_length(p);
    const bool swaps = p.function.name.starts_with("swap");
    const CopyParameters parameters{
        .type = type,
        .n = n,
        .swaps = swaps,
        .x = vector_storage(p, type, 'x', n, swaps ? Role::output : Role::input),
        .y = vector_storage(p, type, 'y', n, Role::output),
        .batch_count = batch_count(p),
        .seed = p.seed};
    return assemble<CopyCase>(p, parameters,
                              {{"N", text(n)}, {"incx", text(p.incx)}, {"incy", text(p.incy)}});
}

Routine mover(const std::string& name) {
    return {name,
            batch_forms(name),
            {"--a_type", "-n", "--batch_count", "--incx", "--incy", "--stride_x", "--stride_y"},
            build};
}

}  // namespace

Routine copy_routine() {
    return mover("copy");
}

Routine swap_routine() {
    return mover("swap");
}

}  // namespace waveblas::clients
