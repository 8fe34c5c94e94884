#include "harness/case.hpp"

#include <stdexcept>

namespace waveblas::clients {

void Case::reset() {
    check_hip(hipDeviceSynchronize(), "waiting for the device");
    output().reset();
    reset_the_rest();
    fresh_ = true;
}

Mismatch Case::mismatch() const {
    Snapshot result = snapshot();
    if (Mismatch found = result.changed_gap()) return found;
    return compare(result);
}

Mismatch Case::verify(waveblas_handle handle) {
    if (!fresh_) reset();
    check_status(enqueue(handle), handle);
    return mismatch();
}

Snapshot Case::reference() const {
    Snapshot expected = Snapshot::for_expectations(output());
    if (compare(expected)) throw std::logic_error("the case has no single right result");
    return expected;
}

Snapshot Case::snapshot() const {
    gather();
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
