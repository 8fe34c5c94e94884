// Results of the routines on sparse vectors. Values are small integers, so results are exact.
#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::vectors {
namespace {

using SparseVectors = NeedsDevice;

/// x is (2 _ 3 _ 1) and y is (1 2 3 4 5), both times 1 + i if they are complex. Of their
/// descriptors, with 32-bit indices the dense one is the longer.
struct Operands {
    Operands(Type value_type, rocsparse_index_base index_base, rocsparse_indextype index_type = i32,
             int entries = 3)
        : type(value_type),
          base(index_base),
          nnz(entries),
          positions(indices({4, 0, 2}, base, index_type)),
          sparse(index_type == i32 ? 3 : 5, nnz, positions, x, index_type, base, type.datatype) {}

    [[nodiscard]] Values typed(const Values& values) const { return in_type(type.native, values); }

    /// Calls a typed routine.
    [[nodiscard]] rocsparse_status run(rocsparse_handle h, const char* family,
                                       Pointer alpha = nullptr, Pointer result = nullptr) const {
        return call(family, {.handle = h,
                             .type = type.datatype,
                             .nnz = nnz,
                             .alpha = alpha,
                             .values = x,
                             .minor = positions,
                             .idx_base = base,
                             .y = y,
                             .result = result});
    }

    Type type;
    rocsparse_index_base base;
    int nnz;
    Buffer x{type.native, typed({1, 2, 3})}, y{type.native, typed({1, 2, 3, 4, 5})}, positions;
    Spvec sparse;
    Dnvec dense{5, y, type.datatype};
};

TEST_F(SparseVectors, GthrAndGthrz) {
    for (const auto& [type, base] : combinations(lettered, bases)) {
        const Operands kept(type, base), zeroed(type, base);
        EXPECT_TRUE(gives(kept.run(SparseHandle(), "gthr"), kept.x, kept.typed({5, 1, 3})));
        EXPECT_TRUE(kept.y.holds(kept.typed({1, 2, 3, 4, 5})));
        EXPECT_TRUE(gives(zeroed.run(SparseHandle(), "gthrz"), zeroed.x, kept.typed({5, 1, 3})));
        EXPECT_TRUE(zeroed.y.holds(kept.typed({0, 2, 0, 4, 0})));
    }
}

TEST_F(SparseVectors, Sctr) {
    for (const Type& type : {lettered[0], lettered[1], lettered[2], lettered[3], integers}) {
        for (const auto base : bases) {
            const Operands v(type, base);
            v.y.assign(v.typed(Values(5, pad)));
            EXPECT_TRUE(gives(v.run(SparseHandle(), "sctr"), v.y, v.typed({2, pad, 3, pad, 1})));
        }
    }
}

TEST_F(SparseVectors, GatherAndScatter) {
    std::vector<Type> types{bytes,
                            {rocsparse_datatype_f16_r, WAVEBLAS_F16},
                            {rocsparse_datatype_bf16_r, WAVEBLAS_BF16}};
    for (const Type& type : lettered) types.push_back(type);
    for (const Type& type : types) {
        for (const auto index_type : {i32, i64}) {
            const Operands v(type, one, index_type);
            EXPECT_TRUE(gives(rocsparse_gather(SparseHandle(), v.dense, v.sparse), v.x,
                              v.typed({5, 1, 3})));
            v.y.assign(v.typed(Values(5, pad)));
            EXPECT_TRUE(gives(rocsparse_scatter(SparseHandle(), v.sparse, v.dense), v.y,
                              v.typed({1, pad, 3, pad, 5})));
        }
    }
}

TEST_F(SparseVectors, Axpyi) {
    for (const Type& type : lettered) {
        for (const bool device : {false, true}) {
            const Operands v(type, device ? one : zero);
            for (const double value : {2, 0}) {
                const Scalar alpha(type.native, value);
                EXPECT_TRUE(gives(v.run(SparseHandle(device), "axpyi", alpha.in(device)), v.y,
                                  v.typed({5, 2, 9, 4, 7})));
                v.x.assign({nan, nan, nan});
            }
        }
    }
}

TEST_F(SparseVectors, AxpbyScalesAllOfY) {
    for (const Type& type : lettered) {
        for (const bool device : {false, true}) {
            const auto axpby = [&](const Operands& v, double beta) {
                return rocsparse_axpby(SparseHandle(device), Scalar(type.native, 2).in(device),
                                       v.sparse, Scalar(type.native, beta).in(device), v.dense);
            };
            const Operands v(type, one, device ? i64 : i32);
            EXPECT_TRUE(gives(axpby(v, 3), v.y, v.typed({7, 6, 15, 12, 17})));

            const Operands empty(type, one, i32, 0);
            empty.y.assign(Values(5, nan));
            EXPECT_TRUE(gives(axpby(empty, 0), empty.y, Values(5, 0)));
        }
    }
}

/// What `reduce` leaves in its result, in both pointer modes.
template <class Reduce>
void expect_sum(waveblas_type type, Value expected, Reduce reduce) {
    const Buffer on_device(type, {pad});
    EXPECT_TRUE(gives(reduce(SparseHandle(true), on_device), on_device, {expected}));

    std::vector<std::byte> on_host(format_of(type).bytes(), std::byte{1});
    ASSERT_EQ(reduce(SparseHandle(), Pointer(on_host.data())), success);
    EXPECT_EQ(format_of(type).decode(format_of(type).load(on_host.data(), 0)), expected);
}

/// Of the real operands it is 16.
Value dot_product(waveblas_type type, bool conjugated) {
    if (!format_of(type).is_complex()) return 16;
    return conjugated ? Value(32, 0) : Value(0, 32);
}

void expect_dot(Type type, const char* family, bool conjugated) {
    const Operands v(type, one);
    expect_sum(
        type.native, dot_product(type.native, conjugated),
        [&](rocsparse_handle h, Pointer result) { return v.run(h, family, nullptr, result); });
    expect_sum(type.native, 0, [&](rocsparse_handle h, Pointer result) {
        return call(family, {.handle = h, .type = type.datatype, .result = result});
    });
}

TEST_F(SparseVectors, DotiAndDotci) {
    for (const Type& type : lettered) {
        expect_dot(type, "doti", false);
        if (format_of(type.native).is_complex()) expect_dot(type, "dotci", true);
    }
}

TEST_F(SparseVectors, Spvv) {
    std::vector<std::pair<Type, Type>> tuples{{bytes, integers}, {bytes, floats}};
    for (const Type& type : lettered) tuples.emplace_back(type, type);
    for (const auto& tuple : tuples) {
        const Type sum = tuple.second;
        for (const auto op : {N, T, H}) {
            if (op == T && format_of(sum.native).is_complex()) continue;
            const Operands v(tuple.first, one, op == N ? i32 : i64);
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
    const Buffer x(WAVEBLAS_F32, {1}), y(WAVEBLAS_F32, {pad});
    const Buffer below_base = indices({-1}, one);
    EXPECT_EQ(rocsparse_ssctr(SparseHandle(), 1, x, below_base, y, one), invalid_value);
    EXPECT_TRUE(y.holds({pad}));
}

}  // namespace
}  // namespace waveblas::clients::sparse::vectors
