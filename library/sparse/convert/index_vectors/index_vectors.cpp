#include "sparse/convert/index_vectors/index_vectors.hpp"

#include "api/overlap.hpp"
#include "sparse/primitives/conversion.hpp"
#include "sparse/primitives/index_check.hpp"

using namespace waveblas;

namespace {

/// The two forms of a matrix's rows.
struct RowForms {
    waveblas_vector indices;
    waveblas_vector offsets;
    int32_t base;

    [[nodiscard]] int64_t rows() const { return offsets.size - 1; }

    void check() const {
        if (base != 0 && base != 1) {
            fail(WAVEBLAS_INVALID_VALUE, "base is ", base, ", expected 0 or 1");
        }
        check_view("indices", indices);
        check_integers("offsets", offsets, indices.size + base);
        if (offsets.size == 0) fail(WAVEBLAS_INVALID_SIZE, "offsets is empty, expected rows + 1");
        check_integers("indices", indices, rows() - 1 + base);
        if (rows() == 0) check_extent("indices", "elements", indices.size, 0);
        check_apart("indices", as_column(indices), "offsets", as_column(offsets));
    }

    [[nodiscard]] CallDescription describe(const Context& context, const char* function) const {
        CallDescription description(context, function);
        return description.shape("m", rows())
            .shape("sizennz", indices.size)
            .address("indices", indices.data)
            .address("offsets", offsets.data)
            .indexing({offsets.type, indices.type, base, 0});
    }
};

UntrustedArray untrusted(const waveblas_vector& x) {
    return {x.data, x.type, x.size};
}

}  // namespace

waveblas_status waveblas_indices_to_offsets(waveblas_handle handle, waveblas_vector indices,
                                            int32_t base, waveblas_vector offsets) {
    return run_routine(handle, "indices_to_offsets", [&](Handle& context) {
        const RowForms forms{indices, offsets, base};
        forms.check();
        if (context.checks_indices()) {
            check_indices(context, "indices", untrusted(indices),
                          {base, base + forms.rows() - 1, true});
        }

        if (context.log) context.log->record(forms.describe(context, "coo2csr"));
        launch_indices_to_offsets(context, indices, base, offsets);
    });
}

waveblas_status waveblas_offsets_to_indices(waveblas_handle handle, waveblas_vector offsets,
                                            int32_t base, waveblas_vector indices) {
    return run_routine(handle, "offsets_to_indices", [&](Handle& context) {
        const RowForms forms{indices, offsets, base};
        forms.check();
        if (context.checks_indices()) {
            check_offsets(context, "offsets", untrusted(offsets), base, indices.size);
        }

        if (context.log) context.log->record(forms.describe(context, "csr2coo"));
        if (indices.size > 0) launch_offsets_to_indices(context, offsets, base, indices);
    });
}

waveblas_status waveblas_identity_permutation(waveblas_handle handle, waveblas_vector p) {
    return run_routine(handle, "identity_permutation", [&](Handle& context) {
        check_view("p", p);
        check_integers("p", p, p.size - 1);

        if (context.log) {
            context.log->record(CallDescription(context, "identity")
                                    .shape("n", p.size)
                                    .address("p", p.data)
                                    .indexing({p.type, p.type, 0, 0}));
        }
        if (p.size > 0) launch_identity_permutation(context, p);
    });
}
