#include "harness/flags/flag_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "harness/console.hpp"
#include "harness/errors.hpp"
#include "harness/flags/blas_names.hpp"
#include "harness/memory.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

/// The flags that describe one dense operand.
struct OperandFlags {
    const Setting<int64_t>& step;  ///< The leading dimension or the increment.
    const Setting<Size>& stride;
    const Setting<std::optional<waveblas_batch_kind>>* form;  ///< Null for D, which is no input.
};

OperandFlags flags_of(const Problem& p, char letter) {
    switch (letter) {
        case 'a': return {p.lda, p.stride_a, &p.form_a};
        case 'b': return {p.ldb, p.stride_b, &p.form_b};
        case 'c': return {p.ldc, p.stride_c, &p.form_c};
        case 'x': return {p.incx, p.stride_x, &p.form_x};
        case 'y': return {p.incy, p.stride_y, &p.form_y};
        default: return {p.ldd, p.stride_d, nullptr};
    }
}

const Setting<Size>& flag_of(const Problem& p, Dim::Size size) {
    return size == &Parameters::m ? p.m : size == &Parameters::n ? p.n : p.k;
}

/// Single precision, unless a file's values need more or are to be written out again.
waveblas_type type_for(const Problem& problem, const SourcedMatrix& source) {
    const bool is_narrowed = problem.a_type.peek() || problem.x_type.peek();
    const bool is_double = source.range && !is_narrowed &&
                           (problem.writes_result || !source.range->suits(WAVEBLAS_F32));
    if (source.is_complex) return is_double ? WAVEBLAS_C64 : WAVEBLAS_C32;
    return is_double ? WAVEBLAS_F64 : WAVEBLAS_F32;
}

IndexPattern index_pattern(const Problem& p, int64_t size, int64_t entries, bool may_repeat) {
    if (entries > size) {
        if (may_repeat && !p.pattern() && size > 0) return IndexPattern::repeating;
        throw std::invalid_argument(
            fmt::format("--sizennz is {}, but -m is only {}", entries, size));
    }
    switch (p.pattern().value_or(Pattern::sorted)) {
        case Pattern::consecutive: return IndexPattern::consecutive;
        case Pattern::sorted: return IndexPattern::sorted;
        case Pattern::permutation: return IndexPattern::shuffled;
        default:
            throw std::invalid_argument(
                "a vector's --pattern is consecutive, sorted or permutation");
    }
}

}  // namespace

int64_t default_side(bool any_size_is_given) {
    if (any_size_is_given) return 128;
    return device_is_cpu() ? 1024 : 8192;
}

int64_t default_length(bool any_size_is_given) {
    return any_size_is_given ? default_side(true) : default_side(false) * default_side(false);
}

waveblas_type operand_type(const Problem& problem) {
    return problem.a_type().value_or(problem.precision().value_or(WAVEBLAS_F32));
}

double extent(int64_t length, int64_t lines, int64_t ld) {
    if (length == 0 || lines == 0) return 0;
    return static_cast<double>(lines - 1) * static_cast<double>(ld) + static_cast<double>(length);
}

double packed_extent(int64_t order) {
    return static_cast<double>(order) * static_cast<double>(order + 1) / 2;
}

waveblas_type holding(const SourcedMatrix& source, waveblas_type type) {
    if (!source.range) return type;
    if (const auto value = source.range->overflow(type)) {
        throw std::invalid_argument(
            fmt::format("{} cannot hold the value {} of {}; choose a wider type", flag_name(type),
                        *value, source.origin));
    }
    if (source.is_complex && !format_of(type).is_complex()) {
        warn(fmt::format("{} drops the imaginary parts of {}", flag_name(type), source.origin));
    }
    if (!source.range->suits(type)) {
        warn(fmt::format("{} loses small values or whole numbers of {}", flag_name(type),
                         source.origin));
    }
    return type;
}

FlagReader::FlagReader(const Routine& routine, const Problem& flags, MatrixSource& source)
    : problem(flags), matrices(source), routine_(routine) {
    parameters.seed = problem.seed();
    if (routine.find(&Operand::is_dense) != nullptr)
        parameters.batch_count = problem.batch_count().value_or(1);
    if (parameters.batch_count != 1 && problem.function.batch == WAVEBLAS_BATCH_NONE) {
        throw std::invalid_argument("--batch_count needs a _batched or _strided_batched function");
    }
    for (const Operand& operand : routine.operands) read_op(operand);
    if (routine.has(Operand::may_be_output)) read_in_place();
    read_structure();

    if (const Operand* a = routine.find(&Operand::holds_entries)) {
        read_format(*a);
        read_matrix([&] {
            const Size& rows = flag_of(problem, a->rows.in(parameters))();
            const Size& cols = flag_of(problem, a->cols.in(parameters))();
            const int64_t side = default_side(rows || cols || problem.batch_count.peek());
            const std::int64_t whole = side - side % parameters.sparse.blocks.side;
            return stored_shape(a->op(parameters), {rows.value_or(whole), cols.value_or(whole)});
        });
    }
    read_types();
    read_sizes();
    // The output comes first, since an input may take its storage.
    for (const Role role : {Role::output, Role::input}) {
        for (const Operand& operand : routine.operands) {
            if (operand.role() == role) read_operand(operand);
        }
    }
}

void FlagReader::read_op(const Operand& operand) {
    const std::string_view prefix = operand.conjugating_prefix;
    if (!prefix.empty() && problem.function.name.starts_with(prefix))
        operand.set_op(parameters, Op::conjugate);
    if (!operand.has(Operand::with_op)) return;
    if (operand.name == "a") parameters.op_a = problem.op_a();
    if (operand.name == "b") parameters.op_b = problem.op_b();
    if (operand.name == "c") parameters.op_c = problem.op_c();
    if (operand.name == "x" && problem.conjugate_x()) parameters.op_x = Op::conjugate;
    if (operand.name == "y" && problem.conjugate_y()) parameters.op_y = Op::conjugate;
}

void FlagReader::read_in_place() {
    const InPlace choice = parameters.in_place = problem.in_place();
    int missing = choice == InPlace::both ? 2 : choice == InPlace::none ? 0 : 1;
    for (const Operand& operand : routine_.operands) {
        if (!operand.is_output_in(choice)) continue;
        if (transposes(operand.op(parameters)))
            throw std::invalid_argument("an input that is --in_place cannot be transposed");
        --missing;
    }
    if (missing == 0) return;
    throw std::invalid_argument("--in_place names an input that cannot be the output of " +
                                problem.function.name);
}

void FlagReader::read_separate_d() {
    // A log of rocBLAS shows a separate D only by its layout.
    const Problem& p = problem;
    const bool has_own_layout = (p.ldd.peek() != 0 && p.ldd.peek() != p.ldc.peek()) ||
                                (p.stride_d.peek() && p.stride_d.peek() != p.stride_c.peek());
    if (p.out_of_place() || (p.function.is_ex && has_own_layout)) return;
    if (transposes(parameters.op_c))
        throw std::invalid_argument("C can be transposed only with --outofplace");
    parameters.in_place = InPlace::c;
}

void FlagReader::read_structure() {
    Parameters& p = parameters;
    p.swaps_factors = problem.swaps_factors;
    p.has_twins = problem.has_twins;
    if (routine_.has_mirrored_factors()) p.mirrored_factor = problem.side();
    const Operand* a = routine_.find([&](const Operand& each) { return each.is_structured(p); });
    if (a == nullptr) return;
    p.triangle = problem.triangle();
    if (a->has(Operand::with_symmetry)) p.symmetry = problem.symmetry();
    if (a->has(Operand::with_unit_diagonal)) p.unit_diagonal = problem.unit_diagonal();
    if (a->has(Operand::any_storage)) p.storage = problem.storage();
    if (p.storage != Storage::banded) return;
    p.kl = problem.kl().value_or(default_bandwidth);
    p.ku = problem.ku().value_or(default_bandwidth);
}

void FlagReader::read_format(const Operand& operand) {
    SparseStorage& storage = parameters.sparse;
    storage.format = operand.has(Operand::any_format) ? problem.format() : problem.function.format;
    if (has_blocks(storage.format))
        storage.blocks = {problem.block_side(), problem.transposed_blocks()};
}

void FlagReader::read_matrix(const MatrixSource::WantedShape& wanted) {
    const SparseStorage& storage = parameters.sparse;
    source_ = &matrices.get(problem, wanted,
                            {storage.format, storage.blocks.side, routine_.needs_plan()});
    parameters.matrix = source_->matrix;
    matrix_origin = source_->origin;
    routine_.take_sizes_from_matrix(parameters);
}

void FlagReader::read_types() {
    Parameters& p = parameters;
    if (source_ != nullptr) {
        p.type = problem.precision().value_or(type_for(problem, *source_));
    } else if (routine_.has(Operand::sparse_vector)) {
        p.type = problem.precision().value_or(WAVEBLAS_F32);
    } else if (routine_.has_values()) {
        p.type = operand_type(problem);
    }
    if (routine_.read_flags != nullptr) routine_.read_flags(*this);
    if (!routine_.has_values()) return;
    if (source_ != nullptr) holding(*source_, p.sparse_type.value_or(p.type));
    if (format_of(p.type).is_integer() && routine_.integer_types.empty()) {
        throw Unsupported(fmt::format("{} takes a floating-point type, not {}",
                                      problem.function.name, flag_name(p.type)));
    }
}

void FlagReader::expect_type(std::string_view flag, std::optional<waveblas_type> given,
                             waveblas_type expected) const {
    if (!given || given == expected) return;
    throw Unsupported(fmt::format("{} is {}, but this {} needs {}", flag, flag_name(*given),
                                  problem.function.name, flag_name(expected)));
}

void FlagReader::read_sum_types(waveblas_type plain_result) {
    // The _ex functions letter their operands in order, so the result of one vector comes second.
    const bool is_second =
        problem.function.is_ex && routine_.operands.size() == 2 && problem.b_type();
    parameters.output_type =
        (is_second ? problem.b_type() : problem.c_type()).value_or(plain_result);
    // Sums of halves are made in f32, even where a log of rocBLAS says f16.
    if (parameters.type == WAVEBLAS_F16 && problem.compute_type() == WAVEBLAS_F16) return;
    expect_type("--compute_type", problem.compute_type(), compute_type(*parameters.output_type));
}

void FlagReader::read_sizes() {
    if (routine_.has(Operand::sparse_vector)) {
        const Size& entries = problem.entries();
        parameters.m = problem.m().value_or(entries ? 2 * *entries : default_length(false));
        const double share = problem.density().value_or(0.5);
        parameters.entries =
            entries.value_or(std::llround(share * static_cast<double>(parameters.m)));
        return;
    }
    const Operand* a = routine_.find(&Operand::holds_entries);
    if (a == nullptr && source_ != nullptr) return;

    std::vector<Dim::Size> sizes;
    bool any_is_given = a != nullptr || problem.batch_count.peek();
    for (const Dim::Size size : {&Parameters::m, &Parameters::n, &Parameters::k}) {
        const bool is_known =
            a != nullptr && (size == a->rows.in(parameters) || size == a->cols.in(parameters));
        if (is_known || !routine_.uses(size)) continue;
        sizes.push_back(size);
        any_is_given |= flag_of(problem, size)().has_value();
    }
    const bool is_length = sizes.size() == 1 && (a != nullptr || !routine_.has(Operand::matrix));
    int64_t fallback = (is_length ? default_length : default_side)(any_is_given);
    if (routine_.has(Operand::further)) fallback = parameters.k;  // So that B can be A.
    for (const Dim::Size size : sizes)
        parameters.*size = flag_of(problem, size)().value_or(fallback);
}

void FlagReader::read_operand(const Operand& operand) {
    switch (operand.kind) {
        case Operand::scalar: return read_scalar(operand);
        case Operand::vector: return read_vector(operand);
        case Operand::matrix: return read_dense_matrix(operand);
        case Operand::sparse_vector: return read_sparse_vector(operand);
        case Operand::sparse_matrix: return read_sparse_matrix(operand);
        case Operand::indices:
        case Operand::offsets:
            if (operand.has(Operand::may_be_null)) parameters.counts = problem.counts();
            if (parameters.counts == Counts::absent) return;
            read_indexing();
            return claim_memory(static_cast<double>(operand.rows(parameters)),
                                operand.type(parameters));
        case Operand::result: return read_result(operand);
        default: return;
    }
}

void FlagReader::read_result(const Operand& operand) {
    if (operand.name == "total" && (problem.parts() & WAVEBLAS_OFFSETS) == 0) return;
    if (!operand.has(Operand::beside_output) && !parameters.output_type)
        parameters.output_type = problem.c_type();
    parameters.without_reports = !problem.result_kind();
    if (parameters.without_reports && !operand.has(Operand::optional))
        throw std::invalid_argument(problem.function.name + " cannot leave out its result");
    parameters.result_kind = problem.result_kind().value_or(WAVEBLAS_RESULT_DEVICE);
    claim_memory(static_cast<double>(parameters.batch_count), operand.type(parameters));
}

void FlagReader::read_scalar(const Operand& operand) {
    ScalarParameters& scalar = operand.as_scalar(parameters);
    const ScalarFlags& flags = operand.as_scalar(problem);
    const Format format = format_of(scalar.type.value_or(compute_type(operand.type(parameters))));

    Value value = operand.default_value;
    if (!format.is_complex()) value = operand.default_if_real.value_or(value.real());
    if (format.is_integer()) value = std::round(value.real());
    if (flags.real() || flags.imag()) {
        // Functions such as her imply an imaginary part of 0, which must leave them work to do.
        const double imag = flags.imag().value_or(0);
        value = {flags.real().value_or(imag == 0 ? value.real() : 0), imag};
    }
    if (value.imag() != 0 && !format.is_complex()) {
        throw std::invalid_argument(fmt::format("--{}i needs a complex type", operand.name));
    }
    if (format.is_integer() && format.decode(format.encode(value)) != value) {
        throw std::invalid_argument(fmt::format("--{} is not a whole number that fits {}",
                                                operand.name, flag_name(format.type)));
    }
    scalar = {value, problem.device_scalars() ? WAVEBLAS_SCALAR_DEVICE : WAVEBLAS_SCALAR_HOST,
              format.type};
}

void FlagReader::claim_memory(double elements, waveblas_type type) {
    claimed_bytes_ += elements * static_cast<double>(format_of(type).bytes());
    require_device_memory("the operands", claimed_bytes_);
}

/// For members that each span `span` elements. Also claims their memory.
Batching FlagReader::read_batching(const Operand& operand, char letter, double span) {
    Batching batch{.kind = problem.function.batch};
    const auto members = static_cast<double>(parameters.batch_count);
    if (batch.kind != WAVEBLAS_BATCH_NONE) {
        const OperandFlags flags = flags_of(problem, letter);
        const bool is_input = operand.role() == Role::input;
        if (is_input && flags.form != nullptr) batch.kind = (*flags.form)().value_or(batch.kind);
        batch.stride = flags.stride();
        const bool overlaps = batch.stride && static_cast<double>(std::abs(*batch.stride)) < span;
        if (overlaps && members > 1 && !(is_input && batch.stride == 0)) {
            warn(fmt::format("--stride_{} is raised to keep members apart", letter));
            batch.stride.reset();
        }
    }
    const double spacing = batch.stride ? static_cast<double>(std::abs(*batch.stride)) : span;
    if (members > 0 && span > 0)
        claim_memory((members - 1) * spacing + span, operand.type(parameters));
    if (batch.kind == WAVEBLAS_BATCH_POINTERS) claim_memory(members, WAVEBLAS_I64);
    return batch;
}

void FlagReader::read_vector(const Operand& operand) {
    if (operand.is_twin(parameters)) return;
    const int64_t length = operand.rows(parameters);
    const int64_t increment =
        operand.numbers_letter != 0 ? 1 : flags_of(problem, operand.letter()).step();
    if (increment == 0 && length > 1 && operand.role() == Role::output) {
        throw std::invalid_argument(fmt::format("--inc{0} is 0, but {0} is written", operand.name));
    }
    const double span = extent(1, length, std::abs(increment));
    if (span > largest_size) throw std::invalid_argument("an operand is too large to address");
    Batching batch = read_batching(operand, operand.letter(), span);
    // As in BLAS, a batch's pointers are to each member's lowest address.
    if (increment < 0 && length > 0) batch.offset = (length - 1) * -increment;
    const int misalignment = problem.offset() * format_of(operand.type(parameters)).parts;
    operand.as_vector(parameters) = {increment, misalignment, batch};
}

void FlagReader::read_dense_matrix(const Operand& operand) {
    if (operand.is_twin(parameters)) return;
    MatrixStorage& storage = operand.as_matrix(parameters);
    const char letter = operand.flag_letter(parameters);
    const OperandFlags flags = flags_of(problem, letter);
    if (operand.is_output_in(parameters.in_place)) {
        const auto is_output = [](const Operand& each) { return each.role() == Role::output; };
        storage = routine_.find(is_output)->as_matrix(parameters);
        // A log repeats the output's layout under the input's name. Any other is left unread.
        if (flags.step.peek() == storage.ld) flags.step();
        if (operand.has(Operand::either_order) && problem.order_b.peek() == storage.order)
            problem.order_b();
        const bool has_its_stride =
            flags.stride.peek() == storage.batch.stride || parameters.batch_count <= 1;
        if (storage.batch.kind != WAVEBLAS_BATCH_NONE && has_its_stride) flags.stride();
        return;
    }

    if (operand.has(Operand::either_order))
        storage.order = letter == 'b' ? problem.order_b() : problem.order();
    const Op turn = storage.order == Order::col_major ? Op::none : Op::transpose;
    const auto [rows, lines, members] = stored_shape(turn, operand.stored(parameters));
    const Structure structure = operand.structure(parameters);
    const int64_t length = structure.column_length(rows);
    const bool is_packed = structure.storage == Storage::packed;
    const int64_t ld = is_packed ? 0 : flags.step();
    if (ld != 0 && ld < length) {
        const std::string flag =
            operand.has(Operand::dense_side) ? "denseld" : fmt::format("ld{}", letter);
        throw std::invalid_argument(
            fmt::format("--{} is {}, but must be at least {}", flag, ld, length));
    }
    storage.ld = ld != 0 ? ld : std::max<int64_t>(length, 1);
    storage.misalignment = problem.offset() * format_of(operand.type(parameters)).parts;
    storage.batch = read_batching(
        operand, letter, is_packed ? packed_extent(lines) : extent(length, lines, storage.ld));
}

void FlagReader::read_indexing() {
    parameters.sparse.offset_type = problem.index_types().offsets;
    parameters.sparse.index_type = problem.index_types().indices;
    if (!routine_.has(Operand::sparse_vector) && !routine_.has(Operand::sparse_matrix)) return;
    parameters.sparse.base = problem.base();
    parameters.sparse.value_misalignment = problem.value_offset();
    parameters.sparse.index_misalignment = problem.index_offset();
}

void FlagReader::read_sparse_vector(const Operand& operand) {
    Parameters& p = parameters;
    read_indexing();
    const auto entries = static_cast<double>(p.entries);
    claim_memory(entries, p.type);
    claim_memory(entries, p.sparse.index_type);
    require_host_memory("the indices", entries * 2 * sizeof(int64_t));  // Drawn, then converted.
    p.pattern = index_pattern(problem, p.m, p.entries, !operand.has(Operand::without_repeats));
}

void FlagReader::read_sparse_matrix(const Operand& operand) {
    Parameters& p = parameters;
    if (operand.has(Operand::further)) {
        if (operand.name == "b") p.entries_b = problem.entries_b();
        if (operand.name == "c") p.entries_c = problem.entries_c().value_or(0);
        const auto entries = static_cast<double>(p.entries_b.value_or(0) + p.entries_c);
        return require_host_memory("the other inputs", sparse_case_bytes(0, entries));
    }
    if (operand.has(Operand::converted)) {
        const IndexTypes types = problem.index_types_b().value_or(problem.index_types());
        p.converted = {problem.function.new_format, types.offsets, types.indices,
                       problem.base_b().value_or(problem.base())};
        if (operand.has(Operand::staged)) read_staged_output();
        return;
    }
    read_indexing();
    read_format(operand);
    if (has_slots(p.sparse.format)) {
        const int64_t lines = goes_by_column(p.sparse.format) ? p.matrix->cols : p.matrix->rows;
        p.sparse.least_width = slots_per_line(problem.entries.peek().value_or(0), lines);
    }
    if (operand.has(Operand::with_triangle)) {
        p.triangle = problem.triangle();
        if (operand.needs_plan() && p.triangle == Triangle::whole) p.triangle = Triangle::lower;
        if (p.triangle != Triangle::whole) p.unit_diagonal = problem.unit_diagonal();
    }
    if (operand.needs_plan()) p.plans_in_each_call = !problem.planned().value_or(true);
    if (operand.has(Operand::with_symmetry)) p.symmetry = problem.symmetry();
    if (operand.has(Operand::with_plan)) p.planned = problem.planned().value_or(false);
    if (operand.has(Operand::may_be_null)) p.pattern_only = problem.pattern_only();
    if (operand.has(Operand::with_unknown_entries)) p.unknown_entries = problem.unknown_entries();
    if (operand.use == Operand::written) return;
    p.sparse.shuffled |= problem.shuffled();
    if (has_offsets(p.sparse.format)) p.sparse.skipped_entries = problem.skipped_entries();
    if (problem.function.batch != WAVEBLAS_BATCH_NONE) read_sparse_batch();
}

void FlagReader::read_staged_output() {
    parameters.parts = problem.parts();
    if (has_blocks(parameters.converted.format))
        parameters.converted.blocks = {problem.block_side_b(), problem.transposed_blocks_b()};
}

void FlagReader::read_sparse_batch() {
    SparseStorage& storage = parameters.sparse;
    Size stride = problem.stride_a();
    // A stride of zero shares the offsets too.
    if (stride == 0 && !problem.stride_offsets.peek()) return;
    if (stride && stride != 0 && *stride < storage.skipped_entries + parameters.entries) {
        warn("--stride_a is raised to keep members apart");
        stride.reset();
    }
    SparseBatching& batch = storage.batch.emplace(SparseBatching{std::nullopt, stride, stride});
    if (problem.shared_a() == SharedArrays::pattern) batch = {0, 0, stride};
    if (problem.shared_a() == SharedArrays::values) batch.value_stride = 0;
    if (storage.format != WAVEBLAS_COO && problem.stride_offsets())
        batch.offset_stride = problem.stride_offsets();
    if (problem.stride_indices()) batch.index_stride = problem.stride_indices();

    const SparseMatrix& a = *parameters.matrix;
    const int64_t lines =
        std::max(storage.format == WAVEBLAS_CSC ? a.cols : a.rows, batch.offset_stride.value_or(0));
    const int64_t places =
        std::max({a.entries(), stride.value_or(0), batch.index_stride.value_or(0)});
    const double member_bytes =
        sparse_case_bytes(static_cast<double>(lines + 1), static_cast<double>(places));
    require_host_memory("the members of A",
                        static_cast<double>(parameters.batch_count) * member_bytes);
}

const Routine& routine_of(const Problem& problem) {
    return *find_function(routines(), problem.function.name).routine;
}

Workload build_workload(const Problem& problem, MatrixSource& matrices) {
    const Routine& routine = routine_of(problem);
    Problem implied = problem;
    if (problem.function.imply != nullptr) problem.function.imply(implied);
    const FlagReader flags(routine, implied, matrices);
    return {std::make_unique<Case>(routine.name, flags.parameters), describe(routine, flags)};
}

std::unique_ptr<Case> build_case(const Problem& problem) {
    MatrixSource matrices;
    return build_workload(problem, matrices).subject;
}

Workload build_from_all_flags(const Problem& problem, MatrixSource& matrices) {
    Workload workload = build_workload(problem, matrices);
    refuse_unread(problem.given, problem.function.name);
    return workload;
}

}  // namespace waveblas::clients
