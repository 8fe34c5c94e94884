#include "tests/compat/rocblas_variants.hpp"

#include <utility>

#include "tests/compat/variant_call.hpp"

namespace waveblas::clients::blas {
namespace {

template <class Integer, waveblas_batch_kind form, class... Given>
rocblas_status call_exactly(const std::string& symbol, Given... given) {
    void* const address = dlsym(RTLD_DEFAULT, symbol.c_str());
    if (address == nullptr) throw std::runtime_error("there is no " + symbol);
    const auto call_with = [&]<class... Taken>(Taken... taken) {
        return reinterpret_cast<rocblas_status (*)(Taken...)>(address)(taken...);
    };
    return std::apply(call_with, std::tuple_cat(as_passed<Integer, form>(given)...));
}

template <class Integer, class... Given>
rocblas_status call_form(const Variant& variant, Given... given) {
    if (variant.form == WAVEBLAS_BATCH_STRIDED) {
        return call_exactly<Integer, WAVEBLAS_BATCH_STRIDED>(variant.symbol, given...);
    }
    if (variant.form == WAVEBLAS_BATCH_POINTERS) {
        return call_exactly<Integer, WAVEBLAS_BATCH_POINTERS>(variant.symbol, given...);
    }
    return call_exactly<Integer, WAVEBLAS_BATCH_NONE>(variant.symbol, given...);
}

struct Unpacked {
    explicit Unpacked(const Passed& operand)
        : data(operand.data), step(operand.step), stride{waveblas_strided(0, operand.stride)} {}

    void* data;
    std::int64_t step;
    Stride stride;
};

}  // namespace

std::vector<Variant> variants(const std::string& name) {
    const std::string ex = name.ends_with("_ex") ? "_ex" : "";
    const std::string stem = "rocblas_" + name.substr(0, name.size() - ex.size());
    const std::pair<std::string, waveblas_batch_kind> forms[] = {
        {stem + ex, WAVEBLAS_BATCH_NONE},
        {stem + "_batched" + ex, WAVEBLAS_BATCH_POINTERS},
        {stem + "_strided_batched" + ex, WAVEBLAS_BATCH_STRIDED}};
    std::vector<Variant> all;
    for (const auto& [symbol, form] : forms) {
        all.push_back({symbol, form, false});
        all.push_back({symbol + "_64", form, true});
    }
    return all;
}

rocblas_status call(const Variant& variant, rocblas_handle handle, const Arguments& arguments) {
    const auto with = [&](auto... given) {
        return variant.wide ? call_form<std::int64_t>(variant, handle, given...)
                            : call_form<rocblas_int>(variant, handle, given...);
    };
    const std::int64_t m = arguments.m;
    const std::int64_t n = arguments.n;
    void* const alpha = arguments.alpha;
    void* const beta = arguments.beta;
    void* const result = arguments.result;
    const Unpacked x(arguments.x);
    const Unpacked y(arguments.y);
    const Unpacked a(arguments.a);
    const Unpacked b(arguments.b);
    const Unpacked c(arguments.c);
    const BatchCount count{waveblas_strided(arguments.count, 0)};
    const Types& types = arguments.types;
    const bool ex = variant.is("_ex");

    if (variant.is("scal") && ex) {
        return with(n, alpha, types.other, x.data, types.x, x.step, x.stride, count,
                    types.execution);
    }
    if (variant.is("axpy") && ex) {
        return with(n, alpha, types.other, x.data, types.x, x.step, x.stride, y.data, types.y,
                    y.step, y.stride, count, types.execution);
    }
    if (variant.is("dot") && ex) {
        return with(n, x.data, types.x, x.step, x.stride, y.data, types.y, y.step, y.stride, count,
                    result, types.other, types.execution);
    }
    if (ex) {
        return with(n, x.data, types.x, x.step, x.stride, count, result, types.other,
                    types.execution);
    }
    if (variant.is("scal")) return with(n, alpha, x.data, x.step, x.stride, count);
    if (variant.is("axpy")) {
        return with(n, alpha, x.data, x.step, x.stride, y.data, y.step, y.stride, count);
    }
    if (variant.is("copy") || variant.is("swap")) {
        return with(n, x.data, x.step, x.stride, y.data, y.step, y.stride, count);
    }
    if (variant.is("dot")) {
        return with(n, x.data, x.step, x.stride, y.data, y.step, y.stride, count, result);
    }
    if (variant.is("gemv")) {
        return with(arguments.op, m, n, alpha, a.data, a.step, a.stride, x.data, x.step, x.stride,
                    beta, y.data, y.step, y.stride, count);
    }
    if (variant.is("ger")) {
        return with(m, n, alpha, x.data, x.step, x.stride, y.data, y.step, y.stride, a.data, a.step,
                    a.stride, count);
    }
    if (variant.is("geam")) {
        return with(arguments.op, arguments.op_b, m, n, alpha, a.data, a.step, a.stride, beta,
                    b.data, b.step, b.stride, c.data, c.step, c.stride, count);
    }
    if (variant.is("dgmm")) {
        return with(arguments.side, m, n, a.data, a.step, a.stride, x.data, x.step, x.stride,
                    c.data, c.step, c.stride, count);
    }
    return with(n, x.data, x.step, x.stride, count, result);
}

}  // namespace waveblas::clients::blas
