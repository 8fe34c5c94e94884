// Fits a call's operands as upstream does, and passes them to the drop-in.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "bench/compat/rocblas_routines.hpp"
#include "harness/console.hpp"
#include "harness/flags/blas_names.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// Keeps a stride that holds members of this `extent` apart, so that a logged call replays as it
/// was. Any other becomes `least`: upstream lets members overlap.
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

/// The flags of the operand with this letter, and its argument.
struct Slot {
    Setting<int64_t> Problem::* step;
    Setting<Size> Problem::* stride;
    blas::DenseArgument blas::Arguments::* argument;
};

const std::map<char, Slot> slots = {
    {'a', {&Problem::lda, &Problem::stride_a, &blas::Arguments::a}},
    {'b', {&Problem::ldb, &Problem::stride_b, &blas::Arguments::b}},
    {'c', {&Problem::ldc, &Problem::stride_c, &blas::Arguments::c}},
    {'d', {&Problem::ldd, &Problem::stride_d, &blas::Arguments::d}},
    {'x', {&Problem::incx, &Problem::stride_x, &blas::Arguments::x}},
    {'y', {&Problem::incy, &Problem::stride_y, &blas::Arguments::y}}};

/// What decides the shapes of the operands, and their letters.
Parameters shapes_of(const Problem& p) {
    return {.m = *p.m.peek(),
            .n = *p.n.peek(),
            .k = *p.k.peek(),
            .side = p.side.peek().value_or(Side::left),
            .op_a = p.op_a.peek(),
            .op_b = p.op_b.peek(),
            .storage = p.storage.peek(),
            .kl = *p.kl.peek(),
            .ku = *p.ku.peek(),
            .swaps_factors = p.swaps_factors,
            .has_twins = p.has_twins};
}

void fit_matrix(Problem& p, const Operand& operand, const RocblasCall& call) {
    const Parameters shapes = shapes_of(p);
    const char letter = operand.flag_letter(shapes);
    auto& ld = p.*slots.at(letter).step;
    auto& stride = p.*slots.at(letter).stride;
    const bool is_in_place =
        !p.out_of_place.peek() &&
        (operand.has(Operand::addend) || operand.has(Operand::replaces_b) || letter == 'd');
    if (is_in_place && operand.role() == Role::output) {
        const Slot& input = slots.at(static_cast<char>(letter - 1));
        ld = (p.*input.step)();
        stride = (p.*input.stride).peek();
        return;
    }
    const Role role = is_in_place ? Role::output : operand.role();
    const auto [rows, cols, members] = operand.stored(shapes);
    const Structure structure = operand.structure(shapes);
    if (structure.storage == Storage::packed)
        return fit_stride(p, letter, stride, packed_extent(cols), packed_extent(cols), role);
    const int64_t length = structure.column_length(rows);
    if (call.raises_lds && ld() < length) {
        warn(fmt::format("--ld{} is raised from {} to {}", letter, ld(), length));
        ld = length;
    }
    skip_below(length, fmt::format("--ld{}", letter), ld());
    fit_stride(p, letter, stride, extent(length, cols, ld()), extent(ld(), cols, ld()), role);
}

void fit_vector(Problem& p, const Operand& operand, const RocblasCall& call) {
    const char letter = operand.letter();
    const int64_t rows = operand.rows(shapes_of(p));
    const std::string flag = fmt::format("--inc{}", letter);
    const int64_t increment = operand.numbers_letter != 0 ? 1 : (p.*slots.at(letter).step)();
    if (call.increments == Increments::positive) skip_below(1, flag, increment);
    const bool is_written = operand.role() == Role::output && rows > 1;
    if (increment == 0 && (is_written || call.increments == Increments::not_zero))
        throw NothingToRun(flag + " is 0");
    const int64_t step = std::abs(increment);
    fit_stride(p, letter, p.*slots.at(letter).stride, extent(1, rows, step),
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
        {"KL", &Problem::kl},
        {"KU", &Problem::ku},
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
    if (heading == "side") return name_of(side_names, *p.side());
    if (heading == "uplo") return name_of(triangle_names, p.triangle());
    if (heading == "diag") return name_of(diagonal_names, p.unit_diagonal());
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
    const std::string name = p.function.name == "spmv" ? dense_spmv : p.function.name;
    const Routine& routine = *find_function(routines(), name).routine;
    if (p.function.imply != nullptr) p.function.imply(p);
    if (routine.uses(&Parameters::n)) skip_below(1, "-n", *p.n.peek());
    if (routine.uses(&Parameters::m)) skip_below(1, "-m", *p.m.peek());
    if (routine.uses(&Parameters::k)) skip_below(0, "-k", *p.k.peek());
    skip_below(0, "a bandwidth", std::min(*p.kl.peek(), *p.ku.peek()));
    skip_below(1, "--batch_count", *p.batch_count());
    std::vector<Operand> operands = routine.operands;
    std::erase_if(operands, [&](const Operand& each) {
        return !each.is_dense() || each.is_twin(shapes_of(p));
    });
    for (const Operand& operand : operands) {
        if (operand.kind == Operand::matrix) fit_matrix(p, operand, call);
    }
    for (const Operand& operand : operands) {
        if (operand.kind == Operand::vector) fit_vector(p, operand, call);
    }
    const Columns columns = columns_of(p, call.headings, call.scalar_type.value_or(call.type));

    Problem native = p;
    // To the native routine, upstream's defaults for these would ask for a structure.
    const std::string_view headings = call.headings;
    if (headings.find("uplo") == std::string_view::npos) native.triangle = Triangle::whole;
    if (headings.find("side") == std::string_view::npos) native.side = std::nullopt;
    if (headings.find("diag") == std::string_view::npos) native.unit_diagonal = false;
    native.function.name = name;
    native.function.is_ex |= call.is_built_as_ex;
    if (routine.has(Operand::result)) {
        // It follows the pointer mode, as the scalars do, and the drop-in judges its type.
        native.result_kind = p.device_scalars() ? WAVEBLAS_RESULT_DEVICE : WAVEBLAS_RESULT_HOST;
        native.compute_type = std::nullopt;
    }
    CompatRun run{.subject = build_case(native), .call = {}, .columns = columns};

    blas::Arguments given{.types = call.types};
    Arguments& views = run.subject->arguments();
    for (const Operand& operand : operands) {
        const Slot& slot = slots.at(operand.flag_letter(shapes_of(p)));
        const int64_t step = (p.*slot.step).peek();
        if (operand.kind == Operand::matrix) {
            given.*slot.argument = {views.matrix(operand.name).data, step,
                                    views.matrix(operand.name).batch.stride};
        } else {
            given.*slot.argument = {lowest_address(views.vector(operand.name)), step,
                                    views.vector(operand.name).batch.stride};
        }
    }
    if (views.has("alpha")) given.alpha = views.scalar("alpha").value;
    if (views.has("beta")) given.beta = views.scalar("beta").value;
    if (views.has("result")) given.result = views.result().data;
    run.call = library.bind(p, call.type, given);

    if (routine.flops != nullptr) run.flops = run.subject->flops();
    const auto batch_bytes = static_cast<double>(*p.batch_count() * format_of(call.type).bytes());
    if (call.elements) run.bytes = *call.elements * batch_bytes;
    return run;
}

}  // namespace waveblas::clients
