// ROCSPARSE_LAYER and its paths.
#include "tests/compat/rocsparse_support.hpp"
#include "tests/support/scoped_variable.hpp"
#include "tests/support/stream.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseLogs = CompatTest;

TEST_F(SparseLogs, SctrAndScatter) {
    EXPECT_EQ(traced([](rocsparse_handle h) {
                  rocsparse_dsctr(h, -3, at(0xa0), at(0xb0), nullptr, one);
              }),
              "\nrocsparse_dsctr,-3,0xa0,0xb0,0,1");
    const Spvec x(rocsparse_create_spvec_descr, 4, 0, at(0xb0), at(0xa0), i64, zero,
                  rocsparse_datatype_i8_r);
    const Dnvec y(rocsparse_create_dnvec_descr, 4, at(0xc0), rocsparse_datatype_i8_r);
    EXPECT_EQ(
        traced([&](rocsparse_handle h) { rocsparse_scatter(h, x, y); }),
        "\nrocsparse_scatter," + hex(x) + "," + hex(y) + "\nrocsparse_Xsctr,0,0xa0,0xb0,0xc0,0");
}

TEST_F(SparseLogs, GemmiReadsItsScalarsWhereTheyAre) {
    const Descr descr;
    const Scalar alpha(WAVEBLAS_C32, {1, 2});
    const Scalar beta(WAVEBLAS_C32, 0.25);
    for (const bool device : {false, true}) {
        const auto gemmi = [&](rocsparse_handle h) {
            rocsparse_cgemmi(h, N, T, 0, 5, 3, 8, alpha.in(device), at(0xa0), 2, descr, at(0xb0),
                             at(0xc0), at(0xd0), beta.in(device), at(0xe0), 4);
        };
        EXPECT_EQ(traced(gemmi, device), "\nrocsparse_Xgemmi,111,112,0,5,3,8,1,2,0xa0,2," +
                                             hex(descr) + ",0xb0,0xc0,0xd0,0.25,0,0xe0,4");
    }
}

TEST_F(SparseLogs, ScalarsOutOfReachAreNan) {
    const Array beta(WAVEBLAS_F32, {2});
    const Stream stream;
    const auto captured = [&](rocsparse_handle h) {
        rocsparse_set_stream(h, stream);
        const Graph graph(stream, [&] {
            rocsparse_sgemmi(h, N, T, 0, 1, 2, 3, nullptr, nullptr, 4, nullptr, nullptr, nullptr,
                             nullptr, Pointer(beta), nullptr, 5);
        });
    };
    EXPECT_EQ(traced(captured, true),
              "\nrocsparse_set_stream," + hex(stream) +
                  "\nrocsparse_sgemmi,111,112,0,1,2,3,nan,0,4,0,0,0,0,nan,0,5");
}

TEST_F(SparseLogs, Conversions) {
    const auto typed = [](rocsparse_handle h) {
        rocsparse_scsr2dense(h, 3, 5, nullptr, at(0xb0), at(0xc0), at(0xd0), at(0xe0), 4);
        rocsparse_zcsc2dense(h, 3, 5, nullptr, at(0xb0), at(0xc0), at(0xd0), at(0xe0), 4);
        rocsparse_scoo2dense(h, 3, 5, 8, nullptr, at(0xb0), at(0xc0), at(0xd0), at(0xe0), 4);
    };
    EXPECT_EQ(traced(typed),
              "\nrocsparse_csr2dense,3,5,0,0xe0,4,0xb0,0xc0,0xd0"
              "\nrocsparse_csc2dense,3,5,0,0xe0,4,0xb0,0xc0,0xd0"
              "\nrocsparse_scoo2dense,3,5,8,0,0xb0,0xc0,0xd0,0xe0,4");

    const Spmat a(rocsparse_create_csc_descr, 3, 0, 0, at(0xc0), at(0xd0), at(0xb0), i32, i32, zero,
                  f32);
    const Dnmat b(rocsparse_create_dnmat_descr, 3, 0, 4, at(0xe0), f32, by_column);
    const std::string start = "\nrocsparse_sparse_to_dense," + hex(a) + "," + hex(b) + ",0,";
    size_t size = 0;
    EXPECT_EQ(traced([&](rocsparse_handle h) {
                  rocsparse_sparse_to_dense(h, a, b, default_alg, &size, nullptr);
              }),
              start + hex(&size) + ",0");
    const std::string converted = traced([&](rocsparse_handle h) {
        rocsparse_sparse_to_dense(h, a, b, default_alg, nullptr, at(0xf0));
    });
    EXPECT_TRUE(converted.starts_with(start + "0,0xf0\nrocsparse_csc2dense,3,0,0x")) << converted;
    EXPECT_TRUE(converted.ends_with(",0xe0,4,0xb0,0xc0,0xd0")) << converted;
}

TEST_F(SparseLogs, SettingsGoToTheTraceFileAndTheOtherFilesStayEmpty) {
    const TestFile trace(".trace");
    const TestFile bench(".bench");
    const TestFile debug(".debug");
    const ScopedVariable layer("ROCSPARSE_LAYER", "7");
    const ScopedVariable trace_path("ROCSPARSE_LOG_TRACE_PATH", trace.path());
    const ScopedVariable bench_path("ROCSPARSE_LOG_BENCH_PATH", bench.path());
    const ScopedVariable debug_path("ROCSPARSE_LOG_DEBUG_PATH", debug.path());
    rocsparse_set_stream(SparseHandle(), nullptr);
    char revision[64];
    {
        const SparseHandle h(true);
        rocsparse_pointer_mode mode{};
        hipStream_t stream = nullptr;
        int version = 0;
        rocsparse_get_pointer_mode(h, &mode);
        rocsparse_get_stream(h, &stream);
        rocsparse_get_version(h, &version);
        rocsparse_get_git_rev(h, revision);
    }
    EXPECT_EQ(
        trace.text(),
        std::string(
            "\nrocsparse_create_handle\nrocsparse_set_pointer_mode,1\nrocsparse_get_pointer_mode,1"
            "\nrocsparse_get_stream,0\nrocsparse_get_version,300300\nrocsparse_get_git_rev,") +
            revision + "\nrocsparse_destroy_handle");
    EXPECT_EQ(bench.text(), "");
    EXPECT_EQ(debug.text(), "");
}

TEST_F(SparseLogs, AFileThatCannotBeOpenedIsReported) {
    const ScopedVariable layer("ROCSPARSE_LAYER", "1");
    const ScopedVariable path("ROCSPARSE_LOG_TRACE_PATH", ".");
    EXPECT_EQ(
        stderr_of([] { const SparseHandle h; }),
        "waveblas: cannot open ROCSPARSE_LOG_TRACE_PATH '.': Is a directory; logging to stderr\n"
        "\nrocsparse_create_handle\nrocsparse_destroy_handle");
}

}  // namespace
}  // namespace waveblas::clients::sparse
