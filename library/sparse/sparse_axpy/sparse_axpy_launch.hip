#include "device/coefficient.hpp"
#include "sparse/common/entrywise.hpp"
#include "sparse/sparse_axpy/sparse_axpy.hpp"

namespace waveblas {
namespace {

template <class T>
struct SparseAxpy {
    ScalarArgument<T> scalar;
    bool conjugate;

    /// The group moves bits, so that an aligned complex number is stored in one piece.
    template <class B, int Size>
    __device__ void operator()(const EntryGroup<B, Size>& group) const {
        using Numbers = Pack<T, Size>;
        using Stored = Pack<B, Size>;
        const auto alpha = scalar.load();
        if (alpha.equals(0)) return;
        const auto x = __builtin_bit_cast(Numbers, group.load_x());
        const auto y = __builtin_bit_cast(Numbers, group.load_y());
        const Numbers sum =
            narrow_pack<T>(alpha * conjugate_pack_if(conjugate, widen_pack(x)) + widen_pack(y));
        group.store_y(__builtin_bit_cast(Stored, sum));
    }
};

template <class T>
void launch_sparse_axpy(Context& context, const SparseAxpyCall& call) {
    const SparseAxpy<T> sparse_axpy{ScalarArgument<T>(call.alpha), is_conjugated(call.x)};
    with_bits_of<T>(call.x.values, call.y.data, [&]<class B>() {
        launch_entrywise<B, gathering_group<B>>(context, sparse_axpy, call);
    });
}

}  // namespace

#include "generated/sparse_axpy_table.inc"

}  // namespace waveblas
