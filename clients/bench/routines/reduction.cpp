#include "bench/routines/operands.hpp"
#include "bench/routines/routines.hpp"

namespace waveblas::clients {
namespace {

template <Reduction reduction>
Workload build(const Problem& p, MatrixSource& /*matrices*/) {
    constexpr bool is_dot = reduction == Reduction::dot;
    const waveblas_type type = arithmetic_type(p, operand_type(p));
    if (is_dot) expect_type(p, "--b_type", p.b_type, type);
    // The _ex functions letter their operands in order, and nrm2's result comes second.
    const auto result_flag = !is_dot && p.function.is_ex && p.b_type ? p.b_type : p.c_type;
    const waveblas_type result_type = result_flag.value_or(plain_result_type(reduction, type));

    const std::int64_t n = vector_length(p);
    const ReductionParameters parameters{
        .reduction = reduction,
        .type = type,
        .n = n,
        .op_x = p.function.name.starts_with("dotc") ? Op::conjugate : Op::none,
        .x = vector_storage(p, type, 'x', n, Role::input),
        .y = is_dot ? vector_storage(p, type, 'y', n, Role::input) : VectorStorage{},
        .batch_count = batch_count(p),
        .base = 1,
        .result_type = result_type,
        .result_kind = p.result_kind,
        .seed = p.seed};
    Columns columns = {
        {"result_type", flag_name(result_type)}, {"N", text(n)}, {"incx", text(p.incx)}};
    if (is_dot) columns.emplace_back("incy", text(p.incy));
    return assemble<ReductionCase>(p, parameters, columns);
}

std::vector<std::string> with_shared_flags(std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--a_type", "--c_type", "-n", "--batch_count", "--incx",
                               "--stride_x", "--result"});
    return flags;
}

}  // namespace

Routine reduction_routine(Reduction reduction) {
    using enum Reduction;
    switch (reduction) {
        case dot:
            return {"dot", batch_and_ex_forms("dot") + batch_and_ex_forms("dotc"),
                    with_shared_flags({"--b_type", "--compute_type", "--incy", "--stride_y"}),
                    build<dot>};
        case nrm2:
            return {"nrm2", batch_and_ex_forms("nrm2"),
                    with_shared_flags({"--b_type", "--compute_type"}), build<nrm2>};
        case asum: return {"asum", batch_forms("asum"), with_shared_flags({}), build<asum>};
        case iamax: return {"iamax", batch_forms("iamax"), with_shared_flags({}), build<iamax>};
        default: return {"iamin", batch_forms("iamin"), with_shared_flags({}), build<iamin>};
    }
}

}  // namespace waveblas::clients
