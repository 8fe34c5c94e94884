#include "harness/case.hpp"

#include <stdexcept>
#include <utility>

namespace waveblas::clients {

Case::Case(std::string_view routine, Parameters parameters)
    : routine_(routine_named(routine)), parameters_(std::move(parameters)) {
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
    if (routine_.refill != nullptr) routine_.refill(*this);
}

View Case::build(const Operand& operand, Random random) {
    const Parameters& p = parameters_;
    const auto add_dense = [&](Shape shape, const MatrixStorage& storage) -> const DenseOperand& {
        const Access how = access(operand);
        return add(operand.name, {operand.type(p), shape, storage, how, random},
                   how == Access::absent ? Role::input : operand.role());
    };
    const auto add_result = [&](waveblas_type type, std::int64_t count, waveblas_result_kind kind) {
        outputs_.push_back(&result_.emplace(type, count, kind, random).column());
        return result_->view();
    };
    const auto is_batched = [&](const Operand& each) {
        return each.is_dense() && dense(each.name).matrix().batch.kind != WAVEBLAS_BATCH_NONE;
    };

    switch (operand.kind) {
        case Operand::scalar:
            return scalars_.try_emplace(operand.name, operand.as_scalar(p), operand.type(p))
                .first->second.view();
        case Operand::integer: return operand.value(p);
        case Operand::vector:
            return apply(operand.op(p),
                         add_dense(operand.stored(p), operand.as_vector(p).as_column()).vector());
        case Operand::matrix:
            if (operand.is_output_in(p.in_place)) {
                dense_[operand.name] = &output();
            } else if (operand.holds_entries()) {
                expanded_.emplace(p.type, p.matrix, operand.as_matrix(p), random);
                dense_[operand.name] = &expanded_->dense();
                parameters_.entries = std::ssize(expanded_->nonzeros());
            } else {
                add_dense(operand.stored(p), operand.as_matrix(p));
            }
            if (operand.has(Operand::with_triangle))
                return apply(p.triangle, dense(operand.name).matrix());
            return apply(operand.op(p), dense(operand.name).matrix());
        case Operand::indices:
        case Operand::offsets: return add_dense(operand.stored(p), {}).vector();
        case Operand::sparse_vector: {
            indices_.emplace(p.pattern, operand.rows(p), p.entries, p.sparse, random.fork(0));
            const DenseOperand& values =
                add_dense({p.entries, 1}, {.misalignment = p.sparse.value_misalignment});
            return apply(operand.op(p), indices_->view(values));
        }
        case Operand::sparse_matrix: return build_sparse_matrix(operand, random);
        case Operand::result:
            return add_result(operand.type(p),
                              routine_.find(is_batched) != nullptr ? p.batch_count : 1,
                              p.result_kind);
        default:
            return static_cast<std::uint32_t*>(
                add_result(WAVEBLAS_I32, 1, WAVEBLAS_RESULT_HOST).data);
    }
}

View Case::build_sparse_matrix(const Operand& operand, Random random) {
    const Parameters& p = parameters_;
    SparseStorage storage = operand.as_sparse(p);
    waveblas_sparse_matrix view{};
    if (operand.use == Operand::read) {
        if (p.symmetry != Symmetry::general && p.matrix->rows != p.matrix->cols) {
            throw std::invalid_argument("a symmetric or Hermitian matrix must be square");
        }
        storage.real_diagonal |= p.symmetry == Symmetry::hermitian;
        view =
            add({operand.type(p), p.matrix, storage, !reads(operand.name), random, p.batch_count},
                operand.op(p));
        if (p.pattern_only) view.values = nullptr;
    } else {
        sparse_output_.emplace(operand.type(p), operand.stored(p), p.entries, storage,
                               !p.pattern_only, random);
        for (const DenseOperand* array : sparse_output_->arrays()) outputs_.push_back(array);
        view = sparse_output_->view();
    }
    if (p.unknown_entries) view.entries = WAVEBLAS_UNKNOWN_ENTRIES;
    return view;
}

const DenseOperand& Case::add(std::string_view name, DenseOperand operand, Role role) {
    const DenseOperand& added = owned_.emplace_back(std::move(operand));
    dense_[name] = &added;
    if (role == Role::output) outputs_.push_back(&added);
    return added;
}

waveblas_sparse_matrix Case::add(SparseOperand operand, Op op) {
    waveblas_sparse_matrix a = apply(op, sparse_input_.emplace(std::move(operand)).view());
    if (parameters_.symmetry == Symmetry::symmetric) a = waveblas_sparse_symmetric(a);
    if (parameters_.symmetry == Symmetry::hermitian) a = waveblas_sparse_hermitian(a);
    if (parameters_.planned) plan_ = Plan(a);
    return waveblas_sparse_planned(a, plan_);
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
    if (operand.is_output_in(p.in_place)) return 0;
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
            if (operand.use != Operand::read) return passes * sparse_output_->bytes();
            return passes * (sparse_input_->bytes() - (p.pattern_only ? entry_bytes : 0));
        case Operand::result: return output().bytes();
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
    return arguments_.call(handle);
}

void Case::reset() {
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    for (const DenseOperand* operand : outputs_) operand->reset();
    if (result_) result_->copy_from_column();
    if (routine_.refill != nullptr) routine_.refill(*this);
    calls_ = 0;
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
    if (result_) result_->copy_to_column();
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

}  // namespace waveblas::clients
