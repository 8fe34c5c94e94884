#pragma once

#include <string>
#include <vector>

#include "api/handle.hpp"
#include "api/scalar.hpp"

namespace waveblas {

/// A call's arguments, listed once for all three logs. Keys are waveblas-bench's flags.
class CallDescription {
public:
    /// `function` is the bench's name for the call, such as scal_batched_ex.
    CallDescription(const Context& context, std::string function);

    /// What decides the work done: in every log.
    CallDescription& shape(const char* key, std::string value);
    CallDescription& shape(const char* key, int64_t value);
    CallDescription& type(const char* key, int32_t type);
    CallDescription& operation(const char* key, bool transposed, bool conjugated);
    /// A flag of the bench that takes no value.
    CallDescription& toggle(const char* key);
    CallDescription& indexing(const waveblas_indexing& indexing);
    /// That of a sparse output, beside a sparse input.
    CallDescription& output_indexing(const waveblas_indexing& indexing);
    /// Only if the operand `key` is complex and conjugated.
    CallDescription& conjugation(const char* key, int32_t type, bool conjugated);
    /// The stride of the operand `key`, and its form of batch if that is not the output's.
    CallDescription& batch(const char* key, const waveblas_batch& operand,
                           const waveblas_batch& output);
    /// The address, increment, conjugation and batch of the vector `key`.
    CallDescription& vector(const char* key, const waveblas_vector& x,
                            const waveblas_batch& output);
    /// The address, leading dimension and batch of the matrix `key`.
    CallDescription& matrix(const char* key, const waveblas_matrix& a,
                            const waveblas_batch& output);
    /// That of a matrix as it is stored, if it has any.
    CallDescription& structure(const waveblas_matrix& a);
    /// Only if the output is batched.
    CallDescription& batch_count(const waveblas_batch& output);

    /// That it goes to the host, or else its address.
    CallDescription& result(const waveblas_result& result);

    /// In the trace and bench logs. Waits for a device scalar, or leaves it out during capture.
    CallDescription& scalar(const char* key, const Scalar& scalar);

    /// In the trace log alone.
    CallDescription& address(const char* key, const void* pointer);

    [[nodiscard]] std::string trace_line() const;
    [[nodiscard]] std::string bench_line() const;
    [[nodiscard]] std::string profile_key() const;

private:
    enum class Kind : uint8_t { toggle, shape, scalar, address };

    struct Field {
        Kind kind;
        std::string key;
        std::string value;
    };

    [[nodiscard]] std::vector<Field> fields_up_to(Kind most_detailed) const;

    const Context& context_;
    std::string function_;
    std::vector<Field> fields_;
    bool has_device_scalar_ = false;
};

/// For a vector whose conjugation is ignored, or is in the function's name.
inline waveblas_vector unconjugated(waveblas_vector x) {
    x.flags &= ~uint32_t{WAVEBLAS_CONJUGATE};
    return x;
}

/// "", "_batched" or "_strided_batched".
const char* batch_suffix(const waveblas_batch& batch);

}  // namespace waveblas
