// Results of the routines on sparse vectors. Values are small integers, so results are exact.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseVectors = CompatTest;

/// x is (2 _ 3 _ 1) and y is (1 2 3 4 5), both times 1 + i if they are complex.
struct Operands {
    Operands(waveblas_type type, rocsparse_index_base base, rocsparse_indextype index_type = i32)
        : x(type, in_type(type, {1, 2, 3})),
          positions(indices({4, 0, 2}, base, index_type)),
          y(type, in_type(type, {1, 2, 3, 4, 5})) {}

    Array x, positions, y;
};

/// The same as descriptors. With 32-bit indices the dense one is the longer.
struct Described : Operands {
    Described(Type type, rocsparse_indextype index_type, int nnz = 3)
        : Operands(type.native, one, index_type),
          sparse(rocsparse_create_spvec_descr, index_type == i32 ? 3 : 5, nnz, Pointer(positions),
                 Pointer(x), index_type, one, type.datatype),
          dense(rocsparse_create_dnvec_descr, 5, Pointer(y), type.datatype) {}

    Spvec sparse;
    Dnvec dense;
};

TEST_F(SparseVectors, GthrAndGthrz) {
    const auto leaves = [](const Values& y) {
        return [y](waveblas_type type, auto gather) {
            for (const auto base : {zero, one}) {
                const Operands v(type, base);
                ASSERT_EQ(gather(SparseHandle(), 3, Pointer(v.y), Pointer(v.x),
                                 Pointer(v.positions), base),
                          success);
                EXPECT_TRUE(v.x.holds(in_type(type, {5, 1, 3})));
                EXPECT_TRUE(v.y.holds(in_type(type, y)));
            }
        };
    };
    in_each_precision(rocsparse_sgthr, rocsparse_dgthr, rocsparse_cgthr, rocsparse_zgthr,
                      leaves({1, 2, 3, 4, 5}));
    in_each_precision(rocsparse_sgthrz, rocsparse_dgthrz, rocsparse_cgthrz, rocsparse_zgthrz,
                      leaves({0, 2, 0, 4, 0}));
}

TEST_F(SparseVectors, Sctr) {
    const auto test = [](waveblas_type type, auto sctr) {
        for (const auto base : {zero, one}) {
            const Operands v(type, base);
            v.y.assign(in_type(type, Values(5, pad)));
            ASSERT_EQ(
                sctr(SparseHandle(), 3, Pointer(v.x), Pointer(v.positions), Pointer(v.y), base),
                success);
            EXPECT_TRUE(v.y.holds(in_type(type, {2, pad, 3, pad, 1})));
        }
    };
    in_each_precision(rocsparse_ssctr, rocsparse_dsctr, rocsparse_csctr, rocsparse_zsctr, test);
    test(WAVEBLAS_I32, rocsparse_isctr);
}

TEST_F(SparseVectors, GatherAndScatter) {
    std::vector<Type> types{{i8_r, WAVEBLAS_I8},
                            {rocsparse_datatype_f16_r, WAVEBLAS_F16},
                            {rocsparse_datatype_bf16_r, WAVEBLAS_BF16}};
    for (const Type& type : lettered) types.push_back(type);
    for (const Type& type : types) {
        for (const auto index_type : {i32, i64}) {
            const Described v(type, index_type);
            ASSERT_EQ(rocsparse_gather(SparseHandle(), v.dense, v.sparse), success);
            EXPECT_TRUE(v.x.holds(in_type(type.native, {5, 1, 3})));
            v.y.assign(in_type(type.native, Values(5, pad)));
            ASSERT_EQ(rocsparse_scatter(SparseHandle(), v.sparse, v.dense), success);
            EXPECT_TRUE(v.y.holds(in_type(type.native, {1, pad, 3, pad, 5})));
        }
    }
}

TEST_F(SparseVectors, Axpyi) {
    const auto test = [](waveblas_type type, auto axpyi) {
        for (const bool device : {false, true}) {
            const auto base = device ? one : zero;
            const Operands v(type, base);
            for (const double alpha : {2, 0}) {
                ASSERT_EQ(axpyi(SparseHandle(device), 3, Scalar(type, alpha).in(device),
                                Pointer(v.x), Pointer(v.positions), Pointer(v.y), base),
                          success);
                EXPECT_TRUE(v.y.holds(in_type(type, {5, 2, 9, 4, 7})));
                v.x.assign({nan, nan, nan});
            }
        }
    };
    in_each_precision(rocsparse_saxpyi, rocsparse_daxpyi, rocsparse_caxpyi, rocsparse_zaxpyi, test);
}

TEST_F(SparseVectors, AxpbyScalesAllOfY) {
    for (const Type& type : lettered) {
        for (const bool device : {false, true}) {
            const auto axpby = [&](const Described& v, double beta) {
                return rocsparse_axpby(SparseHandle(device), Scalar(type.native, 2).in(device),
                                       v.sparse, Scalar(type.native, beta).in(device), v.dense);
            };
            const Described v(type, device ? i64 : i32);
            ASSERT_EQ(axpby(v, 3), success);
            EXPECT_TRUE(v.y.holds(in_type(type.native, {7, 6, 15, 12, 17})));

            const Described empty(type, i32, 0);
            empty.y.assign(Values(5, nan));
            ASSERT_EQ(axpby(empty, 0), success);
            EXPECT_TRUE(empty.y.holds(Values(5, 0)));
        }
    }
}

/// What `reduce` leaves in its result, in both pointer modes.
template <class Reduce>
void expect_sum(waveblas_type type, Value expected, Reduce reduce) {
    const Array on_device(type, {pad});
    ASSERT_EQ(reduce(SparseHandle(true), Pointer(on_device)), success);
    EXPECT_TRUE(on_device.holds({expected}));

    std::vector<std::byte> on_host(format_of(type).bytes(), std::byte{1});
    ASSERT_EQ(reduce(SparseHandle(), Pointer(on_host.data())), success);
    EXPECT_EQ(format_of(type).decode(format_of(type).load(on_host.data(), 0)), expected);
}

/// Of the real operands it is 16.
Value dot_product(waveblas_type type, bool conjugated) {
    if (!format_of(type).is_complex()) return 16;
    return conjugated ? Value(32, 0) : Value(0, 32);
}

template <class Function>
void expect_dot(waveblas_type type, Function dot, bool conjugated) {
    const Operands v(type, one);
    expect_sum(type, dot_product(type, conjugated), [&](rocsparse_handle h, Pointer result) {
        return dot(h, 3, Pointer(v.x), Pointer(v.positions), Pointer(v.y), result, one);
    });
    expect_sum(type, 0, [&](rocsparse_handle h, Pointer result) {
        return dot(h, 0, nullptr, nullptr, nullptr, result, zero);
    });
}

TEST_F(SparseVectors, DotiAndDotci) {
    in_each_precision(rocsparse_sdoti, rocsparse_ddoti, rocsparse_cdoti, rocsparse_zdoti,
                      [](waveblas_type type, auto doti) { expect_dot(type, doti, false); });
    expect_dot(WAVEBLAS_C32, rocsparse_cdotci, true);
    expect_dot(WAVEBLAS_C64, rocsparse_zdotci, true);
}

TEST_F(SparseVectors, Spvv) {
    const Type bytes{i8_r, WAVEBLAS_I8};
    std::vector<std::pair<Type, Type>> tuples{{bytes, {i32_r, WAVEBLAS_I32}}, {bytes, lettered[0]}};
    for (const Type& type : lettered) tuples.emplace_back(type, type);
    for (const auto& tuple : tuples) {
        const Type sum = tuple.second;
        for (const auto op : {N, T, H}) {
            if (op == T && format_of(sum.native).is_complex()) continue;
            const Described v(tuple.first, op == N ? i32 : i64);
            expect_sum(sum.native, dot_product(sum.native, op == H),
                       [&](rocsparse_handle h, Pointer result) {
                           return rocsparse_spvv(h, op, v.sparse, v.dense, result, sum.datatype,
                                                 nullptr, untouchable());
                       });
        }
    }
}

TEST_F(SparseVectors, CheckingModeRefusesAnIndexBelowBaseOne) {
    const ScopedVariable checking("WAVEBLAS_CHECK", "1");
    const Array x(WAVEBLAS_F32, {1}), y(WAVEBLAS_F32, {pad});
    const Array below_base = indices({-1}, one);
    EXPECT_EQ(rocsparse_ssctr(SparseHandle(), 1, Pointer(x), Pointer(below_base), Pointer(y), one),
              invalid_value);
    EXPECT_TRUE(y.holds({pad}));
}

}  // namespace
}  // namespace waveblas::clients::sparse
