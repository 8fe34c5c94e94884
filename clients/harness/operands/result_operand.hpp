// A column of results, on the host or the device, between guard zones.
#pragma once

#include <waveblas/waveblas.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "harness/operands/dense_operand.hpp"

namespace waveblas::clients {

/// Results on the host are examined through a column on the device, like any other output.
class ResultOperand {
public:
    ResultOperand(waveblas_type type, std::int64_t count, waveblas_result_kind kind, Random random)
        : column_(output_vector(type, count, random)),
          host_copy_(kind == WAVEBLAS_RESULT_HOST ? column_.buffer().size() : 0) {
        copy_from_column();
        const std::int64_t offset = column_.layout().slot({}) * column_.format().bytes();
        view_ = kind == WAVEBLAS_RESULT_HOST
                    ? waveblas_host_result(type, &host_copy_[offset])
                    : waveblas_device_result(type, column_.buffer().data() + offset);
    }

    [[nodiscard]] waveblas_result view() const { return view_; }
    [[nodiscard]] const DenseOperand& column() const { return column_; }

    /// These do nothing to a result on the device.
    void copy_from_column() { column_.buffer().read(host_copy_); }
    void copy_to_column() const { column_.buffer().write(host_copy_); }

private:
    DenseOperand column_;
    std::vector<std::byte> host_copy_;  ///< Of the whole buffer, guard zones included.
    waveblas_result view_{};
};

}  // namespace waveblas::clients
