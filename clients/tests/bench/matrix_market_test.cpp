#include "matrix_market/matrix_market.hpp"

#include <gtest/gtest.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <locale>
#include <map>
#include <sstream>
#include <tuple>
#include <vector>

#include "harness/random.hpp"
#include "harness/temporary_folder.hpp"
#include "matrix_market/scanner.hpp"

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

std::vector<Value> values_of(const Matrix& matrix) {
    std::vector<Value> result(matrix.values.size());
    for (size_t entry = 0; entry < result.size(); ++entry) result[entry] = matrix.values[entry];
    return result;
}

std::string file(const std::string& kind, const std::string& body) {
    return "%%MatrixMarket matrix " + kind + "\n" + body;
}

class MatrixMarket : public testing::Test {
protected:
    Matrix parse(const std::string& text) const { return read(folder.write("a.mtx", text)); }

    std::filesystem::path gzip(const std::string& text, const char* mode = "wb") const {
        auto path = folder.path() / "a.mtx.gz";
        gzFile out = gzopen(path.c_str(), mode);
        gzwrite(out, text.data(), text.size());
        gzclose(out);
        return path;
    }

    /// The message, less the folder's name.
    std::string error(const std::filesystem::path& path, double memory_limit = default_memory_limit,
                      decltype(&read) reader = read) const {
        try {
            reader(path, memory_limit);
        } catch (const Error& failure) {
            return std::string(failure.what()).substr(folder.path().string().size() + 1);
        }
        return "accepted";
    }

    TemporaryFolder folder;
};

TEST_F(MatrixMarket, SortsRowsSumsRepeatsAndKeepsExplicitZeros) {
    const Matrix matrix =
        parse(file("coordinate real general", "3 4 5\n3 4 1\n1 3 0\n3 1 2\n3 4 10\n1 2 7\n"));

    EXPECT_EQ(matrix.offsets, (HostVector<int64_t>{0, 2, 2, 4}));
    EXPECT_EQ(matrix.columns, (HostVector<int64_t>{1, 2, 0, 3}));
    EXPECT_EQ(values_of(matrix), (std::vector<Value>{7, 0, 2, 11}));
    EXPECT_FALSE(matrix.is_complex);
}

TEST_F(MatrixMarket, MirrorsAllButTheDiagonal) {
    const Matrix matrix = parse(file("coordinate real symmetric", "2 2 2\n1 1 4\n2 1 1\n"));

    EXPECT_EQ(values_of(matrix), (std::vector<Value>{4, 1, 1}));
}

TEST_F(MatrixMarket, SumsRepeatsInTheOrderOfTheFileOnBothSides) {
    std::string body = "2 2 121\n";
    for (int repeat = 0; repeat < 40; ++repeat) body += "2 1 1e20\n2 1 1\n2 1 -1e20\n";

    EXPECT_EQ(dense(parse(file("coordinate real symmetric", body + "1 1 4\n"))),
              (Dense{{4, 0}, {0, 0}}));
}

TEST_F(MatrixMarket, AssemblesEntriesInAnyOrder) {
    using Position = std::pair<int64_t, int64_t>;
    const Random random(1);
    int64_t draws = 0;
    for (const int64_t size : {9, 70'000}) {  // One digit of the sort, and four.
        std::vector<Position> listed(300);
        for (auto& [row, col] : listed) {
            row = random.below(size, draws++);
            col = random.below(row + 1, draws++);
        }
        const auto check = [&](const char* order, bool is_upper, bool is_symmetric) {
            std::map<Position, Value> expected;
            std::ostringstream body;
            body << size << ' ' << size << ' ' << listed.size() << '\n';
            for (auto [row, col] : listed) {
                if (is_upper) std::swap(row, col);
                const auto value = static_cast<double>(random.below(100, draws++));
                body << row + 1 << ' ' << col + 1 << ' ' << value << '\n';
                expected[{row, col}] += value;
                if (is_symmetric && row != col) expected[{col, row}] += value;
            }
            const Matrix matrix =
                parse(file(is_symmetric ? "coordinate real symmetric" : "coordinate real general",
                           body.str()));

            ASSERT_EQ(matrix.values.size(), expected.size()) << order;
            int64_t slot = 0;
            for (const auto& [position, value] : expected) {
                const auto [row, col] = position;
                ASSERT_TRUE(slot >= matrix.offsets[row] && slot < matrix.offsets[row + 1]) << order;
                ASSERT_EQ(matrix.columns[slot], col) << order;
                ASSERT_EQ(matrix.values[slot++], value) << order;
            }
        };
        for (const char* order : {"shuffled", "sorted"}) {
            for (const bool is_upper : {false, true}) {  // Sorted, that is by column.
                check(order, is_upper, false);
                check(order, is_upper, true);
            }
            std::ranges::sort(listed);
        }
    }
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

TEST_F(MatrixMarket, PlacesEachElementOfAnArrayOfSeveralBands) {
    const auto check = [&](const std::string& symmetry, int rows, int cols) {
        const bool is_general = symmetry == "general";
        const bool is_skew = symmetry == "skew-symmetric";
        Dense expected(rows, std::vector<Value>(cols));
        std::ostringstream body;
        body << rows << ' ' << cols << '\n';
        for (int col = 0; col < cols; ++col) {
            for (int row = is_general ? 0 : col + int{is_skew}; row < rows; ++row) {
                const double value = (row + col) % 3 == 1 ? 0 : 100 * row + col + 1;
                body << value << '\n';
                expected[row][col] = value;
                if (!is_general) expected[col][row] = is_skew ? -value : value;
            }
        }
        const Matrix matrix = parse(file("array real " + symmetry, body.str()));

        EXPECT_EQ(dense(matrix), expected) << symmetry << ' ' << rows << " x " << cols;
        EXPECT_EQ(std::ranges::count(values_of(matrix), 0.0), 0);
        EXPECT_EQ(std::ssize(matrix.columns), matrix.offsets.back());
    };
    for (const int rows : {0, 1, 2, 7, 16, 17, 43}) {
        for (const int cols : {0, 1, 40}) check("general", rows, cols);
        check("symmetric", rows, rows);
        check("skew-symmetric", rows, rows);
    }
}

TEST_F(MatrixMarket, RoundsDecimalsOfEveryLengthAndScaleAsStrtodDoes) {
    const Random random(1);
    int64_t draws = 0;
    std::vector<std::string> words = {"-0", "-0.", "0.0", "18446744073709551617"};
    for (int length = 1; length <= 22; ++length) {
        for (int point = 0; point <= length + 1; ++point) {
            for (const char* sign : {"", "-", "+"}) {
                std::string digits(length, '0');
                for (char& digit : digits) digit += random.below(10, draws++);
                if (point <= length) digits.insert(point, 1, '.');
                words.push_back(sign + digits);
            }
        }
    }
    for (const std::string& significand : std::vector(words)) {
        for (const char* mark : {"e", "E+", "d-", "D-0"}) {
            words.push_back(significand + mark + std::to_string(random.below(40, draws++)));
        }
    }
    std::ostringstream body;
    body << words.size() << " 1 " << words.size() << '\n';
    for (size_t row = 0; row < words.size(); ++row) body << row + 1 << " 1 " << words[row] << '\n';

    const Matrix matrix = parse(file("coordinate real general", body.str()));

    for (size_t row = 0; row < words.size(); ++row) {
        std::string in_c = words[row];
        std::ranges::replace_if(in_c, [](char c) { return c == 'd' || c == 'D'; }, 'e');
        const double expected = std::strtod(in_c.c_str(), nullptr);
        EXPECT_EQ(matrix.values[row].real(), expected) << words[row];
        EXPECT_EQ(std::signbit(matrix.values[row].real()), std::signbit(expected)) << words[row];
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

    const std::vector<Value> values = values_of(matrix);
    ASSERT_EQ(values.size(), 7U);
    EXPECT_EQ(std::vector(values.begin(), values.end() - 1),
              (std::vector<Value>{1500, -0.025, 1.5e-300, 200, 5e-324, -HUGE_VAL}));
    EXPECT_TRUE(std::isnan(values.back().real()));
}

TEST_F(MatrixMarket, TellsUnderflowFromOverflowByTheValue) {
    const std::string zeros(400, '0');
    const std::string header = file("coordinate real general", "1 1 1\n1 1 ");

    EXPECT_EQ(dense(parse(header + "0." + zeros + "1")), (Dense{{0}}));
    EXPECT_EQ(dense(parse(header + "1D-99999999999999999999")), (Dense{{0}}));
    EXPECT_EQ(error(folder.write("a.mtx", header + "1" + zeros + "e-1")),
              "a.mtx:3: expected a value within the range of a double, found \"1" +
                  zeros.substr(0, 39) + '"');
}

/// Makes numbers look German to C and to C++. Few machines have such a locale, so it builds one.
class DecimalComma {
public:
    explicit DecimalComma(const TemporaryFolder& folder) {
        folder.write("source",
                     "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                     "END LC_NUMERIC\n");
        folder.write("charmap",
                     "<code_set_name> ASCII\n<escape_char> /\n"
                     "CHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
        setenv("LOCPATH", folder.path().c_str(), 1);
        // Its status complains of the missing categories.
        std::ignore =
            std::system("cd \"$LOCPATH\" && localedef --quiet -c -f ./charmap -i source ./comma");
        std::locale::global(std::locale(std::locale::classic(), new Punctuation));
        std::setlocale(LC_NUMERIC, "comma");
        unsetenv("LOCPATH");
    }
    DecimalComma(const DecimalComma&) = delete;
    DecimalComma& operator=(const DecimalComma&) = delete;
    ~DecimalComma() { std::locale::global(std::locale::classic()); }

private:
    struct Punctuation : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
};

TEST_F(MatrixMarket, IgnoresADecimalCommaInTheLocale) {
    const DecimalComma locale(folder);
    ASSERT_EQ(std::to_string(1.5), "1,500000");
    std::ostringstream out;

    write_array(out, 1000, 1, false, [](int64_t, int64_t) { return 1234.5; });

    EXPECT_TRUE(out.str().starts_with(file("array real general", "1000 1\n1234.5\n")));
    EXPECT_EQ(dense(parse(file("array real general", "1 3\n1.250\n2.5D1\n1.5e-999\n"))),
              (Dense{{1.25, 25, 0}}));
    EXPECT_EQ(error(folder.write("a.mtx", file("array real general", "1 1\n1,5\n"))),
              "a.mtx:3: expected a value, found \"1,5\"");
}

TEST_F(MatrixMarket, ReadsTheSameWhereverABufferEnds) {
    const std::string text = file("coordinate complex general",
                                  "% x y\r\n1 20 3\r\n\r\n1  12 1.5D1 -25 % z\r\n"
                                  "1 13 10e-01 20\r\n +1 14 .25 125\n");
    for (size_t split = 0; split <= text.size(); ++split) {
        const std::string padded = std::string(Scanner::buffer_bytes - split, ' ') + text;
        const Matrix matrix = parse(padded);

        EXPECT_EQ(matrix.columns, (HostVector<int64_t>{11, 12, 13})) << split;
        EXPECT_EQ(values_of(matrix), (std::vector<Value>{15. - 25i, 1. + 20i, .25 + 125i}))
            << split;
        EXPECT_EQ(error(folder.write("a.mtx", padded + "1")),
                  "a.mtx:8: more entries than the 3 that the header gives");
    }
}

TEST_F(MatrixMarket, ReadsAPipe) {
    const std::string text = file("array real general", "1 1\n15");
    int ends[2];
    ASSERT_EQ(pipe(ends), 0);
    ASSERT_EQ(write(ends[1], text.data(), text.size()), std::ssize(text));
    close(ends[1]);

    EXPECT_EQ(dense(read("/dev/fd/" + std::to_string(ends[0]))), (Dense{{15}}));
    close(ends[0]);
}

TEST_F(MatrixMarket, CountsLinesAcrossBuffers) {
    constexpr int entries = 40'000;
    for (const char* padding : {"", " ", "  ", "   ", "    "}) {  // One of them splits a CRLF.
        std::string body = "1 1 " + std::to_string(entries) + padding + "\r\n";
        for (int entry = 0; entry < entries; ++entry) body += "1 1\r\n";
        const std::string text = file("coordinate pattern general", body);

        EXPECT_EQ(dense(read(gzip(text))), (Dense{{entries}}));
        EXPECT_EQ(error(folder.write("a.mtx", text + "1 1")),
                  "a.mtx:40003: more entries than the 40000 that the header gives");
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
        {real + "2 -2 0\n", "2: expected the number of columns to be 0 or more, found -2"},
        {real + "2 2 2\n1 1 1\n", "3: the file ends after 1 of 2 entries"},
        {real + "2 2 1\n1 1", "3: the line ends before a value"},
        {real + "2 2 1\n0 1 1\n", "3: expected a row from 1 to 2, found 0"},
        {real + "2 2 1\n1 3 1\n", "3: expected a column from 1 to 2, found 3"},
        {real + "2 2 1\n1.5 1 1\n", "3: expected a row, found \"1.5\""},
        {real + "2 2 1\n1 1 1,5\n", "3: expected a value, found \"1,5\""},
        {real + "2 2 1\n1 1 -\n", "3: expected a value, found \"-\""},
        {real + "2 2 1\n1 1 +-1\n", "3: expected a value, found \"+-1\""},
        {real + "2 2 1\n1 1 .e1\n", "3: expected a value, found \".e1\""},
        {real + "2 2 1\n1 1 1e+-1\n", "3: expected a value, found \"1e+-1\""},
        {real + "2 2 1\n1 1 1" + '\0' + "2\n", R"(3: expected a value, found "1\x002")"},
        {real + "2 2 1\n1 1 1.2.3\n", "3: expected a value, found \"1.2.3\""},
        {real + "2 2 1\n18446744073709551617 1 1\n",
         "3: expected a row within 64 bits, found \"18446744073709551617\""},
        {real + "2 2 1\n1 1 1-2\n", "3: expected a value, found \"1-2\""},
        {real + "2 2 1\n1 1 1 2\n", "3: expected the end of the line, found \"2\""},
        {real + "2 2 1\n1 1 1e999\n",
         "3: expected a value within the range of a double, found \"1e999\""},
        {real + "99999999999999999999 1 0\n",
         "2: expected the number of rows within 64 bits, found \"99999999999999999999\""},
        {real + std::string(70'000, '%'), "2: a word is longer than 64 KiB"},
        {real + "2 2 1\n1 1 1.5e", "3: expected a value, found \"1.5e\""},
        {real + "2 2 1\n1 1 \x1B\xFF", R"(3: expected a value, found "\x1b\xff")"},
        {"\xFF\xFE%", "1: the text is in UTF-16; save it as UTF-8"},
        {std::string(257, '\0') + "ustar",
         "1: this is a tar archive; unpack it, and name the matrix inside"},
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
    EXPECT_EQ(error(folder.path() / "."), ".:1: Is a directory");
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
              "a.mtx:2: 1000000000000 x 1 with 0 entries needs 8000 GB; the limit is 2 GB");
    EXPECT_EQ(
        error(folder.write("a.mtx", many_rows), 1e15),
        "a.mtx:2: 1000000000000 x 1 is too large: a file may have 4294967295 rows and columns");
    EXPECT_EQ(
        error(folder.write("a.mtx", file("coordinate real general", "1 2000000000 1\n1 1 1"))),
        "a.mtx:2: 1 x 2000000000 with 1 entries needs 16 GB; the limit is 8 GB");
    EXPECT_EQ(error(gzip(file("coordinate real symmetric", "9 9 1000\n")), 5e4),
              "a.mtx.gz:2: 9 x 9 with 1000 entries needs 7.2144e-05 GB; the limit is 5e-05 GB");
}

TEST_F(MatrixMarket, RefusesAGzipStreamThatIsCutAnywhere) {
    const std::string text = file("array real general", "2 1\n15\n2.53125\n");
    // The second can be cut where a buffer ends, which leaves a number that looks whole.
    for (const size_t padding : {size_t{0}, Scanner::buffer_bytes + 3 - text.size()}) {
        const auto path = gzip(std::string(padding, ' ') + text);
        constexpr size_t magic_bytes = 2;
        for (size_t size = std::filesystem::file_size(path) - 1; size >= magic_bytes; --size) {
            std::filesystem::resize_file(path, size);

            EXPECT_TRUE(error(path).ends_with(": the gzip stream is cut short")) << error(path);
        }
    }
}

TEST_F(MatrixMarket, BlamesTheGzipStreamForDamageToIt) {
    std::string body = "100000 1\n7\n";
    for (int entry = 1; entry < 100'000; ++entry) body += "15\n";
    gzip(file("array real general", body), "wb0");  // Stored as it is, so the text can be changed.
    const std::string bytes = folder.read("a.mtx.gz");

    for (const char damage : {'8', 'x'}) {  // One still parses; only the checksum tells.
        std::string damaged = bytes;
        damaged[damaged.find("\n7\n") + 1] = damage;
        const std::string message = error(folder.write("a.mtx.gz", damaged));

        EXPECT_TRUE(message.ends_with(": the gzip stream is corrupt")) << message;
    }
}

TEST_F(MatrixMarket, ReadsSmtxWithLinesOfAnyLength) {
    constexpr int length = 30'000;
    std::string text =
        "\xEF\xBB\xBF"
        "3,30000, 30002\r\n0 2 2\t30002\r\n\r\n4 0";
    for (int col = 0; col < length; ++col) text.append(" ").append(std::to_string(col));

    for (const auto& path : {folder.write("a.smtx", text), gzip(text)}) {
        const Matrix matrix = read_smtx(path);

        EXPECT_EQ(matrix.cols, length);
        ASSERT_EQ(matrix.offsets, (HostVector<int64_t>{0, 2, 2, length + 2}));
        EXPECT_EQ(matrix.columns[0], 0);
        EXPECT_EQ(matrix.columns[1], 4);
        EXPECT_EQ(matrix.columns.back(), length - 1);
    }
}

TEST_F(MatrixMarket, NamesTheLineAndTheCauseInAnSmtxFile) {
    const std::pair<const char*, const char*> samples[] = {
        {"", "1: the file ends before the number of rows"},
        {"%%MatrixMarket", "1: expected the number of rows, found \"%%MatrixMarket\""},
        {"2, 2, 5\n", "1: expected the number of entries from 0 to 4, found 5"},
        {"2, 2, 2\n1 1 2\n0 1\n", "2: expected the first offset from 0 to 0, found 1"},
        {"3, 2, 2\n0 2 1 2\n0 1\n", "2: expected an offset from 2 to 2, found 1"},
        {"2, 2, 2\n0 1 2\n0 2\n", "3: expected a column from 0 to 1, found 2"},
        {"2, 2, 2\n0 1 2\n0 1.5\n", "3: expected a column, found \"1.5\""},
        {"2, 2, 2\n0 1 2\n0\n", "3: the file ends before a column"},
        {"2, 2, 2\n0 1 2\n0 1\n1\n", "4: more entries than the 2 that the header gives"},
        {"9999, 9999, 99999\n", "1: the file is too short to hold 99999 entries"},
        {"1, 2000000000, 0\n0 0\n",
         "1: 1 x 2000000000 with 0 entries needs 16 GB; the limit is 8 GB"},
    };
    for (const auto& [text, message] : samples) {
        EXPECT_EQ(error(folder.write("a.smtx", text), default_memory_limit, read_smtx),
                  std::string("a.smtx:") + message);
    }
}

TEST_F(MatrixMarket, ReadsBackWhatItWrites) {
    const Dense values{{0.1, 1e-300 + 1i / 3.0, 0}, {-2, 0, 1e300i}};
    std::ostringstream out;

    write_array(out, 2, 3, true, [&](int64_t row, int64_t col) { return values[row][col]; });

    EXPECT_EQ(dense(parse(out.str())), values);
}

}  // namespace
}  // namespace waveblas::clients::matrix_market
