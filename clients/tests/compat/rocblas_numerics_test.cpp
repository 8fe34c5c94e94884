// ROCBLAS_CHECK_NUMERICS.
#include "tests/compat/rocblas_support.hpp"

namespace waveblas::clients::blas::numerics {
namespace {

using BlasNumerics = NeedsDevice;
using Outcome = std::pair<rocblas_status, std::string>;

constexpr auto failed = rocblas_status_check_numerics_fail;
constexpr double subnormal = 0x1p-140;

/// `flags` are those for NaN, zero, Inf and subnormals.
std::string line(const std::string& function, const std::string& role, const std::string& flags) {
    return "Function name:\t" + function + " :- " + role + " :\t has_NaN " + flags[0] +
           " has_zero " + flags[1] + " has_Inf " + flags[2] + " has_denorm " + flags[3] + "\n";
}

template <class Call>
Outcome checked(const char* mode, Call call) {
    const ScopedVariable variable("ROCBLAS_CHECK_NUMERICS", mode);
    const BlasHandle h;
    rocblas_status status{};
    const std::string text = stderr_of([&] { status = call(h); });
    return {status, text};
}

Outcome scal(const char* mode, float alpha, const Buffer& x) {
    return checked(mode, [&](rocblas_handle h) { return rocblas_sscal(h, 2, &alpha, x, 2); });
}

Buffer spaced(double first, double second) {
    return {WAVEBLAS_F32, {first, nan, second}};
}

TEST_F(BlasNumerics, InfoReportsEveryScanAndSkipsGaps) {
    EXPECT_EQ(scal("1", 0, spaced(1, 2)),
              Outcome(success, line("rocblas_sscal", "Input", "0000") +
                                   line("rocblas_sscal", "Output", "0100")));
}

TEST_F(BlasNumerics, WarningsAreForAbnormalOperands) {
    EXPECT_EQ(scal("2", 2, spaced(0, 1)), Outcome(success, ""));
    EXPECT_EQ(scal("2", 0, spaced(inf, subnormal)),
              Outcome(success, line("rocblas_sscal", "Input", "0011") +
                                   line("rocblas_sscal", "Output", "1100")));
    EXPECT_EQ(scal("0", 2, spaced(nan, 1)), Outcome(success, ""));
}

TEST_F(BlasNumerics, AFailingInputStopsTheCall) {
    const Buffer x = spaced(1, nan);
    EXPECT_EQ(scal("4", 2, x), Outcome(failed, ""));
    EXPECT_TRUE(x.holds({1, nan, nan}));
}

TEST_F(BlasNumerics, AFailingOutputHasBeenWritten) {
    const Buffer x = spaced(1, 0x1p127);
    EXPECT_EQ(scal("06", 2, x), Outcome(failed, line("rocblas_sscal", "Output", "0010")));
    EXPECT_TRUE(x.holds({2, nan, inf}));
}

TEST_F(BlasNumerics, SubnormalsCanBeForgiven) {
    EXPECT_EQ(scal("4", 2, spaced(1, subnormal)), Outcome(failed, ""));
    EXPECT_EQ(scal("0xe", 2, spaced(1, subnormal)), Outcome(success, ""));
    EXPECT_EQ(scal("0xc", 2, spaced(1, inf)), Outcome(failed, ""));
}

TEST_F(BlasNumerics, NothingIsScannedAfterAQuickReturn) {
    EXPECT_EQ(scal("5", 1, spaced(nan, nan)), Outcome(success, ""));
}

TEST_F(BlasNumerics, ABatchGetsOneVerdict) {
    const Buffer x(WAVEBLAS_F16, {1, nan, 0x1p-20});
    const Members members(x, {0, 2});
    const float two = 2;
    EXPECT_EQ(checked("6",
                      [&](rocblas_handle h) {
                          return rocblas_scal_batched_ex_64(h, 1, &two, f32, members.data(), f16, 1,
                                                            2, f32);
                      }),
              Outcome(failed, line("rocblas_scal_batched_ex_64", "Input", "0001")));
}

TEST_F(BlasNumerics, GeamScansUnreadOperandsButNotNullOnes) {
    const Buffer a(WAVEBLAS_C32, {1, nan, 2});
    const Buffer b(WAVEBLAS_C32, {Value(1, inf), 0});
    const Buffer c(WAVEBLAS_C32, {nan, nan});
    const rocblas_float_complex one = 1;
    const rocblas_float_complex zero = 0;
    const auto geam = [&](Pointer unread) {
        return checked("1", [&](rocblas_handle h) {
            return rocblas_cgeam(h, H, N, 2, 1, &one, a, 2, &zero, unread, 2, c, 2);
        });
    };
    const std::string input = line("rocblas_cgeam", "Input", "0000");
    const std::string output = line("rocblas_cgeam", "Output", "0000");
    EXPECT_EQ(geam(b), Outcome(success, input + line("rocblas_cgeam", "Input", "0110") + output));
    EXPECT_EQ(geam(nullptr), Outcome(success, input + output));
}

TEST_F(BlasNumerics, GemmScansABAndCButNothingEmptyOrOfIntegers) {
    const Buffer a(WAVEBLAS_F32, {subnormal}), b(WAVEBLAS_F32, {0}), c(WAVEBLAS_F32, {inf});
    const Buffer d(WAVEBLAS_F32, {nan});
    const float one = 1;
    const auto gemm_ex = [&](int k, rocblas_datatype input, rocblas_datatype output) {
        return checked("1", [&](rocblas_handle h) {
            return rocblas_gemm_ex(h, T, N, 1, 1, k, &one, a, input, k, b, input, k, &one, c,
                                   output, 1, d, output, 1, output, standard, 0, 0);
        });
    };
    const auto input = [](const char* flags) { return line("rocblas_gemm_ex", "Input", flags); };
    const std::string c_and_d = input("0010") + line("rocblas_gemm_ex", "Output", "0010");
    EXPECT_EQ(gemm_ex(1, f32, f32), Outcome(success, input("0001") + input("0100") + c_and_d));
    EXPECT_EQ(gemm_ex(0, f32, f32), Outcome(success, c_and_d));
    EXPECT_EQ(gemm_ex(1, i8, i32), Outcome(success, ""));
    const auto sgemm = [&](rocblas_handle h) {
        return rocblas_sgemm(h, N, N, 1, 1, 1, &one, c, 1, c, 1, &one, b, 1);
    };
    EXPECT_EQ(checked("4", sgemm), Outcome(failed, ""));
    EXPECT_TRUE(b.holds({0}));
}

TEST_F(BlasNumerics, EachRoutineScansWhatItReadsAndThenWhatItWrites) {
    // Each operand has its own mark: x a NaN, y a zero and A an Inf, all in element 1.
    const std::tuple<const char*, const char*, const char*> samples[] = {
        {"saxpy", "1000 0100", "1000"},
        {"axpy_ex", "1000 0100", "1000"},
        {"scopy", "1000", "1000"},
        {"sswap", "1000 0100", "0100 1000"},
        {"sdot", "1000 0100", ""},
        {"snrm2", "1000", ""},
        {"sasum", "1000", ""},
        {"isamax", "1000", ""},
        {"isamin", "1000", ""},
        {"sgemv", "0010 1000 0100", "1000"},
        {"sger", "0010 1000 0100", "1000"},
        {"sdgmm", "0010 1000", "1000"}};
    for (const auto& [name, inputs, outputs] : samples) {
        const Buffer x(WAVEBLAS_F32, {1, nan});
        const Buffer y(WAVEBLAS_F32, {1, 0});
        const Buffer a(WAVEBLAS_F32, {1, inf, 1, 1});
        const Buffer c(WAVEBLAS_F32, Values(4, subnormal));
        const float two = 2;
        float result = 0;
        const Variant plain = variants(name).front();
        Arguments given{.m = 2,
                        .n = 2,
                        .alpha = &two,
                        .beta = &two,
                        .a = {a, 2},
                        .c = {c, 2},
                        .x = {x},
                        .y = {y},
                        .result = &result,
                        .types = types_of(f32)};
        const auto call = [&](rocblas_handle h) {
            given.handle = h;
            return plain.call(given);
        };
        const auto lines = [&](const char* role, const std::string& marks) {
            std::string text;
            for (size_t i = 0; i < marks.size(); i += 5) {
                text += line(plain.symbol, role, marks.substr(i, 4));
            }
            return text;
        };
        EXPECT_EQ(checked("1", call),
                  Outcome(success, lines("Input", inputs) + lines("Output", outputs)));
    }
}

TEST_F(BlasNumerics, NegativeAndZeroIncrementsScanTheirOwnElements) {
    const Buffer x(WAVEBLAS_F32, {nan, 1, nan, 0, nan});
    const Members members(x, {1});
    float sum = 0;
    const auto dot = [&](rocblas_handle h) {
        return rocblas_sdot_batched(h, 2, members.data(), -2, members.data(), 0, 1, &sum);
    };
    EXPECT_EQ(checked("1", dot),
              Outcome(success, line("rocblas_sdot_batched", "Input", "0100") +
                                   line("rocblas_sdot_batched", "Input", "0000")));
    EXPECT_EQ(sum, 1);
}

TEST_F(BlasNumerics, CaptureSkipsTheScans) {
    const ScopedVariable variable("ROCBLAS_CHECK_NUMERICS", "4");
    const Buffer x(WAVEBLAS_F32, {1, nan});
    const float two = 2;
    const Stream stream;
    const BlasHandle h;
    ASSERT_EQ(rocblas_set_stream(h, stream), success);
    const Graph graph(stream, [&] { EXPECT_EQ(rocblas_sscal(h, 2, &two, x, 1), success); });
    graph.launch();
    EXPECT_TRUE(x.holds({2, nan}));
}

}  // namespace
}  // namespace waveblas::clients::blas::numerics
