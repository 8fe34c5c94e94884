#include "harness/operands/result_operand.hpp"

namespace waveblas::clients {

ResultOperand::ResultOperand(waveblas_type type, std::int64_t count, waveblas_result_kind kind,
                             Random random)
    : column_(type, {count, 1}, {}, Access::write, random),
      host_copy_(kind == WAVEBLAS_RESULT_HOST ? column_.buffer().size() : 0) {
    copy_from_column();
    const std::int64_t offset = column_.layout().slot({}) * column_.format().bytes();
    view_ = kind == WAVEBLAS_RESULT_HOST
                ? waveblas_host_result(type, &host_copy_[offset])
                : waveblas_device_result(type, column_.buffer().data() + offset);
}

}  // namespace waveblas::clients
