// The C++ layer of waveblas.hpp.
#include <bit>
#include <waveblas/waveblas.hpp>

#include "tests/support/fixture.hpp"

namespace {

struct UsersHalf {
    uint16_t bits;
};

}  // namespace

template <>
constexpr waveblas_type waveblas::datatype<UsersHalf>() {
    return WAVEBLAS_F16;
}

namespace waveblas::clients::cxx_header_test {
namespace {

static_assert(datatype<int8_t>() == WAVEBLAS_I8 && datatype<int>() == WAVEBLAS_I32);
static_assert(datatype<long>() == WAVEBLAS_I64 && datatype<long long>() == WAVEBLAS_I64);
static_assert(datatype<const float>() == WAVEBLAS_F32 && datatype<double>() == WAVEBLAS_F64);
static_assert(datatype<std::complex<float>>() == WAVEBLAS_C32);
static_assert(datatype<std::complex<double>>() == WAVEBLAS_C64);
static_assert(datatype<const UsersHalf>() == WAVEBLAS_F16);
static_assert(!std::is_convertible_v<waveblas::Handle, waveblas_handle>);
static_assert(!std::is_convertible_v<waveblas::Plan, waveblas_plan>);

#define EXPECT_SAME_VIEW(a, b) EXPECT_EQ(bytes_of(a), bytes_of(b))

/// The structs of the API have no padding.
template <class View>
auto bytes_of(const View& view) {
    return std::bit_cast<std::array<char, sizeof(View)>>(view);
}

TEST(CxxViews, AreThoseOfTheCConstructors) {
    float x[2]{};
    const int64_t wide[1]{};
    const int32_t narrow[2]{};
    const waveblas_type f32 = WAVEBLAS_F32;
    const waveblas_indexing mixed = waveblas_indexing_of(WAVEBLAS_I64, WAVEBLAS_I32, 1);
    EXPECT_SAME_VIEW(waveblas::scalar(2), waveblas_real(2));
    EXPECT_SAME_VIEW(waveblas::scalar(std::complex<float>(2, 3)), waveblas_complex(2, 3));
    EXPECT_SAME_VIEW(waveblas::device_scalar(x), waveblas_device_scalar(f32, x));
    EXPECT_SAME_VIEW(waveblas::device_ratio(-1, x, x + 1),
                     waveblas_device_ratio(f32, -1, x, x + 1));
    EXPECT_SAME_VIEW(waveblas::host_result(x), waveblas_host_result(f32, x));
    EXPECT_SAME_VIEW(waveblas::device_result(x), waveblas_device_result(f32, x));
    EXPECT_SAME_VIEW(waveblas::dense_vector(x, 3, 2), waveblas_dense_vector(f32, x, 3, 2));
    EXPECT_SAME_VIEW(waveblas::col_major(x, 2, 3, 4), waveblas_col_major(f32, x, 2, 3, 4));
    EXPECT_SAME_VIEW(waveblas::row_major(x, 2, 3, 4), waveblas_row_major(f32, x, 2, 3, 4));
    EXPECT_SAME_VIEW(waveblas::indexed_vector(5, 1, wide, x, 1),
                     waveblas_indexed_vector(f32, 5, 1, wide, x, waveblas_indexing64(1)));
    EXPECT_SAME_VIEW(waveblas::csr(2, 3, 4, wide, narrow, x, 1),
                     waveblas_csr(f32, 2, 3, 4, wide, narrow, x, mixed));
    EXPECT_SAME_VIEW(waveblas::csc(2, 3, 4, wide, narrow, x, 1),
                     waveblas_csc(f32, 2, 3, 4, wide, narrow, x, mixed));
    EXPECT_SAME_VIEW(waveblas::bsr(2, 4, 1, 2, narrow, narrow + 1, x),
                     waveblas_bsr(f32, 2, 4, 1, 2, narrow, narrow + 1, x, waveblas_indexing32(0)));
    EXPECT_SAME_VIEW(waveblas::ell(2, 3, 1, narrow, x, 1),
                     waveblas_ell(f32, 2, 3, 1, narrow, x, waveblas_indexing32(1)));
    EXPECT_SAME_VIEW(waveblas::coo(2, 3, 4, narrow, narrow + 1, x),
                     waveblas_coo(f32, 2, 3, 4, narrow, narrow + 1, x, waveblas_indexing32(0)));
}

using CxxHeader = DeviceTest;

TEST_F(CxxHeader, MultipliesWithOwnersThatHaveMoved) {
    const SparseArrays arrays(WAVEBLAS_CSR, WAVEBLAS_F64, 2, 2, {0, 2, 3}, {0, 1, 1}, {1, 2, 3});
    const Array x(WAVEBLAS_F64, {10, 100});
    const Array y(WAVEBLAS_F64, {nan, nan});
    const auto a = waveblas::csr(2, 2, 3, static_cast<const int*>(arrays.major.data()),
                                 static_cast<const int*>(arrays.minor.data()),
                                 static_cast<const double*>(arrays.values.data()));
    waveblas::Handle first;
    const waveblas::Handle owner = std::move(first);
    waveblas::Plan plan;
    EXPECT_EQ(static_cast<waveblas_plan>(plan), nullptr);
    plan = waveblas::Plan(owner, waveblas_create_spmv_plan, a);
    EXPECT_NE(static_cast<waveblas_plan>(plan), nullptr);
    owner.call(waveblas_spmv, waveblas::scalar(2), waveblas_sparse_planned(a, plan), x.part(0, 2),
               waveblas::scalar(0), y.part(0, 2));
    EXPECT_TRUE(y.holds({420, 600}));
}

TEST_F(CxxHeader, ThrowsTheStatusWithItsCause) {
    const waveblas::Handle owner;
    const auto expect_failure = [](const auto& call, waveblas_status status, const char* cause) {
        try {
            call();
            ADD_FAILURE() << "nothing was thrown for " << cause;
        } catch (const waveblas::Exception& failure) {
            EXPECT_EQ(failure.status(), status);
            EXPECT_STREQ(failure.what(), cause);
        }
    };
    const auto x = waveblas::dense_vector<float>(nullptr, -1);
    const auto a = waveblas::csr<int, int, float>(-1, 1, 0, nullptr, nullptr, nullptr);
    expect_failure([&] { owner.call(waveblas_scal, waveblas::scalar(2), x); },
                   WAVEBLAS_INVALID_SIZE, "scal: x.size is negative: -1");
    expect_failure([&] { waveblas::check(nullptr, waveblas_copy(nullptr, x, x)); },
                   WAVEBLAS_INVALID_HANDLE, "copy: handle is null");
    expect_failure([&] { const waveblas::Plan plan(owner, waveblas_create_spmv_plan, a); },
                   WAVEBLAS_INVALID_SIZE, "create_spmv_plan: a.rows is negative: -1");
}

}  // namespace
}  // namespace waveblas::clients::cxx_header_test
