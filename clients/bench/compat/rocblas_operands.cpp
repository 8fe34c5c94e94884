#include "bench/compat/rocblas_operands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>

#include "harness/console.hpp"
#include "routines/common/routine.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

bool is_strided(const Problem& p) {
    return p.function.batch == WAVEBLAS_BATCH_STRIDED;
}

/// Keeps a stride that holds members of this `extent` apart, so that a logged call replays as it
/// was. Any other becomes `least`.
void fit_stride(const Problem& p, char operand, Setting<Size>& stride, double extent, double least,
                Role role) {
    if (is_strided(p)) {
        const bool is_shared = role == Role::input && stride() == 0;
        const bool is_apart = static_cast<double>(std::abs(*stride())) >= extent;
        if (is_shared || is_apart || *p.batch_count() == 1) return;
        warn(fmt::format("--stride_{} is raised from {} to {:.0f}", operand, *stride(), least));
    }
    if (least > largest_size) throw std::invalid_argument("an operand is too large to address");
    stride = static_cast<int64_t>(least);
}

std::string column_value(Problem& p, const std::string& heading, waveblas_type type) {
    static const std::map<std::string, Setting<int64_t> Problem::*> steps = {
        {"lda", &Problem::lda}, {"ldb", &Problem::ldb},   {"ldc", &Problem::ldc},
        {"ldd", &Problem::ldd}, {"incx", &Problem::incx}, {"incy", &Problem::incy}};
    static const std::map<std::string, Setting<Size> Problem::*> sizes = {
        {"M", &Problem::m},
        {"N", &Problem::n},
        {"batch_count", &Problem::batch_count},
        {"stride_a", &Problem::stride_a},
        {"stride_b", &Problem::stride_b},
        {"stride_c", &Problem::stride_c},
        {"stride_x", &Problem::stride_x},
        {"stride_y", &Problem::stride_y}};
    if (steps.contains(heading)) return text((p.*steps.at(heading))());
    if (sizes.contains(heading)) return text(*(p.*sizes.at(heading))());
    if (heading == "transA") return flag_name(p.op_a());
    if (heading == "transB") return flag_name(*p.op_b());
    if (heading == "side") return name_of(side_names, p.side());
    if (heading == "algo") return "0";  // Upstream's name for a dot of distinct x and y.
    ScalarFlags& scalar = heading == "alpha" ? p.alpha : p.beta;
    if (format_of(type).is_complex())
        return fmt::format("({:g}: {:g})", *scalar.real(), *scalar.imag());
    scalar.imag = 0;
    return fmt::format("{:g}", *scalar.real());
}

}  // namespace

void skip_below(int64_t least, std::string_view flag, int64_t value) {
    if (value >= least) return;
    throw NothingToRun(fmt::format("{} is {}, less than {}", flag, value, least));
}

void skip_zero(std::string_view flag, int64_t value) {
    if (value == 0) throw NothingToRun(fmt::format("{} is 0", flag));
}

Columns columns_of(Problem& p, std::string_view headings, waveblas_type type) {
    Columns columns;
    std::istringstream words{std::string(headings)};
    for (std::string heading; words >> heading;) {
        columns.emplace_back(heading, column_value(p, heading, type));
    }
    return columns;
}

void fit_vector(Problem& p, char operand, int64_t length, Role role) {
    const int64_t step = std::abs(operand == 'x' ? p.incx() : p.incy());
    auto& stride = operand == 'x' ? p.stride_x : p.stride_y;
    if (role == Role::output && length > 1) skip_zero(fmt::format("--inc{}", operand), step);
    fit_stride(p, operand, stride, extent(1, length, step),
               extent(std::max<int64_t>(step, 1), length, step), role);
}

void fit_matrix(Problem& p, char operand, Op op, Role role) {
    const int64_t ld = operand == 'a' ? p.lda() : operand == 'b' ? p.ldb() : p.ldc();
    auto& stride = operand == 'a' ? p.stride_a : operand == 'b' ? p.stride_b : p.stride_c;
    const Shape stored = stored_shape(op, {*p.m(), *p.n()});
    skip_below(stored.rows, fmt::format("--ld{}", operand), ld);
    fit_stride(p, operand, stride, extent(stored.rows, stored.cols, ld),
               extent(ld, stored.cols, ld), role);
}

Workload build_workload(const Problem& problem) {
    MatrixSource none;
    return build_workload(problem, none);
}

CompatRun make_run(Workload& workload, const Call& call, const Columns& columns,
                   std::optional<double> bytes) {
    const double flops = workload.subject->flops();
    return {std::move(workload.subject), call, columns, flops, bytes};
}

double bytes_of(const Problem& p, double elements, waveblas_type type) {
    return elements * static_cast<double>(*p.batch_count() * format_of(type).bytes());
}

}  // namespace waveblas::clients
