// The forms in which a kernel can get its operands. The general one takes any. But a short call
// lasts little longer than its instructions take to be fetched and run once, and the plain form
// spares it half of them. Both give the same bits.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <type_traits>

#include "api/views.hpp"
#include "device/coefficient.hpp"
#include "device/dense_view.hpp"
#include "device/divider.hpp"

namespace waveblas {

struct GeneralForm {
    using Int = int64_t;
    template <class T>
    using Factor = ScalarArgument<T>;
    template <class T>
    using View = DenseView<T>;
    using Extent = Divider;
    /// Splits a number into a member of the batch, and a place in that.
    using MemberExtent = Divider;
};

/// For one member, with scalars from the host, and sizes and strides that fit an `int`.
struct PlainForm {
    using Int = int;

    static bool suits(const Scalar& scalar) { return !scalar.on_device(); }
    static bool suits(const waveblas_vector& x) { return suits(as_column(x)); }
    static bool suits(const waveblas_matrix& a) {
        constexpr int64_t limit = 1 << 30;
        const int64_t largest =
            std::max({a.rows, a.cols, std::abs(a.row_stride), std::abs(a.col_stride)});
        return !is_indirect(a) && a.batch.count == 1 && largest < limit && a.rows * a.cols < limit;
    }

    template <class T>
    class Factor {
    public:
        explicit Factor(const Scalar& scalar) : value_(static_cast<T>(scalar.real)) {}

        [[nodiscard]] __device__ Coefficient<T> load() const { return {value_, true}; }

    private:
        T value_;
    };

    template <class T>
    struct View {
        /// An operand that is not read may be null.
        explicit View(const waveblas_matrix& a)
            : data(static_cast<T*>(const_cast<void*>(a.data)) +
                   (a.data != nullptr ? a.batch.offset : 0)),
              row_stride(static_cast<int>(a.row_stride)),
              col_stride(static_cast<int>(a.col_stride)) {}

        [[nodiscard]] __device__ T* at(int64_t /*member*/, int64_t row, int64_t col) const {
            return platform::in_device_memory(data) + (int64_t{static_cast<int>(row)} * row_stride +
                                                       int64_t{static_cast<int>(col)} * col_stride);
        }

        T* data;
        int row_stride;
        int col_stride;
    };

    using Extent = Divider32;

    class MemberExtent {
    public:
        explicit MemberExtent(int64_t size) : size_(static_cast<int>(size)) {}

        [[nodiscard]] constexpr int divisor() const { return size_; }
        __device__ static Division<int> divide(int64_t number) {
            return {0, static_cast<int>(number)};
        }

    private:
        int size_;
    };
};

/// Calls `body.operator()<Form>()` with the form that suits these scalars and views. Only f32 and
/// f64 have kernels for the plain one.
template <class T, class Body, class... Operands>
void with_form(Body body, const Operands&... operands) {
    if constexpr (std::is_floating_point_v<T>) {
        if ((PlainForm::suits(operands) && ...)) return body.template operator()<PlainForm>();
    }
    body.template operator()<GeneralForm>();
}

}  // namespace waveblas
