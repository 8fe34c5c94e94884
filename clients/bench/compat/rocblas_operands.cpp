// Fits a call's operands as upstream does, and passes them to the drop-in.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "bench/compat/rocblas_routines.hpp"
#include "harness/console.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// Keeps a stride that holds members of this `extent` apart, so that a logged call replays as it
/// was. Any other becomes `least`.
void fit_stride(const Problem& p, char operand, Setting<Size>& stride, double extent, double least,
                Role role) {
    if (p.function.batch == WAVEBLAS_BATCH_STRIDED) {
        const bool is_shared = role == Role::input && stride() == 0;
        const bool is_apart = static_cast<double>(std::abs(*stride())) >= extent;
        if (is_shared || is_apart || *p.batch_count() == 1) return;
        warn(fmt::format("--stride_{} is raised from {} to {:.0f}", operand, *stride(), least));
    }
    if (least > largest_size) throw std::invalid_argument("an operand is too large to address");
    stride = static_cast<int64_t>(least);
}

/// Upstream lets members overlap. This moves them apart, but lets an input keep a stride of zero.
void fit(Problem& p, const Operand& operand, const RocblasCall& call) {
    const char letter = operand.letter();
    const auto [rows, cols, members] = operand.stored({.m = *p.m.peek(),
                                                       .n = *p.n.peek(),
                                                       .k = *p.k.peek(),
                                                       .side = p.side.peek(),
                                                       .op_a = p.op_a.peek(),
                                                       .op_b = p.op_b.peek()});
    if (operand.kind == Operand::matrix) {
        const bool is_in_place = !p.out_of_place.peek();
        if (letter == 'd' && is_in_place) {
            p.ldd = p.ldc();
            p.stride_d = p.stride_c.peek();
            return;
        }
        auto& ld = *std::array{&p.lda, &p.ldb, &p.ldc, &p.ldd}[letter - 'a'];
        auto& stride =
            *std::array{&p.stride_a, &p.stride_b, &p.stride_c, &p.stride_d}[letter - 'a'];
        if (call.raises_lds && ld() < rows) {
            warn(fmt::format("--ld{} is raised from {} to {}", letter, ld(), rows));
            ld = rows;
        }
        skip_below(rows, fmt::format("--ld{}", letter), ld());
        const bool is_written = operand.has(Operand::addend) && is_in_place;
        return fit_stride(p, letter, stride, extent(rows, cols, ld()), extent(ld(), cols, ld()),
                          is_written ? Role::output : operand.role());
    }
    const std::string flag = fmt::format("--inc{}", letter);
    const int64_t increment = letter == 'x' ? p.incx() : p.incy();
    if (call.increments == Increments::positive) skip_below(1, flag, increment);
    const bool is_written = operand.role() == Role::output && rows > 1;
    if (increment == 0 && (is_written || call.increments == Increments::not_zero))
        throw NothingToRun(flag + " is 0");
    const int64_t step = std::abs(increment);
    fit_stride(p, letter, letter == 'x' ? p.stride_x : p.stride_y, extent(1, rows, step),
               extent(std::max<int64_t>(step, 1), rows, step), operand.role());
}

std::string column_value(Problem& p, const std::string& heading, waveblas_type type) {
    static const std::map<std::string, Setting<int64_t> Problem::*> steps = {
        {"lda", &Problem::lda}, {"ldb", &Problem::ldb},   {"ldc", &Problem::ldc},
        {"ldd", &Problem::ldd}, {"incx", &Problem::incx}, {"incy", &Problem::incy}};
    static const std::map<std::string, Setting<Size> Problem::*> sizes = {
        {"M", &Problem::m},
        {"N", &Problem::n},
        {"K", &Problem::k},
        {"batch_count", &Problem::batch_count},
        {"stride_a", &Problem::stride_a},
        {"stride_b", &Problem::stride_b},
        {"stride_c", &Problem::stride_c},
        {"stride_d", &Problem::stride_d},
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

Columns columns_of(Problem& p, std::string_view headings, waveblas_type type) {
    Columns columns;
    for (const std::string& heading : words_of(std::string(headings))) {
        columns.emplace_back(heading, column_value(p, heading, type));
    }
    return columns;
}

CompatRun make_run(Problem& p, const Rocblas& library, const RocblasCall& call) {
    const Routine& routine = routine_of(p);
    if (routine.uses(&Parameters::m)) skip_below(1, "-m", *p.m());
    skip_below(1, "-n", *p.n());
    if (routine.uses(&Parameters::k)) skip_below(0, "-k", *p.k());
    skip_below(1, "--batch_count", *p.batch_count());
    for (const Operand::Kind kind : {Operand::matrix, Operand::vector}) {
        for (const Operand& operand : routine.operands) {
            if (operand.kind == kind) fit(p, operand, call);
        }
    }
    const Columns columns = columns_of(p, call.headings, call.scalar_type.value_or(call.type));

    Problem native = p;
    native.function.is_ex |= call.is_built_as_ex;
    if (routine.has(Operand::result)) {
        // It follows the pointer mode, as the scalars do, and the drop-in judges its type.
        native.result_kind = p.device_scalars() ? WAVEBLAS_RESULT_DEVICE : WAVEBLAS_RESULT_HOST;
        native.compute_type = std::nullopt;
    }
    CompatRun run{.subject = build_case(native), .call = {}, .columns = columns};

    blas::Arguments given{.types = call.types};
    Arguments& views = run.subject->arguments();
    const auto matrix = [&](const char* name, const Setting<int64_t>& ld) -> blas::DenseArgument {
        if (!views.has(name)) return {};
        return {views.matrix(name).data, ld(), views.matrix(name).batch.stride};
    };
    const auto vector = [&](const char* name,
                            const Setting<int64_t>& increment) -> blas::DenseArgument {
        if (!views.has(name)) return {};
        return {lowest_address(views.vector(name)), increment(), views.vector(name).batch.stride};
    };
    if (views.has("alpha")) given.alpha = views.scalar("alpha").value;
    if (views.has("beta")) given.beta = views.scalar("beta").value;
    if (views.has("result")) given.result = views.result().data;
    given.a = matrix("a", p.lda);
    given.b = matrix("b", p.ldb);
    given.c = matrix("c", p.ldc);
    given.d = matrix("d", p.ldd);
    given.x = vector("x", p.incx);
    given.y = vector("y", p.incy);
    run.call = library.bind(p, call.type, given);

    if (routine.flops != nullptr) run.flops = run.subject->flops();
    const auto batch_bytes = static_cast<double>(*p.batch_count() * format_of(call.type).bytes());
    if (call.elements) run.bytes = *call.elements * batch_bytes;
    return run;
}

}  // namespace waveblas::clients
