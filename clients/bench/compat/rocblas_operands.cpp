#include "bench/compat/rocblas_operands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "bench/compat/trial.hpp"
#include "common/console.hpp"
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

}  // namespace

void skip_below(int64_t least, std::string_view flag, int64_t value) {
    if (value >= least) return;
    throw NothingToRun(fmt::format("{} is {}, less than {}", flag, value, least));
}

void skip_zero(std::string_view flag, int64_t value) {
    if (value == 0) throw NothingToRun(fmt::format("{} is 0", flag));
}

std::string letters(const Problem& p, waveblas_type type, const Names<waveblas_type>& choices) {
    if (std::string found = name_of(choices, type); !found.empty()) return found;
    std::string types;
    for (size_t i = 0; i < choices.size(); ++i) {
        if (i > 0) types += i + 1 < choices.size() ? ", " : " or ";
        types += flag_name(choices[i].second);
    }
    throw Unsupported(fmt::format("{} takes {}, not {}", p.function.name, types, flag_name(type)));
}

std::string settle(ScalarFlags& scalar, waveblas_type type) {
    if (format_of(type).is_complex())
        return fmt::format("({:g}: {:g})", *scalar.real(), *scalar.imag());
    scalar.imag = 0;
    return fmt::format("{:g}", *scalar.real());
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

double bytes_of(const Problem& p, double elements, waveblas_type type) {
    return elements * static_cast<double>(*p.batch_count() * format_of(type).bytes());
}

}  // namespace waveblas::clients
