#include "rocblas/record.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <string_view>
#include <utility>

#include "rocblas/call.hpp"
#include "rocblas/structure.hpp"

namespace waveblas::compat::rocblas {
namespace {

const char* type_name(rocblas_datatype type) {
    switch (type) {
        case rocblas_datatype_f16_r: return "f16_r";
        case rocblas_datatype_f32_r: return "f32_r";
        case rocblas_datatype_f64_r: return "f64_r";
        case rocblas_datatype_f16_c: return "f16_c";
        case rocblas_datatype_f32_c: return "f32_c";
        case rocblas_datatype_f64_c: return "f64_c";
        case rocblas_datatype_i8_r: return "i8_r";
        case rocblas_datatype_u8_r: return "u8_r";
        case rocblas_datatype_i32_r: return "i32_r";
        case rocblas_datatype_u32_r: return "u32_r";
        case rocblas_datatype_i8_c: return "i8_c";
        case rocblas_datatype_u8_c: return "u8_c";
        case rocblas_datatype_i32_c: return "i32_c";
        case rocblas_datatype_u32_c: return "u32_c";
        case rocblas_datatype_bf16_r: return "bf16_r";
        case rocblas_datatype_bf16_c: return "bf16_c";
        case rocblas_datatype_f8_r: return "f8_r";
        case rocblas_datatype_bf8_r: return "bf8_r";
        default: return "invalid";
    }
}

/// Only a single bit has a name.
std::string gemm_flags_name(uint32_t flags) {
    switch (flags) {
        case rocblas_gemm_flags_none: return "none";
        case rocblas_gemm_flags_use_cu_efficiency: return "use_cu_efficiency";
        case rocblas_gemm_flags_fp16_alt_impl: return "fp16_alt_impl";
        case rocblas_gemm_flags_check_solution_index: return "check_solution_index";
        case rocblas_gemm_flags_fp16_alt_impl_rnz: return "fp16_alt_impl_round";
        case rocblas_gemm_flags_stochastic_rounding: return "stochastic_rounding";
        default: return std::to_string(flags);
    }
}

/// Stands in a profile for all the scalars that cost a routine the same.
std::string category_of(Number scalar) {
    const bool is_special = scalar.imag == 0 && (scalar.real == 0 || std::abs(scalar.real) == 1);
    return std::to_string(is_special ? static_cast<int>(scalar.real) : 2);
}

std::string upper(const std::string& letter) {
    return {static_cast<char>(std::toupper(letter.front()))};
}

/// The letter in the flags that describe a matrix, or the numbers of a rotation.
std::string flag_letter(const std::string& name) {
    constexpr std::pair<std::string_view, char> others[] = {
        {"d1", 'a'}, {"d2", 'b'}, {"invA", 'c'}, {"param", 'c'}, {"s", 'd'}};
    for (const auto& [other, letter] : others) {
        if (name == other) return {letter};
    }
    return {static_cast<char>(std::tolower(name.front()))};
}

std::string type_flag(const std::string& key, rocblas_datatype type) {
    return " --" + key + ' ' + type_name(type);
}

std::string quoted(const std::string& text, char quote = '"') {
    return quote + text + quote;
}

}  // namespace

const char* atomics_name(rocblas_atomics_mode mode) {
    return mode == rocblas_atomics_not_allowed ? "atomics_not_allowed" : "atomics_allowed";
}

Record::Record(const Call& call)
    : call_(call),
      trace_(call.variant.symbol),
      profile_("rocblas_function: " + quoted(call.variant.symbol)) {
    add_key("atomics_mode", atomics_name(call.handle.atomics_mode));
    if (call.variant.log.math_mode && call.handle.math_mode() == rocblas_xf32_xdl_math_op) {
        more_flags_ = " --math_mode 1";
        more_keys_ = ", math_mode: 1";
    }
}

void Record::add(const std::string& name, int64_t size) {
    if (name.size() > 1) return add_everywhere(name, size);
    add_field(std::to_string(size));
    add_flag("-" + name, std::to_string(size));
    add_key(upper(name), std::to_string(size));
}

void Record::add(const std::string& name, rocblas_operation operation) {
    add_letter(std::string("--transpose") + name.back(), name,
               is_valid(operation) ? "NTC"[operation - rocblas_operation_none] : ' ');
}

void Record::add(const std::string& name, rocblas_side side) {
    const bool has_letter = side >= rocblas_side_left && side <= rocblas_side_both;
    add_letter("--" + name, name, has_letter ? "LRB"[side - rocblas_side_left] : ' ');
}

void Record::add(const std::string& name, rocblas_fill uplo) {
    const bool has_letter = uplo >= rocblas_fill_upper && uplo <= rocblas_fill_full;
    add_letter("--" + name, name, has_letter ? "ULF"[uplo - rocblas_fill_upper] : ' ');
}

void Record::add(const std::string& name, rocblas_diagonal diag) {
    add_letter("--" + name, name, is_valid(diag) ? "NU"[diag - rocblas_diagonal_non_unit] : ' ');
}

void Record::add(const std::string& name, Scalar scalar) {
    const LogRules& rules = call_.variant.log;
    const Logs& logs = *call_.handle.logs;
    if (rules.scalars_by_address) {
        add_field(address_text(scalar.data));
    } else if (call_.variant.ex && !call_.handle.scalars_on_host() && !rules.scalars_in_profile) {
        replayable_ = false;
    } else if (!native_type(scalar.type)) {
        traceable_ = replayable_ = false;
    } else if (logs.trace || logs.bench || rules.scalars_in_profile) {
        add_number(name, scalar);
    }
    if (!rules.untyped_scalars) add_operand_type(scalar.type);
}

void Record::add(const std::string& name, Vector x) {
    add_operand(name, x.data, x.type, "inc", x.increment, x.stride);
}

void Record::add(const std::string& name, Matrix a) {
    add_operand(flag_letter(name), a.data, a.type, "ld", a.ld, a.stride);
    is_in_place_ = std::exchange(latest_matrix_, a.data) == a.data;
}

void Record::add(const std::string& name, Packed a) {
    add_field(address_text(a.data));
    if (call_.variant.form == Form::strided_batched)
        add_everywhere("stride_" + flag_letter(name), a.stride);
}

void Record::add(const std::string& /*name*/, Blocks blocks) {
    add_field(address_text(blocks.data));
    add_field(std::to_string(blocks.size));
    if (call_.variant.form == Form::strided_batched) add_field(std::to_string(blocks.stride));
}

// No log has the address of a result.
void Record::add(const std::string& /*name*/, Result result) {
    add_operand_type(result.type);
    if (late_batch_count_) add_everywhere("batch_count", *late_batch_count_);
}

void Record::add(const std::string& /*name*/, Positions /*positions*/) {}

void Record::add(const std::string& /*name*/, Batch batch) {
    if (batch.form == Form::plain) return;
    if (call_.variant.log.batch_count_after_result) {
        late_batch_count_ = batch.count;
    } else {
        add_everywhere("batch_count", batch.count);
    }
}

void Record::add(const std::string& name, Execution execution) {
    if (name != "execution") return add_operand_type(execution.type);
    add_type("compute_type", execution.type);
}

void Record::add(const std::string& name, rocblas_geam_ex_operation operation) {
    add_everywhere(name, operation);
}

void Record::add(const std::string& name, rocblas_gemm_algo algo) {
    add_everywhere(name, algo);
}

void Record::add(const std::string& name, int32_t solution_index) {
    add_everywhere(name, solution_index);
}

void Record::add(const std::string& name, uint32_t gemm_flags) {
    add_field(gemm_flags_name(gemm_flags));
    add_flag("--" + name, std::to_string(gemm_flags));
    add_key(name, gemm_flags_name(gemm_flags));
}

void Record::add_field(const std::string& text) {
    trace_ += ',' + text;
}

void Record::add_flag(const std::string& flag, const std::string& text) {
    bench_ += ' ' + flag + ' ' + text;
}

void Record::add_key(const std::string& key, const std::string& text) {
    profile_ += ", " + key + ": " + text;
}

void Record::add_letter(const std::string& flag, const std::string& key, char letter) {
    add_field({letter});
    add_flag(flag, {letter});
    add_key(key, quoted({letter}, '\''));
}

void Record::add_everywhere(const std::string& key, int64_t value) {
    add_field(std::to_string(value));
    add_flag("--" + key, std::to_string(value));
    add_key(key, std::to_string(value));
}

void Record::add_number(const std::string& name, Scalar scalar) {
    const waveblas_type type = *native_type(scalar.type);
    const auto [real, imag] = call_.handle.session.logged_value(call_.scalar(scalar));
    if (type == WAVEBLAS_I32 && std::isfinite(real)) {
        const std::string whole = std::to_string(static_cast<int32_t>(real));
        add_field(whole);
        add_flag("--" + name, whole);
    } else {
        add_field(is_complex(type) ? '(' + real_text(real) + ',' + real_text(imag) + ')'
                                   : real_text(real));
        const bool is_double = type == WAVEBLAS_F64 || type == WAVEBLAS_C64;
        add_flag("--" + name, exact_text(real, is_double));
        if (imag != 0) add_flag("--" + name + "i", exact_text(imag, is_double));
    }
    if (call_.variant.log.scalars_in_profile) add_key(name, category_of({real, imag}));
}

void Record::add_type(const std::string& key, rocblas_datatype type) {
    if (!call_.variant.ex) return;
    types_.push_back({key, type});
    add_field(type_name(type));
    add_key(key, quoted(type_name(type)));
    if (!call_.variant.log.ex_types_last) bench_ += type_flag(key, type);
}

void Record::add_operand_type(rocblas_datatype type) {
    add_type(static_cast<char>('a' + types_.size()) + std::string("_type"), type);
}

void Record::add_operand(const std::string& name, const void* data, rocblas_datatype type,
                         const char* step_prefix, int64_t step, int64_t stride) {
    add_field(address_text(data));
    if (!call_.variant.log.untyped_matrices) add_operand_type(type);
    add_everywhere(step_prefix + name, step);
    if (call_.variant.form == Form::strided_batched) add_everywhere("stride_" + name, stride);
}

std::string Record::trailing_types() const {
    if (!call_.variant.ex || !call_.variant.log.ex_types_last) return "";
    const rocblas_datatype first = types_.front().type;
    if (std::all_of(types_.begin(), types_.end(), [&](auto& flag) { return flag.type == first; })) {
        return std::string(" -r ") + type_name(first);
    }
    std::string flags;
    for (const auto& [key, type] : types_) flags += type_flag(key, type);
    return flags;
}

void Record::write() const {
    const auto& [handle, variant] = call_;
    const Logs& logs = *handle.logs;
    const bool is_out_of_place = variant.log.may_be_in_place && !is_in_place_;
    if (logs.trace && traceable_) {
        logs.trace->write(trace_ + ',' + atomics_name(handle.atomics_mode) + '\n');
    }
    if (logs.bench && replayable_) {
        std::string line = variant.wide ? "./rocblas-bench --api 1 -f " : "./rocblas-bench -f ";
        line.append(variant.family).append(variant.suffix);
        line += variant.log.type_flags + bench_ + trailing_types() + more_flags_;
        if (is_out_of_place) line += " --outofplace";
        if (handle.atomics_mode == rocblas_atomics_not_allowed) line += " --atomics_not_allowed";
        logs.bench->write(line + '\n');
    }
    if (logs.profile == nullptr) return;
    count_call(*logs.profile,
               profile_ + more_keys_ + (is_out_of_place ? ", outofplace: true" : ""));
}

}  // namespace waveblas::compat::rocblas
