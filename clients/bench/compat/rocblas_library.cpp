#include "bench/compat/rocblas_library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "harness/errors.hpp"
#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {
namespace {

constexpr std::pair<waveblas_type, rocblas_datatype> datatypes[] = {
    {WAVEBLAS_F16, rocblas_datatype_f16_r}, {WAVEBLAS_BF16, rocblas_datatype_bf16_r},
    {WAVEBLAS_F32, rocblas_datatype_f32_r}, {WAVEBLAS_F64, rocblas_datatype_f64_r},
    {WAVEBLAS_C32, rocblas_datatype_f32_c}, {WAVEBLAS_C64, rocblas_datatype_f64_c},
    {WAVEBLAS_I8, rocblas_datatype_i8_r},   {WAVEBLAS_I32, rocblas_datatype_i32_r}};

rocblas_operation rocblas_operation_of(Op op) {
    if (!transposes(op)) return rocblas_operation_none;
    return conjugates(op) ? rocblas_operation_conjugate_transpose : rocblas_operation_transpose;
}

}  // namespace

void check_rocblas(rocblas_status status, const char* function) {
    if (status == rocblas_status_success) return;
    if (status == rocblas_status_not_implemented) {
        throw Unsupported(fmt::format("{} has no such combination of types", function));
    }
    throw std::runtime_error(
        fmt::format("{} returned {}", function, rocblas_status_to_string(status)));
}

std::string rocblas_version() {
    size_t size = 0;
    check_rocblas(rocblas_get_version_string_size(&size), "rocblas_get_version_string_size");
    std::string version(size - 1, ' ');
    check_rocblas(rocblas_get_version_string(version.data(), size), "rocblas_get_version_string");
    return version;
}

rocblas_datatype to_rocblas(waveblas_type type) {
    for (const auto& [native, datatype] : datatypes) {
        if (native == type) return datatype;
    }
    return blas::no_type;
}

waveblas_type require_type(const Problem& p, waveblas_type type) {
    if (p.function.is_ex) return type;
    std::vector<std::string> names;
    for (const auto& pair : datatypes) {
        const auto is_it = [&](const blas::Variant& variant) {
            return variant.type == pair.second && variant.function() == p.function.name;
        };
        if (std::ranges::none_of(blas::all_variants(), is_it)) continue;
        if (pair.first == type) return type;
        names.push_back(flag_name(pair.first));
    }
    throw Unsupported(fmt::format("{} takes {} or {}, not {}", p.function.name,
                                  fmt::join(names.begin(), names.end() - 1, ", "), names.back(),
                                  flag_name(type)));
}

Rocblas::Rocblas(bool wide, bool atomics_allowed, std::int64_t workspace_bytes,
                 GemmExOptions gemm_ex)
    : wide_(wide),
      gemm_ex_(std::move(gemm_ex)),
      workspace_(workspace_bytes),
      handle_(nullptr, rocblas_destroy_handle) {
    rocblas_handle created = nullptr;
    check_rocblas(rocblas_create_handle(&created), "rocblas_create_handle");
    handle_.reset(created);

    const auto atomics = atomics_allowed ? rocblas_atomics_allowed : rocblas_atomics_not_allowed;
    check_rocblas(rocblas_set_atomics_mode(created, atomics), "rocblas_set_atomics_mode");
    if (workspace_bytes == 0) return;
    check_rocblas(rocblas_set_workspace(created, workspace_.data(), workspace_.size()),
                  "rocblas_set_workspace");
}

void Rocblas::set_scalars_on_device(bool on_device) const {
    const auto mode = on_device ? rocblas_pointer_mode_device : rocblas_pointer_mode_host;
    check_rocblas(rocblas_set_pointer_mode(handle_.get(), mode), "rocblas_set_pointer_mode");
}

void Rocblas::set_math_mode(waveblas_math_mode mode) const {
    const auto twin = mode == WAVEBLAS_MATH_TF32 ? rocblas_xf32_xdl_math_op : rocblas_default_math;
    check_rocblas(rocblas_set_math_mode(handle_.get(), twin), "rocblas_set_math_mode");
}

Call Rocblas::bind(const Problem& p, waveblas_type type, blas::Arguments arguments) const {
    arguments.handle = handle_.get();
    arguments.trans_a = rocblas_operation_of(p.op_a.peek());
    arguments.trans_b = rocblas_operation_of(*p.op_b.peek());
    arguments.side = p.side.peek() == Side::right ? rocblas_side_right : rocblas_side_left;
    arguments.uplo = p.triangle.peek() == Triangle::lower ? rocblas_fill_lower : rocblas_fill_upper;
    arguments.diag = p.unit_diagonal.peek() ? rocblas_diagonal_unit : rocblas_diagonal_non_unit;
    arguments.geam_ex_op =
        p.plus_min.peek() ? rocblas_geam_ex_operation_plus_min : rocblas_geam_ex_operation_min_plus;
    arguments.kl = *p.kl.peek();
    arguments.ku = *p.ku.peek();
    arguments.m = *p.m.peek();
    arguments.n = *p.n.peek();
    arguments.k = *p.k.peek();
    arguments.batch_count = *p.batch_count.peek();
    if (p.function.is_ex && p.function.name.starts_with("gemm")) {
        arguments.algo = static_cast<rocblas_gemm_algo>(gemm_ex_.algo());
        arguments.solution_index = gemm_ex_.solution_index();
        arguments.flags = static_cast<std::uint32_t>(gemm_ex_.flags());
    }
    for (const blas::Variant& variant : blas::all_variants()) {
        const auto has = [&](rocblas_datatype blas::Types::* operand) {
            const rocblas_datatype wanted = arguments.types.*operand;
            return wanted == blas::no_type || wanted == variant.types.*operand;
        };
        if (variant.wide != wide_ || variant.function() != p.function.name) continue;
        if (variant.ex || (variant.type == to_rocblas(type) && has(&blas::Types::alpha) &&
                           has(&blas::Types::beta) && has(&blas::Types::y))) {
            return
                [&variant, arguments] { check_rocblas(variant.call(arguments), variant.symbol); };
        }
    }
    throw Unsupported(p.function.name + " has no such combination of types" +
                      (wide_ ? " with --api 1" : ""));
}

}  // namespace waveblas::clients
