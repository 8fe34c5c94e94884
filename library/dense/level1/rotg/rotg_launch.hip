// Givens rotations, worked out in f64.
#include "dense/level1/rotg/rotg.hpp"
#include "device/memberwise.hpp"
#include "device/numbers.hpp"

namespace waveblas {
namespace {

/// The power of two that keeps the length of numbers of this size finite and normal.
__host__ __device__ inline double shift_into_range(double size) {
    return size > 0x1p1020 ? 0.25 : size < 0x1p-900 ? 0x1p200 : 1;
}

template <class T>
struct Rotg {
    __host__ __device__ void operator()(T* a, T* b, T* c, T* s) const {
        const bool a_leads = std::fabs(*a) > std::fabs(*b);
        const double leader = a_leads ? *a : *b;
        const double shift = shift_into_range(std::fabs(leader));
        const double r = std::copysign(::hypot(shift * *a, shift * *b), leader);
        *c = static_cast<T>(r == 0 ? 1 : shift * *a / r);
        *s = static_cast<T>(r == 0 ? 0 : shift * *b / r);
        *a = static_cast<T>(r == 0 ? 0 : r / shift);
        *b = a_leads || r == 0 ? *s : *c != 0 ? 1 / *c : 1;
    }
};

template <class R>
struct Rotg<Complex<R>> {
    __host__ __device__ void operator()(Complex<R>* a, Complex<R>* b, R* c, Complex<R>* s) const {
        if (a->real == 0 && a->imag == 0) {
            *c = 0;
            *s = {1, 0};
            *a = *b;
            return;
        }
        if (b->real == 0 && b->imag == 0) {
            *c = 1;
            *s = {};
            return;
        }
        const auto largest_part = [](Complex<R> z) -> double {
            return std::fmax(std::fabs(z.real), std::fabs(z.imag));
        };
        const auto length = [](double by, Complex<R> z) {
            return ::hypot(by * z.real, by * z.imag);
        };
        // The phase of `a` counts, however small it is beside `b`.
        const double own = shift_into_range(largest_part(*a));
        const double cosine = own * a->real / length(own, *a),
                     sine = own * a->imag / length(own, *a);
        const double shift = shift_into_range(std::fmax(largest_part(*a), largest_part(*b)));
        const double r = ::hypot(length(shift, *a), length(shift, *b));
        const double real = shift * b->real / r, imag = shift * b->imag / r;
        *c = static_cast<R>(length(shift, *a) / r);
        *s = {static_cast<R>(cosine * real + sine * imag),
              static_cast<R>(sine * real - cosine * imag)};
        *a = {static_cast<R>(cosine * r / shift), static_cast<R>(sine * r / shift)};
    }
};

template <class T>
void launch_rotg(Context& context, const RotgCall& call) {
    const auto& [on_host, a, b, c, s] = call;
    for_each_member<T, T, Real<T>, T>(context, on_host, a.batch.count, Rotg<T>{}, a, b, c, s);
}

}  // namespace

#include "generated/rotg_table.inc"

}  // namespace waveblas
