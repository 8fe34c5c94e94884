#include "harness/case.hpp"

#include <stdexcept>
#include <utility>

namespace waveblas::clients {

Case::Case(std::string_view routine, Parameters parameters)
    : routine_(routine_named(routine)), parameters_(std::move(parameters)) {
    if (routine_.complete != nullptr) routine_.complete(parameters_);
    if (routine_.needs_plan() && parameters_.matrix)
        parameters_.matrix = share(diagonally_dominant(*parameters_.matrix, parameters_.seed));
    routine_.take_sizes_from_matrix(parameters_);
    const std::vector<Operand>& operands = routine_.operands;
    arguments_ = {routine_.call, std::vector<Arguments::Argument>(operands.size()),
                  parameters_.math_mode};

    // Scalars decide what the others start with, and an input may be the output.
    const auto stage = [&](const Operand& operand) {
        if (operand.kind == Operand::scalar) return 0;
        return operand.is_output_in(parameters_.in_place) ? 2 : 1;
    };
    for (const int current : {0, 1, 2}) {
        for (std::int64_t i = 0; i < std::ssize(operands); ++i) {
            if (stage(operands[i]) != current) continue;
            const Random random = Random(parameters_.seed).fork(i);
            arguments_.list[i] = {operands[i].name, build(operands[i], random)};
        }
    }
    if (routine_.prepare != nullptr) routine_.prepare(*this);
    refill();
}

View Case::build(const Operand& operand, Random random) {
    const Parameters& p = parameters_;
    const auto add_dense = [&](Shape shape, const MatrixStorage& storage) -> const DenseOperand& {
        const Access how = access(operand);
        return add(operand.name, {operand.type(p), shape, storage, how, random},
                   how == Access::absent ? Role::input : operand.role());
    };

    switch (operand.kind) {
        case Operand::scalar:
            return scalars_.try_emplace(operand.name, operand.as_scalar(p), operand.type(p))
                .first->second.view();
        case Operand::integer: return operand.value(p);
        case Operand::vector:
            if (operand.is_twin(p)) {
                dense_[operand.name] = &dense(operand.twin);
            } else {
                add_dense(operand.stored(p), operand.as_vector(p).as_column());
            }
            return apply(operand.op(p), dense(operand.name).vector());
        case Operand::matrix:
            if (operand.is_twin(p)) {
                dense_[operand.name] = &dense(operand.twin);
            } else if (operand.is_output_in(p.in_place)) {
                dense_[operand.name] = &output();
            } else if (operand.holds_entries()) {
                expanded_.emplace(p.type, p.matrix, operand.as_matrix(p), random);
                dense_[operand.name] = &expanded_->dense();
                parameters_.entries = std::ssize(expanded_->nonzeros());
            } else {
                MatrixStorage storage = operand.as_matrix(p);
                storage.structure = operand.structure(p);
                add_dense(operand.stored(p), storage);
            }
            // An input that is the output may have more structure than that.
            return apply(operand.op(p), apply(operand.structure(p), dense(operand.name).matrix()));
        case Operand::indices:
        case Operand::offsets: return add_dense(operand.stored(p), {}).vector();
        case Operand::sparse_vector: {
            indices_.emplace(p.pattern, operand.rows(p), p.entries, p.sparse, random.fork(0));
            const DenseOperand& values =
                add_dense({p.entries, 1}, {.misalignment = p.sparse.value_misalignment});
            return apply(operand.op(p), indices_->view(values));
        }
        case Operand::sparse_matrix:
            if (operand.has(Operand::further)) return build_further_input(operand, random);
            if (operand.use == Operand::read || operand.has(Operand::keeps_pattern))
                return build_sparse_input(operand, random);
            return build_sparse_output(operand, random);
        default: return build_result(operand, random);
    }
}

View Case::build_sparse_input(const Operand& operand, Random random) {
    const Parameters& p = parameters_;
    if (p.symmetry != Symmetry::general && p.matrix->rows != p.matrix->cols)
        throw std::invalid_argument("a symmetric or Hermitian matrix must be square");
    SparseStorage storage = p.sparse;
    storage.real_diagonal |= p.symmetry == Symmetry::hermitian;
    waveblas_sparse_matrix view =
        add({operand.type(p), p.matrix, storage, !reads(operand.name), random, p.batch_count},
            operand.op(p));
    if (has_blocks(view.format)) parameters_.entries = view.entries * storage.blocks.size();
    if (operand.needs_plan()) view = planned(view, operand.required_plan);
    if (operand.has(Operand::keeps_pattern)) {
        const std::int64_t count = sparse_input().values().size() / format_of(p.type).bytes();
        view.values =
            add(operand.name, output_vector(p.type, count, random, storage.value_misalignment),
                Role::output)
                .vector()
                .data;
    }
    if (p.pattern_only) view.values = nullptr;
    if (p.unknown_entries) view.entries = WAVEBLAS_UNKNOWN_ENTRIES;
    return view;
}

View Case::build_further_input(const Operand& operand, Random random) {
    const Parameters& p = parameters_;
    const auto [rows, cols, members] = operand.stored(p);
    const std::optional<std::int64_t> entries = operand.name == "b" ? p.entries_b : p.entries_c;
    std::shared_ptr<const SparseMatrix> matrix = p.matrix;
    if (entries || rows != matrix->rows || cols != matrix->cols) {
        const std::int64_t count = entries.value_or(std::min(p.entries, rows * cols));
        matrix = share(matrix_with_entries(rows, cols, count, random.bits(0)));
    }
    const SparseStorage storage{p.sparse.format, p.converted.offset_type, p.converted.index_type,
                                p.converted.base, p.sparse.shuffled};
    sparse_inputs_.emplace_back(p.type, matrix, storage, !reads(operand.name), random);
    return apply(operand.op(p), sparse_inputs_.back().view());
}

View Case::build_sparse_output(const Operand& operand, Random random) {
    const Parameters& p = parameters_;
    const auto adopt = [&](const auto& output) {
        for (const DenseOperand* array : output.arrays()) outputs_.push_back(array);
        waveblas_sparse_matrix view = output.view();
        if (p.unknown_entries) view.entries = WAVEBLAS_UNKNOWN_ENTRIES;
        return view;
    };
    if (operand.has(Operand::staged)) {
        return adopt(staged_output_.emplace(operand.type(p), operand.stored(p), p.converted,
                                            routine_.expected_arrays(*this), p.parts, random));
    }
    return adopt(sparse_output_.emplace(operand.type(p), operand.stored(p), p.entries,
                                        operand.as_sparse(p), !p.pattern_only, random));
}

View Case::build_result(const Operand& operand, Random random) {
    const Parameters& p = parameters_;
    const auto add_result = [&](waveblas_type type, std::int64_t count, waveblas_result_kind kind) {
        const ResultOperand& added =
            results_.try_emplace(operand.name, type, count, kind, random).first->second;
        outputs_.insert(operand.has(Operand::beside_output) ? outputs_.begin() : outputs_.end(),
                        &added.column());
        return added.view();
    };
    const auto is_batched = [&](const Operand& each) {
        return each.is_dense() && dense(each.name).matrix().batch.kind != WAVEBLAS_BATCH_NONE;
    };
    if (operand.kind == Operand::findings)
        return static_cast<std::uint32_t*>(add_result(WAVEBLAS_I32, 1, WAVEBLAS_RESULT_HOST).data);
    if (operand.has(Operand::optional) && p.without_reports) return waveblas_no_result();
    const bool is_batch =
        !operand.has(Operand::beside_output) && routine_.find(is_batched) != nullptr;
    return add_result(operand.type(p), is_batch ? p.batch_count : operand.count, p.result_kind);
}

void Case::refill() {
    if (staged_output_) staged_output_->assign_earlier_parts();
    if (routine_.has(Operand::keeps_pattern) && sparse_input().values().size() > 0) {
        const DeviceBuffer& values = sparse_input().values();
        check_hip(hipMemcpy(const_cast<void*>(output().vector().data), values.data(), values.size(),
                            hipMemcpyDeviceToDevice),
                  "restoring the values");
        check_hip(hipDeviceSynchronize(), "restoring the values");
    }
    if (routine_.refill != nullptr) routine_.refill(*this);
}

const DenseOperand& Case::add(std::string_view name, DenseOperand operand, Role role) {
    const DenseOperand& added = owned_.emplace_back(std::move(operand));
    dense_[name] = &added;
    if (role == Role::output) outputs_.push_back(&added);
    return added;
}

waveblas_sparse_matrix Case::add(SparseOperand operand, Op op) {
    waveblas_sparse_matrix a = sparse_inputs_.emplace_back(std::move(operand)).view();
    a = apply(op, apply(parameters_.triangle, a));
    if (parameters_.unit_diagonal) a = waveblas_sparse_unit_diagonal(a);
    if (parameters_.symmetry == Symmetry::symmetric) a = waveblas_sparse_symmetric(a);
    if (parameters_.symmetry == Symmetry::hermitian) a = waveblas_sparse_hermitian(a);
    return parameters_.planned ? planned(a, waveblas_create_spmv_plan) : a;
}

waveblas_sparse_matrix Case::planned(const waveblas_sparse_matrix& a, PlanMaker make) {
    return waveblas_sparse_planned(a, plans_.emplace_back(a, make));
}

const Operand& Case::declared(std::string_view name) const {
    const Operand* found = routine_.find([&](const Operand& each) { return each.name == name; });
    if (found == nullptr) throw std::logic_error("no operand is called " + std::string(name));
    return *found;
}

const ScalarOperand& Case::scalar(std::string_view name) const {
    return scalars_.at(name);
}

const DenseOperand& Case::dense(std::string_view name) const {
    return *dense_.at(name);
}

std::optional<Snapshot> Case::report(std::string_view name) const {
    const auto found = results_.find(name);
    if (found == results_.end()) return std::nullopt;
    found->second.copy_to_column();
    return Snapshot(found->second.column());
}

bool Case::reads(std::string_view name) const {
    const Operand& operand = declared(name);
    if (!operand.factor.empty()) return !scalar(operand.factor).is_zero();
    const auto is_read_in_place = [&](const Operand& each) {
        return each.is_output_in(parameters_.in_place) && reads(each.name);
    };
    return operand.use != Operand::written || routine_.find(is_read_in_place) != nullptr;
}

Access Case::access(const Operand& operand) const {
    if (operand.has(Operand::may_be_null) && parameters_.counts == Counts::absent) {
        return Access::absent;
    }
    if (operand.use != Operand::read) return reads(operand.name) ? Access::update : Access::write;
    if (reads(operand.name)) return Access::read;
    return parameters_.null_if_unread && operand.is_dense() ? Access::absent : Access::unread;
}

bool Case::writes_nothing() const {
    return routine_.find([&](const Operand& each) {
        return !each.condition.empty() && scalar(each.condition).is_zero();
    }) != nullptr;
}

double Case::bytes(const Operand& operand) const {
    const Parameters& p = parameters_;
    if (operand.is_output_in(p.in_place) || operand.is_twin(p)) return 0;
    const int passes = (reads(operand.name) ? 1 : 0) + (operand.use != Operand::read ? 1 : 0);
    const auto entry_bytes = static_cast<double>(p.entries * format_of(operand.type(p)).bytes());
    if (operand.passes_at_indices != 0) return operand.passes_at_indices * entry_bytes;
    switch (operand.kind) {
        case Operand::vector: return passes == 0 ? 0 : dense(operand.name).vector_bytes(passes);
        case Operand::matrix: return passes * dense(operand.name).bytes();
        case Operand::indices:
        case Operand::offsets:
            return access(operand) == Access::absent ? 0 : dense(operand.name).bytes();
        case Operand::sparse_vector: return passes * (indices_->bytes() + entry_bytes);
        case Operand::sparse_matrix:
            if (operand.has(Operand::staged)) return staged_output_->bytes();
            if (operand.has(Operand::keeps_pattern))
                return sparse_input().bytes() + (passes - 1) * entry_bytes;
            if (operand.use != Operand::read) return passes * sparse_output_->bytes();
            if (operand.has(Operand::further))
                return passes * std::next(sparse_inputs_.begin(), operand.letter() - 'a')->bytes();
            return passes * (sparse_input().bytes() - (p.pattern_only ? entry_bytes : 0));
        case Operand::result: return operand.has(Operand::beside_output) ? 0 : output().bytes();
        default: return 0;
    }
}

double Case::floor_bytes() const {
    if (writes_nothing()) return 0;
    double total = 0;
    for (const Operand& operand : routine_.operands) total += bytes(operand);
    return routine_.floor_bytes != nullptr ? routine_.floor_bytes(*this, total) : total;
}

double Case::flops() const {
    return routine_.flops != nullptr ? routine_.flops(*this) : 0;
}

void Case::begin_call() {
    if (routine_.before_call != nullptr) routine_.before_call(*this, calls_);
    ++calls_;
}

waveblas_status Case::enqueue(waveblas_handle handle) {
    begin_call();
    if (parameters_.plans_in_each_call) {
        waveblas_sparse_matrix& a = arguments_.sparse("a");
        a.plan = plans_.back() = Plan(handle, a, declared("a").required_plan);
    }
    return arguments_.call(handle);
}

void Case::reset() {
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    for (const DenseOperand* operand : outputs_) operand->reset();
    for (auto& [name, result] : results_) result.copy_from_column();
    refill();
    calls_ = 0;
}

void Case::reset_but_for_reports() {
    std::vector<std::pair<ResultOperand*, std::vector<std::byte>>> reports;
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    for (auto& [name, result] : results_) {
        if (!declared(name).has(Operand::beside_output)) continue;
        result.copy_to_column();
        const DeviceBuffer& buffer = result.column().buffer();
        buffer.read(reports.emplace_back(&result, buffer.size()).second);
    }
    reset();
    for (const auto& [result, bytes] : reports) {
        result->column().buffer().write(bytes);
        result->copy_from_column();
    }
}

Mismatch Case::compare(Snapshot& written) const {
    if (!writes_nothing()) return routine_.reference(*this, written);
    return written.find_different([&](Position at) { return output().initial(at); });
}

Mismatch Case::mismatch() const {
    Snapshot written = snapshot();
    if (Mismatch found = written.changed_gap()) return found;
    return compare(written);
}

Mismatch Case::verify(waveblas_handle handle) {
    if (calls_ != 0) reset();
    check_status(enqueue(handle), handle);
    return mismatch();
}

Snapshot Case::reference() const {
    Snapshot expected = Snapshot::for_expectations(output());
    if (compare(expected)) throw std::logic_error("the case has no single right result");
    return expected;
}

Snapshot Case::snapshot() const {
    for (const auto& [name, result] : results_) result.copy_to_column();
    return Snapshot(output());
}

DenseResult Case::result() const {
    const Snapshot written = snapshot();
    const auto [rows, cols, members] = output().layout().shape();
    DenseResult result{.rows = rows, .cols = cols * members};
    result.values.reserve(result.rows * result.cols);
    for (std::int64_t col = 0; col < result.cols; ++col) {
        for (std::int64_t row = 0; row < rows; ++row) {
            const Element element = written.get({row, col % cols, col / cols});
            result.values.push_back(output().format().decode(element));
        }
    }
    return result;
}

void transpose_if_right(Case& call) {
    if (call.parameters().side == Side::left) return;
    for (auto& [name, view] : call.arguments().list) {
        if (auto* a = std::get_if<waveblas_matrix>(&view)) *a = waveblas_transposed(*a);
    }
}

}  // namespace waveblas::clients
