#include "sparse/convert/sparse_repack/sparse_repack.hpp"
#include "sparse/primitives/pattern_union.hpp"
#include "sparse/products/spgemm/spgemm.hpp"
#include "sparse/products/spgemm/spgemm_values.hpp"

namespace waveblas {
namespace {

SparseTerm in_csr(const Context& context, Scratch& scratch, SparseTerm term) {
    const auto convert_factor = [&](waveblas_sparse_matrix& a) {
        if (!term.has_values) a.values = nullptr;
        a = as_csr(context, scratch, a);
    };
    if (term.left) convert_factor(*term.left);
    convert_factor(term.right);
    return term;
}

template <class T>
ValueTerm<T> value_term(const SparseTerm& term, const TermPattern& pattern) {
    return {pattern,
            ScalarArgument<T>(term.factor),
            term.left ? static_cast<const T*>(term.left->values) : nullptr,
            static_cast<const T*>(term.right.values),
            term.left && is_conjugated(*term.left),
            is_conjugated(term.right)};
}

template <class T>
void launch_values(const Context& context, const ValueTask<T>& task, int64_t entries) {
    const int64_t segments = entries == WAVEBLAS_UNKNOWN_ENTRIES
                                 ? int64_t{32} * context.device.processors
                                 : ceil_div(entries, segment_entries);
    with_wavefront(context, [&]<int Lanes>() {
        constexpr int waves = segment_threads / Lanes;
        launch(context, segment_values_kernel<T, Lanes>,
               {ceil_div(segments, waves), segment_threads, waves * sizeof(Segment<T, Lanes>)},
               task);
    });
}

template <class T>
void launch_spgemm(Context& context, const SpgemmCall& call) {
    const waveblas_sparse_matrix& result = call.output.matrix;
    Scratch scratch(context);
    const LineCounts counts(context, scratch, call.output);
    TermPatterns patterns;
    ValueTask<T> values{{},
                        0,
                        result.rows,
                        IndexBuffer::offsets_of(result),
                        IndexBuffer::cols_of(result),
                        static_cast<T*>(const_cast<void*>(result.values))};
    for (const SparseTerm& given : call.terms) {
        const SparseTerm term = in_csr(context, scratch, given);
        const TermPattern pattern(context, scratch, term.left ? &*term.left : nullptr, term.right);
        patterns.terms[patterns.count++] = pattern;
        if (term.has_values) values.terms[values.term_count++] = value_term<T>(term, pattern);
    }

    write_union(context, patterns, call.output, counts);
    if (call.output.writes(WAVEBLAS_VALUES) && call.output.writes_entries() && result.rows > 0)
        launch_values(context, values, result.entries);
    counts.write_total();
}

}  // namespace

#include "generated/spgemm_table.inc"

}  // namespace waveblas
