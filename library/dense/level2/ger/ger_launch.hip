#include "api/views.hpp"
#include "dense/level2/ger/ger.hpp"
#include "device/coefficient.hpp"
#include "device/elementwise.hpp"
#include "device/stored_elements.hpp"

namespace waveblas {
namespace {

template <class T>
struct Ger {
    ScalarArgument<T> scalar;
    bool conjugate_x;
    bool conjugate_y;

    __device__ void operator()(const Slot<T>& a, const DenseView<T>& x,
                               const DenseView<T>& y) const {
        const auto alpha = scalar.load();
        if (alpha.equals(0)) return;
        const Pack<T> old = a.load_output();
        const Pack<T> left = a.load(x);
        const Pack<T> right = a.load(y);
        const auto product = conjugate_pack_if(conjugate_x, widen_pack(left)) *
                             (alpha * conjugate_pack_if(conjugate_y, widen_pack(right)));
        a.store(narrow_pack<T>(product + widen_pack(old)));
    }
};

template <class T>
struct StructuredGer : Ger<T> {
    DenseView<T> x, y;
    bool adds_mirror_image;

    __device__ void operator()(const StoredElements<T>& a) const {
        const auto alpha = this->scalar.load();
        if (alpha.equals(0)) return;
        const T* const left = x.at(a.member, 0, 0);
        const T* const right = y.at(a.member, 0, 0);
        const auto product = [&](int64_t row, int64_t col) {
            return conjugate_if(this->conjugate_x, left[row * x.row_stride]) *
                   alpha.times(conjugate_if(this->conjugate_y, right[col * y.row_stride]));
        };
        auto sums = make_pack<stored_per_thread>(
            [&](int i) { return a.load(i) + product(a.rows[i], a.cols[i]); });
        if (adds_mirror_image) {
            sums = sums + make_pack<stored_per_thread>([&](int i) {
                       return conjugate_if(a.is_hermitian(), product(a.cols[i], a.rows[i]));
                   });
        }
        a.store(sums);
    }
};

template <class T>
void launch_ger(Context& context, const GerCall& call) {
    const auto [alpha, x, y, a, adds_mirror_image] =
        has_any(call.a, structure_flags) ? with_col_major_a(call) : call;
    const Ger<T> update{ScalarArgument<T>(alpha), is_conjugated(x), is_conjugated(y)};
    if constexpr (has_structured_kernels<T>) {
        if (has_any(a, structure_flags)) {
            return launch_on_stored<T>(
                context,
                StructuredGer<T>{update, DenseView<T>(as_column(x)), DenseView<T>(as_column(y)),
                                 adds_mirror_image},
                a);
        }
    }
    launch_elementwise<T>(context, update, a, repeated(x, a.cols),
                          waveblas_transposed(repeated(y, a.rows)));
}

}  // namespace

#include "generated/ger_table.inc"

}  // namespace waveblas
