// What the fronts of dot, nrm2, asum and iamax share.
#pragma once

#include "api/call_description.hpp"
#include "api/dispatch.hpp"
#include "api/overlap.hpp"

namespace waveblas {

/// A reduction of one vector has it twice.
struct ReductionCall {
    waveblas_vector x;
    waveblas_vector y;
    waveblas_result result;

    [[nodiscard]] const waveblas_batch& batch() const {
        return x.batch.kind != WAVEBLAS_BATCH_NONE ? x.batch : y.batch;
    }

    /// Checks everything but the pointers, and returns the types of the data and the result.
    [[nodiscard]] TypeTuple check_views() const;

    /// Returns whether there is any result to write.
    [[nodiscard]] bool check_pointers(const Context& context) const;

    /// Calls `launch(call)`. A member's result is written once its vectors have been read, so only
    /// in a batch must device results that lie among the inputs go by way of scratch memory.
    template <class Launch>
    void run(Context& context, Launch launch) const {
        if (batch().count == 1 || !overwrites_input()) return launch(*this);
        Scratch scratch(context);
        const int64_t bytes = batch().count * type_info(result.type).size;
        ReductionCall staged = *this;
        staged.result.data = scratch.take<char>(bytes);
        launch(staged);
        copy_on_device(context, result.data, staged.result.data, bytes);
    }

    [[nodiscard]] bool overwrites_input() const;

    /// Without `y`.
    [[nodiscard]] CallDescription describe(const Context& context, const char* routine) const;
};

/// The whole of a C function that takes just a vector and a result.
waveblas_status run_reduction(waveblas_handle handle, const char* routine,
                              DispatchTable<ReductionCall> table, const ReductionCall& call);

}  // namespace waveblas
