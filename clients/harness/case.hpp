// One call of one routine, with its operands, its reference and its cost. Tests and bench share it.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "harness/operands/expanded_matrix.hpp"
#include "harness/operands/result_operand.hpp"
#include "harness/operands/sparse_indices.hpp"
#include "harness/operands/sparse_result.hpp"
#include "harness/operands/staged_result.hpp"
#include "harness/routine.hpp"

namespace waveblas::clients {

/// An output in column-major order. A vector is a column, and batch members stand side by side.
struct DenseResult {
    std::int64_t rows = 0;
    std::int64_t cols = 0;
    std::vector<Value> values = {};
};

/// Another library may be run on its arguments(), and checked by reset(), its call, and mismatch().
class Case {
public:
    /// Builds the operands on the current device. Throws std::invalid_argument if they cannot be
    /// built as described, and std::runtime_error if the runtime fails.
    Case(std::string_view routine, Parameters parameters);
    Case(const Case&) = delete;
    Case& operator=(const Case&) = delete;

    /// Makes the call and nothing else, so it can be timed or captured, any number of times.
    waveblas_status enqueue(waveblas_handle handle);
    /// What enqueue() does before it calls. It may change the arguments.
    void begin_call();

    /// Gives the outputs their first contents again.
    void reset();
    /// The same, but reports such as pivots stay, for a call that makes none.
    void reset_but_for_reports();

    /// Waits for the device, then compares the outputs with the reference for one call on fresh
    /// inputs. Padding, gaps and guard zones must have kept their bits.
    [[nodiscard]] Mismatch mismatch() const;

    /// One call, after reset() if enqueue() has been used, and then mismatch().
    /// Throws std::runtime_error if the library refuses the call.
    [[nodiscard]] Mismatch verify(waveblas_handle handle);

    /// The reference, rounded to the output's type. Throws std::logic_error for a case that has
    /// several right results.
    [[nodiscard]] Snapshot reference() const;

    /// The last operand that is written, but for reports. Of a sparse matrix it is one of the
    /// arrays. Results on the host are copied there when it is read.
    [[nodiscard]] const DenseOperand& output() const { return *outputs_.back(); }
    /// Each waits for the device and reads output().
    [[nodiscard]] Snapshot snapshot() const;
    [[nodiscard]] DenseResult result() const;

    /// The fewest bytes that a call must read and write.
    [[nodiscard]] double floor_bytes() const;
    [[nodiscard]] double flops() const;

    [[nodiscard]] const Routine& routine() const { return routine_; }
    [[nodiscard]] const Parameters& parameters() const { return parameters_; }
    /// With any op() applied.
    [[nodiscard]] const Arguments& arguments() const { return arguments_; }
    [[nodiscard]] Arguments& arguments() { return arguments_; }

    // The operands, for a routine's reference and hooks.

    [[nodiscard]] const ScalarOperand& scalar(std::string_view name) const;
    /// Of a sparse vector, the values.
    [[nodiscard]] const DenseOperand& dense(std::string_view name) const;
    [[nodiscard]] Op op(std::string_view name) const { return declared(name).op(parameters_); }
    [[nodiscard]] Structure structure(std::string_view name) const {
        return declared(name).structure(parameters_);
    }
    /// Whether the call reads it, and not only writes it or multiplies it by 0.
    [[nodiscard]] bool reads(std::string_view name) const;
    [[nodiscard]] const SparseIndices& indices() const { return *indices_; }
    /// The first. If the call updates its values, it gets a copy of them, which is the output.
    [[nodiscard]] const SparseOperand& sparse_input() const { return sparse_inputs_.front(); }
    [[nodiscard]] const StagedResult& staged_output() const { return *staged_output_; }
    /// Waits for the device. Absent if the call leaves it out.
    [[nodiscard]] std::optional<Snapshot> report(std::string_view name) const;
    [[nodiscard]] const SparseResult& sparse_output() const { return *sparse_output_; }
    [[nodiscard]] const ExpandedMatrix& expanded() const { return *expanded_; }

    // For Routine::prepare, to add operands that the routine does not list.

    const DenseOperand& add(std::string_view name, DenseOperand operand, Role role);
    /// Returns its view, with a plan if the parameters ask for one.
    waveblas_sparse_matrix add(SparseOperand operand, Op op = Op::none);
    /// `a` with a plan that lives as long as the case.
    waveblas_sparse_matrix planned(const waveblas_sparse_matrix& a, PlanMaker make);

private:
    [[nodiscard]] const Operand& declared(std::string_view name) const;
    [[nodiscard]] Access access(const Operand& operand) const;
    [[nodiscard]] bool writes_nothing() const;
    [[nodiscard]] double bytes(const Operand& operand) const;
    [[nodiscard]] Mismatch compare(Snapshot& written) const;
    View build(const Operand& operand, Random random);
    View build_sparse_input(const Operand& operand, Random random);
    View build_further_input(const Operand& operand, Random random);
    View build_sparse_output(const Operand& operand, Random random);
    View build_result(const Operand& operand, Random random);
    void refill();

    const Routine& routine_;
    Parameters parameters_;
    Arguments arguments_;
    std::int64_t calls_ = 0;  ///< Since the last reset.

    std::map<std::string_view, ScalarOperand> scalars_;
    std::list<DenseOperand> owned_;
    std::optional<ExpandedMatrix> expanded_;
    std::optional<SparseIndices> indices_;
    std::list<SparseOperand> sparse_inputs_;
    std::vector<Plan> plans_;
    std::optional<SparseResult> sparse_output_;
    std::optional<StagedResult> staged_output_;
    std::map<std::string_view, ResultOperand> results_;
    std::map<std::string_view, const DenseOperand*> dense_;
    std::vector<const DenseOperand*> outputs_;
};

}  // namespace waveblas::clients
