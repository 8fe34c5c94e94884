#include "dense/level3/structured_copy/structured_copy.hpp"
#include "device/coefficient.hpp"
#include "device/stored_elements.hpp"

namespace waveblas {
namespace {

template <class T>
struct StructuredCopy {
    static constexpr int resident = 3;

    StructuredView<T> from;
    ScalarArgument<T> gate;

    template <int Count>
    __device__ void operator()(const StoredElements<T, Count>& to) const {
        if (gate.load().equals(0)) return;
        const T* const start = from.start_of(to.member);
        const auto source = [&](int i) {
            return to.has(i) ? from.source_of(to.row(i), to.col)
                             : ElementSource{ElementSource::zero};
        };
        const auto fetched = make_pack<Count>([&](int i) { return source(i).fetch(start); });
        to.store(make_pack<Count>([&](int i) { return source(i).value(fetched[i]); }));
    }
};

}  // namespace

template <class T>
void structured_copy(const Context& context, const waveblas_matrix& from, const waveblas_matrix& to,
                     const Scalar& gate) {
    const StructuredView<T> source(is_col_major(to) ? from : waveblas_transposed(from));
    launch_on_stored<T>(context, StructuredCopy<T>{source, ScalarArgument<T>(gate)}, as_stored(to));
}

template void structured_copy<float>(const Context&, const waveblas_matrix&, const waveblas_matrix&,
                                     const Scalar&);
template void structured_copy<double>(const Context&, const waveblas_matrix&,
                                      const waveblas_matrix&, const Scalar&);
template void structured_copy<Complex<float>>(const Context&, const waveblas_matrix&,
                                              const waveblas_matrix&, const Scalar&);
template void structured_copy<Complex<double>>(const Context&, const waveblas_matrix&,
                                               const waveblas_matrix&, const Scalar&);

}  // namespace waveblas
