#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "runtime/launch.hpp"
#include "sparse/primitives/report.hpp"

namespace waveblas {
namespace {

constexpr int longest_report = 2;

__host__ __device__ void store_number(void* numbers, int32_t type, int i, ReportWord word) {
    const auto real = __builtin_bit_cast(double, word);
    if (type == WAVEBLAS_I32) static_cast<int32_t*>(numbers)[i] = static_cast<int32_t>(word);
    if (type == WAVEBLAS_F32) static_cast<float*>(numbers)[i] = static_cast<float>(real);
    if (type == WAVEBLAS_I64) static_cast<int64_t*>(numbers)[i] = static_cast<int64_t>(word);
    if (type == WAVEBLAS_F64) static_cast<double*>(numbers)[i] = real;
}

/// Stores a report's words as numbers of `type`. The one block has a thread for each.
__global__ __launch_bounds__(longest_report) void report_kernel(const ReportWord* words,
                                                                void* numbers, int32_t type) {
    await_previous_kernel();
    store_number(numbers, type, thread_index(), words[thread_index()]);
}

}  // namespace

void Report::check(const Context& context, bool required) const {
    check_result(name, result, count);
    if (!is_wanted() && !required) return;
    const auto [narrow, wide] = kind == integers ? std::pair(WAVEBLAS_I32, WAVEBLAS_I64)
                                                 : std::pair(WAVEBLAS_F32, WAVEBLAS_F64);
    if (result.type != narrow && result.type != wide) {
        fail(WAVEBLAS_UNSUPPORTED_TYPES, name, " has type ", type_info(result.type).name,
             ", expected ", type_info(narrow).name, " or ", type_info(wide).name);
    }
    check_pointer(name, "data", result.data, alignment_of(result.type));
    if (result.kind == WAVEBLAS_RESULT_HOST) context.require_waiting();
}

void Report::check_apart(const char* output_name, const waveblas_matrix& output) const {
    waveblas::check_apart(name, as_column(result.data, result.type, count), output_name, output);
}

void Report::deliver(const Context& context, const ReportWord* words) const {
    if (!is_wanted()) return;
    if (result.kind == WAVEBLAS_RESULT_DEVICE)
        return launch(context, report_kernel, {1, count}, words, result.data, result.type);
    ReportWord fetched[longest_report];
    context.fetch(fetched, words, count * sizeof(ReportWord));
    store_on_host(fetched);
}

void Report::store_on_host(const ReportWord* words) const {
    for (int i = 0; i < count; ++i) store_number(result.data, result.type, i, words[i]);
}

}  // namespace waveblas
