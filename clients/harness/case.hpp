// One call of one routine, with its inputs, its reference and its cost. Tests and bench share it.
#pragma once

#include <waveblas/waveblas.h>

#include <cstdint>
#include <vector>

#include "harness/format.hpp"
#include "harness/operands/dense_operand.hpp"
#include "harness/parallel.hpp"
#include "harness/references/snapshot.hpp"

namespace waveblas::clients {

/// An output in column-major order. A vector is a column, and batch members stand side by side.
struct DenseResult {
    std::int64_t rows = 0;
    std::int64_t cols = 0;
    std::vector<Value> values = {};
};

/// A case's constructor builds the inputs on the current device. It throws std::invalid_argument
/// if they cannot be built as described, and std::runtime_error if the runtime fails.
///
/// Each case also has `arguments()`: the scalars and views of its call, with any op() applied.
/// Another library may be run on them, and checked by reset(), its call, and mismatch().
class Case {
public:
    Case() = default;
    Case(const Case&) = delete;
    Case& operator=(const Case&) = delete;
    virtual ~Case() = default;

    /// Makes the call and nothing else, so it can be timed or captured, any number of times.
    waveblas_status enqueue(waveblas_handle handle) {
        fresh_ = false;
        return call(handle);
    }

    /// Gives the output its first contents again.
    void reset();

    /// Waits for the device, then compares the output with the reference for one call on fresh
    /// inputs. Padding, gaps and guard zones must have kept their bits.
    [[nodiscard]] Mismatch mismatch() const;

    /// One call, after reset() if enqueue() has been used, and then mismatch().
    /// Throws std::runtime_error if the library refuses the call.
    [[nodiscard]] Mismatch verify(waveblas_handle handle);

    /// The reference, rounded to the output's type. Throws std::logic_error for a case that has
    /// several right results, such as a scatter.
    [[nodiscard]] Snapshot reference() const;

    /// Each waits for the device and reads the output.
    [[nodiscard]] Snapshot snapshot() const;
    [[nodiscard]] DenseResult result() const;

    [[nodiscard]] virtual const DenseOperand& output() const = 0;

    /// The fewest bytes that a call must read and write.
    [[nodiscard]] virtual double floor_bytes() const = 0;

    /// Counted as rocblas-bench and rocsparse-bench do; zero for a routine that only moves data.
    [[nodiscard]] virtual double flops() const = 0;

private:
    virtual waveblas_status call(waveblas_handle handle) const = 0;
    [[nodiscard]] virtual Mismatch compare(Snapshot& result) const = 0;

    // For a call that writes elsewhere than to output(). After output() is reset, the first resets
    // the rest; before it is read, the second brings the result there.
    virtual void reset_the_rest() {}
    virtual void gather() const {}

    bool fresh_ = true;
};

}  // namespace waveblas::clients
