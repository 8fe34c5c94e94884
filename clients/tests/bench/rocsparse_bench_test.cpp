#include <tuple>

#include "bench_fixture.hpp"
#include "harness/console.hpp"

namespace waveblas::clients::rocsparse_bench_test {
namespace {

class RocsparseBench : public Bench {
protected:
    Outcome run(const std::string& flags) const { return shell("rocsparse-bench " + flags); }

    Row row(const std::string& flags) const {
        const std::vector<std::string> lines = two_lines(run(flags));
        return row_of(words_of(lines[0]), words_of(lines[1]));
    }
};

TEST_F(RocsparseBench, PrintsUpstreamsColumnsAndDefaults) {
    const std::string tail =
        "GB/s        msec        iter        verified    function    import      ctype       "
        "itype       jtype       ";
    const std::tuple<const char*, const char*, const char*> samples[] = {
        {"-f sctr", "nnz_A       ", "32          "},
        {"", "size        nnz_A       alpha       GFlop/s     ",
         "128         32          1.00        "},
        {"-f dotci", "nnz_A       GFlop/s     ", "32          "},
        {"-f nnz --direction 1", "M           N           LD          nnz_A       dir_A       ",
         "128         128         128         327         column      "},
        {"-f csr2csc --action 1", "M           N           nnz_A       action      ",
         "128         128         327         sym         "},
        {"-f coosort", "M           N           nnz_A       permute     dir_A       ",
         "128         128         327         no          row         "},
        {"-f identity -n 7", "N           ", "7           "},
        {"-f coo2dense", "M           N           LD          nnz_A       ",
         "128         128         128         327         "},
        {"-f sparse_to_dense_csc --order 0 -m 2000 -n 100",
         "order       M           N           LD          nnz_A       ",
         "0           2000        100         128         200         "},
        {"-f gemmi --transposeB T -m 3 -n 50 --beta -0.5",
         "M           N           K           transA      transB      nnz_A       nnz_B       "
         "nnz_C       alpha       beta        GFlop/s     ",
         "3           50          128         NT          T           384         128         "
         "150         1.00        -0.50       "},
    };
    for (const auto& [flags, headings, values] : samples) {
        const std::vector<std::string> lines = two_lines(run(flags));

        EXPECT_EQ(lines[0], headings + tail);
        EXPECT_TRUE(lines[1].starts_with(values)) << lines[1];
    }
    EXPECT_TRUE(
        contains(two_lines(run("-f sctr -r z"))[1],
                 " 10          no          sctr        rand        f64_c       i32         i32 "));
}

TEST_F(RocsparseBench, ProductsNameTheirShapeAndAlgorithm) {
    const std::pair<const char*, const char*> samples[] = {
        {"-f cscmv -m 50 -n 20 --transposeA C --spmv_alg 3",
         "transA=CT M=50 N=20 nnz_A=20 alpha=1.00 beta=0.00 algorithm=csr_stream "},
        {"-f coomm -m 50 -n 3 -k 20 --transposeA T --beta 2 --spmm_alg 3",
         "M=50 N=3 K=20 nnz_A=20 alpha=1.00 beta=2.00 algorithm=coo_atomic "},
    };
    for (const auto& [flags, expected] : samples) {
        const std::vector<std::string> lines = two_lines(run(flags));
        const std::vector<std::string> headings = words_of(lines[0]), values = words_of(lines[1]);
        std::string pairs;
        for (size_t i = 0; headings.at(i) != "GFlop/s"; ++i)
            pairs += headings[i] + '=' + values.at(i) + ' ';

        EXPECT_EQ(pairs, expected);
    }
}

/// The sizes that the function at the start of `flags` reads.
std::string sizes_for(const std::string& flags) {
    if (flags.starts_with("identity")) return "-n 70";
    for (const char* on_vectors : {"gthr", "axpyi", "dot"}) {
        if (flags.starts_with(on_vectors)) return "-m 50";
    }
    return flags.find("mm") == 3 ? "-m 50 -n 70 -k 90" : "-m 50 -n 70";
}

// The drop-in's own tests cover each variant, so here the precisions take turns.
TEST_F(RocsparseBench, VerifiesVectorsProductsAndConversions) {
    int turn = 0;
    for (const char* flags : {
             "gthr --indexbaseA 1",
             "gthrz",
             "axpyi --alpha 2",
             "doti",
             "dotci",
             "csrmv --beta 2 --indextype m",
             "dotci --indexbaseA 1",
             "cscmv --transposeA C --indextype d --storage 1",
             "coomv --transposeA T --indexbaseA 1 --indextype m",
             "csrmv -n 50 --matrix_type 1",
             "csrmv -n 50 --matrix_type 2",
             "csrmm --transposeB C --orderC 0 --beta 2",
             "cscmm --transposeA T --orderB 0",
             "coomm --transposeB T --orderB 0 --indextype d",
             "csrmm_batched --batch_count_A 1 --batch_count_B 3 --batch_count_C 3",
             "cscmm_batched --batch_count_A 3 --batch_count_B 1 --batch_count_C 3",
             "coomm_batched --batch_count_A 2 --batch_count_B 2 --batch_count_C 2",
             "nnz",
             "nnz --direction 1",
             "dense2csr --indexbaseA 1",
             "dense2csc",
             "dense2coo",
             "dense_to_sparse_csr --order 0 --indextype m",
             "dense_to_sparse_csc --indextype d",
             "dense_to_sparse_coo --indexbaseA 1",
             "coo2csr --indexbaseA 1",
             "csr2coo",
             "csr2csc --indexbaseA 1",
             "csr2csc --action 1",
             "csrsort --indexbaseA 1",
             "cscsort",
             "coosort --indexbaseA 1",
             "coosort --direction 1",
             "identity",
             "check_matrix_csr --storage 1",
             "check_matrix_csc -n 50 --matrix_type 3 --uplo U",
             "check_matrix_coo -n 50 --matrix_type 1 --indexbaseA 1",
         }) {
        const std::string shared = "-v 1 -i 1 " + sizes_for(flags) + " -r ";

        EXPECT_EQ(row(shared + "sdcz"[turn++ % 4] + " -f " + flags)["verified"], "yes");
    }
}

TEST_F(RocsparseBench, VerifiesSctrGemmiAndToDenseInEveryPrecision) {
    for (const char* precision : {"s", "d", "c", "z"}) {
        for (const char* flags : {
                 "sctr -m 99 -z 40 --indexbaseA 1",
                 "gemmi --transposeB T -m 5 -k 90 --alpha 2 --beta 3 --indexbaseA 1 --storage 1",
                 "csr2dense -m 50 -n 70 --denseld 53",
                 "csc2dense -m 50 -n 70 --indexbaseA 1",
                 "coo2dense -m 50 -n 70",
                 "sparse_to_dense_csr -m 200 -n 70 --order 0 --indextype m",
                 "sparse_to_dense_csc -m 50 -n 70 --indextype d --indexbaseA 1",
                 "sparse_to_dense_coo -m 50 -n 70 --indextype d",
             }) {
            EXPECT_EQ(row(std::string("-v 1 -i 1 -r ") + precision + " -f " + flags)["verified"],
                      "yes");
        }
    }
}

// A rate and a time have two decimals each, which bounds the error of their product.
TEST_F(RocsparseBench, RatesFollowUpstreamsFormulas) {
    constexpr double side = 1000;
    constexpr double area = side * side;
    constexpr double entries = area / 50;
    const std::tuple<const char*, const char*, double> samples[] = {
        {"sctr -r z -m 1000000 -z 500000", "GB/s", 500000.0 * (4 + 2 * 16)},
        {"axpyi -m 1000000 -z 500000", "GB/s", 500000.0 * (4 + 3 * 4)},
        {"coomv -n 1000 --beta 1", "GB/s", 2 * entries * 4 + (entries + 3 * side) * 4},
        {"csrmm -n 1000 -k 1000 --beta 1", "GFlop/s", 2 * entries * side + area},
        {"dense2csr -n 1000 --denseld 1000", "GB/s",
         (area + entries) * 4 + entries * 4 + 3 * (side + 1) * 4},
        {"csr2csc -n 1000 -r d", "GB/s", (2 * side + 2 + 2 * entries) * 4 + 2 * entries * 8},
        {"gemmi -n 1000 -k 1000 --transposeB T --beta 1", "GFlop/s", 2 * entries * side + area},
        {"gemmi -n 1000 -k 1000 --transposeB T --beta 1", "GB/s",
         (side + 1) * 4 + entries * 4 + (entries + 3 * area) * 4},
        {"coo2dense -n 1000 --denseld 1000", "GB/s", 2 * entries * 4 + (entries + area) * 4},
        {"sparse_to_dense_csr -n 1000 --denseld 1000 -r d --indextype m", "GB/s",
         (side + 1) * 8 + entries * 4 + (2 * entries + area) * 8},
    };
    for (const auto& [flags, heading, count] : samples) {
        Row found = row(std::string("-i 1 -m 1000 -f ") + flags);
        const double rate = std::stod(found[heading]);
        const double milliseconds = std::stod(found["msec"]);

        EXPECT_NEAR(rate * milliseconds, count / 1e6, 0.005 * (rate + milliseconds + 0.005))
            << flags;
    }
}

TEST_F(RocsparseBench, TakesEachKindOfMatrix) {
    folder.write("a.mtx", "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 4\n2 1 1\n");
    folder.write("b.smtx",
                 "\xEF\xBB\xBF"
                 "3, 5, 4\r\n0 1 1 4\r\n\r\n4 0 2 3\r\n");
    const std::pair<const char*, const char*> samples[] = {
        {"--file b.smtx", "b 3 5 4"},
        {"--file a.mtx", "a 2 2 3"},
        {"--mtx a.mtx --matrices-dir .", "a 2 2 3"},
        {"--smtx b.smtx", "b 3 5 4"},
        {"--dimx 3 --dimy 4", "L2D 12 12 46"},
        {"--dimx 3 --dimy 4 --dimz 2", "L3D 24 24 280"},
        {"-m 6 -n 6 --diag_l -1 --diag_u 2", "tri 6 6 15"},
        {"-m 6 -n 6 --diag_ll -3 --diag_l -1 --diag_u 1 --diag_uu 2", "penta 6 6 23"},
        {"-m 10 -n 20", "rand 10 20 4"},
    };
    for (const auto& [flags, matrix] : samples) {
        Row found = row(std::string("-f csr2dense -v 1 ") + flags);

        EXPECT_EQ(found["import"] + ' ' + found["M"] + ' ' + found["N"] + ' ' + found["nnz_A"],
                  matrix);
    }
}

TEST_F(RocsparseBench, SaysWhatIsWrongWithAnSmtxFile) {
    folder.write("b.smtx", "2, 2, 2\n0 1 2\n0 2\n");

    EXPECT_TRUE(exits(run("-f csr2dense --smtx b.smtx"), 1,
                      "b.smtx:3: expected a column from 0 to 1, found 2"));
}

TEST_F(RocsparseBench, ExitsAsUpstreamDoesAndSaysWhy) {
    const std::tuple<const char*, int, const char*> samples[] = {
        {"-f coo2dense -m 129", 0, "--denseld is 128, less than 129"},
        {"-f csr2dense -m 129", 1, "--denseld is 128, less than 129"},
        {"-f dense2csr -m 129", 1, "--denseld is 128, less than 129"},
        {"-f csrmv --spmv_alg 1", 1, "rocsparse_spmv returned rocsparse_status_invalid_value"},
        {"-f csrmm_batched --batch_count_A 2", 1, "batch counts of A, B and C are 2, 128 and 128"},
        {"-f check_matrix_csr -m 9 --matrix_type 1", 1, "rocsparse_status_invalid_size"},
        {"-f gemmi", 1, "--transposeB T"},
        {"-f csr2dense --mtx none.mtx", 1, "none.mtx: No such file"},
        {"-f sctr -m -1", 6, "--sizem"},
        {"-f csrmm --matrix_type 1", 6, "--matrix_type would have no effect on this csrmm"},
        {"-f csrmv -z 99", 6, "--sizennz would have no effect"},
        {"-f sctr --indextype d", 6, "--indextype would have no effect"},
        {"-f sctr --dimx 3 --dimy 4", 6, "--dimx, --dimy would have no effect"},
        {"-f csrmv --dimx 3 --dimy 4 --diag_l -1 --diag_u 1", 6, "--diag_l, --diag_u would have"},
        {"-f sctr -r h", 6, "--precision"},
        {"-f sctr --indexbaseA 2", 6, "--indexbaseA"},
        {"-f csr2dense --diag_l -2 --diag_u 1 --diag_ll -1", 6, "--diag_ll must be below"},
        {"-f bsrsv --blockdim 2", 7, "waveblas has no function bsrsv. It has: sctr "},
        {"-f sctr -d 999", 255, "--device is 999"},
        {"-f sctr --colour", 2, "--colour"},
        {"-f sctr -i ten", 2, "--iters"},
        {"-f sctr --bench-x -m 10 20", 2, "sweep mode is not supported"},
        {"-f csr2dense --rocalution a.csr --mtx a.mtx", 2, "binary matrix files are not supported"},
        {"-f csr2dense --rocsparseio a", 2, "binary matrix files are not supported"},
        {"-f csr2dense --file a.bin", 2, "binary matrix files are not supported"},
    };
    for (const auto& [flags, status, message] : samples) {
        const Outcome outcome = run(flags);

        EXPECT_TRUE(exits(outcome, status, message));
        EXPECT_TRUE(result_lines(outcome).empty()) << flags;
    }
}

TEST_F(RocsparseBench, CheckMatrixFailsOnAFault) {
    folder.write("a.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 inf\n");

    EXPECT_TRUE(exits(run("-f check_matrix_csr --mtx a.mtx"), 1,
                      "the matrix has a fault: rocsparse_data_status 1"));
}

TEST_F(RocsparseBench, FailsOnAWrongResult) {
    EXPECT_TRUE(
        exits(shell(with_idle_routines + "rocsparse-bench -f sctr -v 1"), 1, "wrong result"));
}

}  // namespace
}  // namespace waveblas::clients::rocsparse_bench_test
