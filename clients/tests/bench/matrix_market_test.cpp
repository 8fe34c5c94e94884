#include "matrix_market/matrix_market.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include "scratch_folder.hpp"

namespace waveblas::clients::matrix_market {
namespace {

using Dense = std::vector<std::vector<Value>>;
using namespace std::complex_literals;

Dense dense(const Matrix& matrix) {
    Dense result(matrix.rows, std::vector<Value>(matrix.cols));
    for (int64_t row = 0; row < matrix.rows; ++row) {
        for (int64_t entry = matrix.offsets[row]; entry < matrix.offsets[row + 1]; ++entry) {
            result[row][matrix.columns[entry]] = matrix.values[entry];
        }
    }
    return result;
}

std::string file(const std::string& kind, const std::string& body) {
    return "%%MatrixMarket matrix " + kind + "\n" + body;
}

class MatrixMarket : public testing::Test {
protected:
    Matrix parse(const std::string& text) const { return read(folder.write("a.mtx", text)); }

    std::filesystem::path gzip(const std::string& text) const {
        auto path = folder.path() / "a.mtx.gz";
        gzFile out = gzopen(path.c_str(), "wb");
        gzputs(out, text.c_str());
        gzclose(out);
        return path;
    }

    /// The message, less the folder's name.
    std::string error(const std::filesystem::path& path,
                      double memory_limit = default_memory_limit) const {
        try {
            read(path, memory_limit);
        } catch (const Error& failure) {
            return std::string(failure.what()).substr(folder.path().string().size() + 1);
        }
        return "accepted";
    }

    ScratchFolder folder;
};

TEST_F(MatrixMarket, SortsRowsSumsRepeatsAndKeepsExplicitZeros) {
    const Matrix matrix =
        parse(file("coordinate real general", "3 4 5\n3 4 1\n1 3 0\n3 1 2\n3 4 10\n1 2 7\n"));

    EXPECT_EQ(matrix.offsets, (std::vector<int64_t>{0, 2, 2, 4}));
    EXPECT_EQ(matrix.columns, (std::vector<int64_t>{1, 2, 0, 3}));
    EXPECT_EQ(matrix.values, (std::vector<Value>{7, 0, 2, 11}));
    EXPECT_FALSE(matrix.is_complex);
}

TEST_F(MatrixMarket, MirrorsAllButTheDiagonal) {
    const Matrix matrix = parse(file("coordinate real symmetric", "2 2 2\n1 1 4\n2 1 1\n"));

    EXPECT_EQ(matrix.values, (std::vector<Value>{4, 1, 1}));
}

TEST_F(MatrixMarket, ReadsEachFormatFieldAndSymmetry) {
    const struct {
        const char* kind;
        const char* body;
        Dense expected;
    } samples[] = {
        {"coordinate integer general", "1 2 1\n1 2 -7\n", {{0, -7}}},
        {"coordinate pattern symmetric", "2 2 1\n2 1\n", {{0, 1}, {1, 0}}},
        {"coordinate real symmetric", "2 2 1\n1 2 5\n", {{0, 5}, {5, 0}}},
        {"coordinate real skew-symmetric", "2 2 1\n2 1 3\n", {{0, -3}, {3, 0}}},
        {"coordinate complex hermitian", "2 2 1\n2 1 1 2\n", {{0, 1. - 2i}, {1. + 2i, 0}}},
        {"coordinate complex symmetric", "2 2 1\n2 1 1 2\n", {{0, 1. + 2i}, {1. + 2i, 0}}},
        {"coordinate real general", "2 1 0\n", {{0}, {0}}},
        {"array real general", "0 3\n", {}},
        {"array real general", "2 3\n1\n2\n3\n0\n5\n6\n", {{1, 3, 5}, {2, 0, 6}}},
        {"array integer symmetric", "2 2\n1\n2\n3\n", {{1, 2}, {2, 3}}},
        {"array real skew-symmetric", "3 3\n1\n2\n3\n", {{0, -1, -2}, {1, 0, -3}, {2, 3, 0}}},
        {"array complex hermitian", "2 2\n1 0\n2 3\n4 0\n", {{1, 2. - 3i}, {2. + 3i, 4}}},
    };
    for (const auto& [kind, body, expected] : samples) {
        EXPECT_EQ(dense(parse(file(kind, body))), expected) << kind;
    }
}

TEST_F(MatrixMarket, ReadsTextAsPeopleSaveIt) {
    for (const char* text : {
             "%%MatrixMarket matrix coordinate real general\r\n1 2 1\r\n1 2 15\r\n",
             "%%MatrixMarket matrix coordinate real general\r1 2 1\r1 2 15\r",
             "\xEF\xBB\xBF%%MatrixMarket matrix coordinate real general\n1 2 1\n1 2 15",
             "\n %matrixmarket MATRIX Coordinate REAL General \n%\n\n1\t2  1\n% x\n1 2 15 % y\n\n",
             "%%MatrixMarket matrix coordinate real general\n+1 +2 +1\n+1 02 +15.\n",
         }) {
        EXPECT_EQ(dense(parse(text)), (Dense{{0, 15}})) << text;
    }
}

TEST_F(MatrixMarket, ReadsFortranExponentsAndExtremeValues) {
    const Matrix matrix = parse(file(
        "array real general", "8 1\n1.5D+03\n-.25d-1\n1.5-300\n2E2\n5e-324\n1e-999\n-Inf\nNaN\n"));

    ASSERT_EQ(matrix.values.size(), 7U);
    EXPECT_EQ(std::vector(matrix.values.begin(), matrix.values.end() - 1),
              (std::vector<Value>{1500, -0.025, 1.5e-300, 200, 5e-324, -HUGE_VAL}));
    EXPECT_TRUE(std::isnan(matrix.values.back().real()));
}

TEST_F(MatrixMarket, CountsLinesAcrossBuffers) {
    constexpr int entries = 400'000;
    for (const char* padding : {"", " ", "  ", "   ", "    "}) {  // One of them splits a CRLF.
        std::string body = "1 1 " + std::to_string(entries) + padding + "\r\n";
        for (int entry = 0; entry < entries; ++entry) body += "1 1\r\n";
        const std::string text = file("coordinate pattern general", body);

        EXPECT_EQ(dense(read(gzip(text))), (Dense{{entries}}));
        EXPECT_EQ(error(folder.write("a.mtx", text + "1 1")),
                  "a.mtx:400003: more entries than the 400000 that the header gives");
    }
}

TEST_F(MatrixMarket, NamesTheFileTheLineAndTheCause) {
    const std::string real = file("coordinate real general", "");
    const std::pair<std::string, const char*> samples[] = {
        {"", "1: the file is empty"},
        {"2 2 1\n", "1: expected the banner %%MatrixMarket, found \"2\""},
        {file("list real general", ""),
         "1: expected a format (coordinate or array), found \"list\""},
        {file("array pattern general", ""),
         "1: an array has values, so its field cannot be pattern"},
        {real + "% comment\n", "2: the file ends before its sizes"},
        {real + "2 -2 0\n", "2: the number of columns is negative: -2"},
        {real + "2 2 2\n1 1 1\n", "3: the file ends after 1 of 2 entries"},
        {real + "2 2 1\n1 1", "3: the line ends before a value"},
        {real + "2 2 1\n0 1 1\n", "3: expected a row from 1 to 2, found 0"},
        {real + "2 2 1\n1 3 1\n", "3: expected a column from 1 to 2, found 3"},
        {real + "2 2 1\n1.5 1 1\n", "3: expected a row, found \"1.5\""},
        {real + "2 2 1\n1 1 1,5\n", "3: expected a value, found \"1,5\""},
        {real + "2 2 1\n1 1 1-2\n", "3: expected a value, found \"1-2\""},
        {real + "2 2 1\n1 1 1 2\n", "3: expected the end of the line, found \"2\""},
        {real + "2 2 1\n1 1 1e999\n",
         "3: expected a value within the range of a double, found \"1e999\""},
        {real + "99999999999999999999 1 0\n",
         "2: expected the number of rows within 64 bits, found \"99999999999999999999\""},
        {real + std::string(2'000'000, '%'), "1: the next line is longer than 1 MiB"},
        {file("coordinate real symmetric", "2 3 0\n"),
         "2: a matrix with a symmetry must be square, not 2 x 3"},
        {file("coordinate real symmetric", "2 2 2\n2 1 1\n1 2 1\n"),
         "4: entries lie on both sides of the diagonal: list one triangle, or call the matrix "
         "general"},
    };
    for (const auto& [text, message] : samples) {
        EXPECT_EQ(error(folder.write("a.mtx", text)), std::string("a.mtx:") + message);
    }
    EXPECT_EQ(error(folder.path() / "none.mtx"), "none.mtx: No such file or directory");
}

TEST_F(MatrixMarket, RefusesAHeaderThatClaimsTooMuch) {
    const std::string many_entries = file("coordinate real general", "9 9 100000000\n1 1 1\n");
    const std::string many_rows = file("coordinate real general", "1000000000000 1 0\n");

    EXPECT_EQ(error(folder.write("a.mtx", many_entries)),
              "a.mtx:2: the file is too short to hold 100000000 entries");
    EXPECT_EQ(error(gzip(many_entries)),
              "a.mtx.gz:2: the file is too short to hold 100000000 entries");
    EXPECT_EQ(error(folder.write("a.mtx", file("array real general", "4294967296 4294967296\n"))),
              "a.mtx:2: the file is too short to hold 18446744073709551616 entries");
    EXPECT_EQ(error(folder.write("a.mtx", many_rows), 2e9),
              "a.mtx:2: 1000000000000 x 1 with 0 entries needs 8000.0 GB; the limit is 2 GB");
}

TEST_F(MatrixMarket, RefusesAGzipStreamThatLacksItsEnd) {
    const auto path = gzip(file("array real general", "1 1\n15\n"));
    std::filesystem::resize_file(path, std::filesystem::file_size(path) - 4);

    EXPECT_EQ(error(path), "a.mtx.gz:2: the gzip stream is cut short");
}

TEST_F(MatrixMarket, ReadsBackWhatItWrites) {
    const Dense values{{0.1, 1e-300 + 1i / 3.0, 0}, {-2, 0, 1e300i}};
    std::ostringstream out;

    write_array(out, 2, 3, true, [&](int64_t row, int64_t col) { return values[row][col]; });

    EXPECT_EQ(dense(parse(out.str())), values);
}

}  // namespace
}  // namespace waveblas::clients::matrix_market
