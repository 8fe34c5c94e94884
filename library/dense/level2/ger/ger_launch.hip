#include "api/views.hpp"
#include "dense/level2/ger/ger.hpp"
#include "device/coefficient.hpp"
#include "device/spaced_elements.hpp"
#include "device/stored_elements.hpp"

namespace waveblas {
namespace {

template <class T, class Form = GeneralForm>
struct Ger {
    static constexpr int places = at_most(8, 2 * pack_width<T>);

    typename Form::template Factor<T> scalar;
    bool conjugate_x;
    bool conjugate_y;

    template <class Places, class View>
    __device__ void operator()(const Places& own, const View& a, const View& x,
                               const View& y) const {
        const auto alpha = scalar.load();
        if (alpha.equals(0)) return;
        const auto old = own.load(a);
        const auto left = own.load(x);
        const auto right = own.load(y);
        const auto product = conjugate_pack_if(conjugate_x, widen_pack(left)) *
                             (alpha * conjugate_pack_if(conjugate_y, widen_pack(right)));
        own.store(a, narrow_pack<T>(product + widen_pack(old)));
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

template <class T, class Form = GeneralForm>
Ger<T, Form> update_of(const GerCall& call) {
    return {typename Form::template Factor<T>(call.alpha), is_conjugated(call.x),
            is_conjugated(call.y)};
}

template <class T>
void launch_structured_ger(const Context& context, const GerCall& call) {
    const Ger<T> update = update_of<T>(call);
    const DenseView<T> x(as_column(call.x)), y(as_column(call.y));
    const bool is_hermitian = has_any(call.a, WAVEBLAS_HERMITIAN);
    if (call.adds_mirror_image)
        return launch_on_stored<T>(context, StructuredGer<T, true>{update, x, y, is_hermitian},
                                   call.a);
    launch_on_stored<T>(context, StructuredGer<T, false>{update, x, y, is_hermitian}, call.a);
}

template <class T>
void launch_ger(Context& context, const GerCall& call) {
    const waveblas_matrix& a = call.a;
    if constexpr (has_structured_kernels<T>) {
        if (has_any(a, structure_flags))
            return launch_structured_ger<T>(context, with_col_major_a(call));
    }
    with_form<T>(
        [&]<class Form>() {
            launch_spaced<T, Form>(context, update_of<T, Form>(call), a, repeated(call.x, a.cols),
                                   waveblas_transposed(repeated(call.y, a.rows)));
        },
        call.alpha, call.x, call.y, a);
}

}  // namespace

#include "generated/ger_table.inc"

}  // namespace waveblas
