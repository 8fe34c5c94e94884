#include "harness/operands/scalar_operand.hpp"

namespace waveblas::clients {

ScalarOperand::ScalarOperand(const ScalarParameters& parameters, waveblas_type data_type) {
    const Format compute = format_of(compute_type(data_type));
    const Format format = format_of(parameters.type.value_or(compute.type));
    const Element element = format.encode(parameters.value);
    const Value value = format.decode(element);
    value_ = compute.decode(compute.encode(value));

    host_.resize(format.bytes());
    format.store(host_.data(), 0, element);
    switch (parameters.kind) {
        case WAVEBLAS_SCALAR_LITERAL:
            view_ = format.is_complex() ? waveblas_complex(value.real(), value.imag())
                                        : waveblas_real(value.real());
            break;
        case WAVEBLAS_SCALAR_HOST: view_ = waveblas_host_scalar(format.type, host_.data()); break;
        case WAVEBLAS_SCALAR_DEVICE:
            // As little alignment as the API allows.
            device_ = DeviceBuffer(host_, format.part_bytes);
            view_ = waveblas_device_scalar(format.type, device_.data());
            break;
    }
}

bool ScalarOperand::is_complex() const {
    return view_.type == WAVEBLAS_C32 || view_.type == WAVEBLAS_C64;
}

}  // namespace waveblas::clients
