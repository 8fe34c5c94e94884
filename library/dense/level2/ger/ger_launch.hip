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

template <class T, bool AddsMirrorImage>
struct StructuredGer : Ger<T> {
    static constexpr int resident = 5;

    DenseView<T> x, y;
    bool is_hermitian;

    template <int Count>
    __device__ void operator()(const StoredElements<T, Count>& a) const {
        const auto alpha = this->scalar.load();
        if (alpha.equals(0)) return;
        const T* const left = x.at(a.member, 0, 0);
        const T* const right = y.at(a.member, 0, 0);
        const auto x_of = [&](const auto& pack) {
            return conjugate_pack_if(this->conjugate_x, pack);
        };
        const auto y_of = [&](const auto& pack) {
            return alpha * conjugate_pack_if(this->conjugate_y, pack);
        };
        using Values = Pack<T, Count>;
        const Values old = a.load();
        const Values row_x = a.load_rows_of(left, x.row_stride);
        const Values row_y = AddsMirrorImage ? a.load_rows_of(right, y.row_stride) : Values{};
        const T col_x = AddsMirrorImage ? x_of(single(left[a.col * x.row_stride]))[0] : T{};
        const T col_y = y_of(single(right[a.col * y.row_stride]))[0];
        const Values sums = make_pack<Count>([&](int i) {
            const T sum = old[i] + x_of(single(row_x[i]))[0] * col_y;
            return AddsMirrorImage
                       ? sum + conjugate_if(is_hermitian, col_x * y_of(single(row_y[i]))[0])
                       : sum;
        });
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
            const DenseView<T> left(as_column(x)), right(as_column(y));
            const bool is_hermitian = has_any(a, WAVEBLAS_HERMITIAN);
            if (adds_mirror_image)
                return launch_on_stored<T>(
                    context, StructuredGer<T, true>{update, left, right, is_hermitian}, a);
            return launch_on_stored<T>(
                context, StructuredGer<T, false>{update, left, right, is_hermitian}, a);
        }
    }
    launch_elementwise<T>(context, update, a, repeated(x, a.cols),
                          waveblas_transposed(repeated(y, a.rows)));
}

}  // namespace

#include "generated/ger_table.inc"

}  // namespace waveblas
