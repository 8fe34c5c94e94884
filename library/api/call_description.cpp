#include "api/call_description.hpp"

#include <array>
#include <charconv>
#include <utility>

#include "api/views.hpp"

namespace waveblas {
namespace {

/// Independent of the locale and, for floats, the shortest text that reads back as the same value.
template <class... Args>
std::string to_text(Args... args) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), args...).ptr};
}

const char* letter_of(const waveblas_indexing& indexing) {
    if (indexing.index_type == WAVEBLAS_I64) return "d";
    return indexing.offset_type == WAVEBLAS_I64 ? "m" : "s";
}

}  // namespace

CallDescription::CallDescription(const Context& context, std::string function)
    : context_(context), function_(std::move(function)) {}

CallDescription& CallDescription::shape(const char* key, std::string value) {
    fields_.push_back({Kind::shape, key, std::move(value)});
    return *this;
}

CallDescription& CallDescription::shape(const char* key, int64_t value) {
    return shape(key, to_text(value));
}

CallDescription& CallDescription::type(const char* key, int32_t type) {
    return shape(key, type_info(type).bench_name);
}

CallDescription& CallDescription::operation(const char* key, bool transposed, bool conjugated) {
    if (conjugated) return shape(key, transposed ? "C" : "R");
    return shape(key, transposed ? "T" : "N");
}

CallDescription& CallDescription::toggle(const char* key) {
    fields_.push_back({Kind::toggle, key, "true"});
    return *this;
}

CallDescription& CallDescription::indexing(const waveblas_indexing& indexing) {
    return shape("indextype", letter_of(indexing)).shape("indexbaseA", indexing.base);
}

CallDescription& CallDescription::output_indexing(const waveblas_indexing& indexing) {
    return shape("indextypeB", letter_of(indexing)).shape("indexbaseB", indexing.base);
}

CallDescription& CallDescription::conjugation(const char* key, int32_t type, bool conjugated) {
    return conjugated && is_complex(type) ? shape(join("conjugate_", key).c_str(), 1) : *this;
}

// An unbatched input of a batch is the same as a strided one whose stride is zero.
CallDescription& CallDescription::batch(const char* key, const waveblas_batch& operand,
                                        const waveblas_batch& output) {
    if (output.kind == WAVEBLAS_BATCH_NONE) return *this;
    const bool has_pointers = operand.kind == WAVEBLAS_BATCH_POINTERS;
    if (has_pointers != (output.kind == WAVEBLAS_BATCH_POINTERS)) {
        shape(join("form_", key).c_str(), has_pointers ? "pointers" : "strided");
    }
    return has_pointers ? *this : shape(join("stride_", key).c_str(), operand.stride);
}

CallDescription& CallDescription::vector(const char* key, const waveblas_vector& x,
                                         const waveblas_batch& output) {
    return address(key, x.data)
        .shape(join("inc", key).c_str(), x.increment)
        .conjugation(key, x.type, is_conjugated(x))
        .batch(key, x.batch, output);
}

CallDescription& CallDescription::matrix(const char* key, const waveblas_matrix& a,
                                         const waveblas_batch& output) {
    address(key, a.data);
    if (!has_any(a, WAVEBLAS_PACKED)) shape(join("ld", key).c_str(), leading_dimension(a));
    return batch(key, a.batch, output);
}

CallDescription& CallDescription::structure(const waveblas_matrix& a) {
    const waveblas_matrix stored = as_stored(a);
    if (has_any(a, triangle_flags)) shape("uplo", has_any(stored, WAVEBLAS_LOWER) ? "L" : "U");
    if (has_any(a, WAVEBLAS_UNIT_DIAGONAL)) shape("diag", "U");
    if (is_mirrored(a)) shape("kind", symmetry_name(a));
    if (has_any(a, WAVEBLAS_PACKED)) shape("storage", "packed");
    if (!has_any(a, WAVEBLAS_BANDED)) return *this;
    return shape("storage", "banded")
        .shape("kl", waveblas_lower_bandwidth(stored))
        .shape("ku", waveblas_upper_bandwidth(stored));
}

CallDescription& CallDescription::batch_count(const waveblas_batch& output) {
    return output.kind != WAVEBLAS_BATCH_NONE ? shape("batch_count", output.count) : *this;
}

CallDescription& CallDescription::result(const waveblas_result& result) {
    return result.kind == WAVEBLAS_RESULT_HOST ? shape("result", "host")
                                               : address("result", result.data);
}

CallDescription& CallDescription::scalar(const char* key, const Scalar& scalar) {
    has_device_scalar_ |= scalar.on_device();
    if (scalar.on_device() && context_.capturing()) return *this;
    const Scalar known = scalar.on_device() ? fetch_scalar(context_, scalar) : scalar;
    const auto add = [&](std::string name, double part) {
        const bool single = is_single_precision(known.type);
        fields_.push_back({Kind::scalar, std::move(name),
                           single ? to_text(static_cast<float>(part)) : to_text(part)});
    };
    add(key, known.real);
    if (known.imag != 0) add(join(key, "i"), known.imag);
    return *this;
}

CallDescription& CallDescription::address(const char* key, const void* pointer) {
    fields_.push_back(
        {Kind::address, key, join("0x", to_text(reinterpret_cast<uintptr_t>(pointer), 16))});
    return *this;
}

std::vector<CallDescription::Field> CallDescription::fields_up_to(Kind most_detailed) const {
    std::vector<Field> fields = fields_;
    std::erase_if(fields, [&](const Field& field) { return field.kind > most_detailed; });
    if (has_device_scalar_) fields.push_back({Kind::shape, "pointer_mode", "device"});
    return fields;
}

std::string CallDescription::trace_line() const {
    std::string line = function_;
    for (const Field& field : fields_up_to(Kind::address)) {
        line += join(" ", field.key, "=", field.value);
    }
    return line;
}

std::string CallDescription::bench_line() const {
    std::string line = join("waveblas-bench -f ", function_);
    for (const Field& field : fields_up_to(Kind::scalar)) {
        line += join(field.key.size() == 1 ? " -" : " --", field.key);
        if (field.kind != Kind::toggle) line += join(" ", field.value);
    }
    return line;
}

std::string CallDescription::profile_key() const {
    std::string key = join("function: ", function_);
    for (const Field& field : fields_up_to(Kind::shape)) {
        key += join(", ", field.key, ": ", field.value);
    }
    return key;
}

const char* batch_suffix(const waveblas_batch& batch) {
    if (batch.kind == WAVEBLAS_BATCH_NONE) return "";
    return batch.kind == WAVEBLAS_BATCH_STRIDED ? "_strided_batched" : "_batched";
}

}  // namespace waveblas
