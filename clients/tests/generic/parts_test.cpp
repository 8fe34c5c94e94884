// Rows, columns, diagonals, blocks and slices of dense views.
#include "tests/support/fixture.hpp"

namespace waveblas::clients::parts_test {
namespace {

class Parts : public DeviceTest {
protected:
    [[nodiscard]] Values elements(const waveblas_vector& x) const {
        const Array y(static_cast<waveblas_type>(x.type), rising(x.size * x.batch.count));
        const waveblas_batch members = waveblas_strided(x.batch.count, x.size);
        EXPECT_TRUE(runs(waveblas_copy, x, waveblas_vector_batched(y.part(0, x.size), members)));
        return y.values();
    }

    static constexpr const char* no_part =
        "is a part that reaches outside its whole, or whose whole has a structure";
};

TEST_F(Parts, OfEachTypeInEitherLayout) {
    for (const waveblas_type type : movable_types) {
        const Array data(type, rising(12));
        const waveblas_matrix a = data.block(0, 3, 3, 4), flipped = waveblas_transposed(a);
        EXPECT_EQ(waveblas_type_size(type), format_of(type).bytes());
        EXPECT_EQ(elements(waveblas_column(a, 1)), (Values{4, 5, 6}));
        EXPECT_EQ(elements(waveblas_row(a, 2)), (Values{2, 6, 10}));
        EXPECT_EQ(elements(waveblas_column(flipped, 2)), (Values{2, 6, 10}));
        EXPECT_EQ(elements(waveblas_row(waveblas_block(flipped, 1, 1, 2, 2), 1)), (Values{9, 10}));
        EXPECT_EQ(elements(waveblas_vector_slice(data.part(11, 4, -3), 1, 2)), (Values{8, 5}));
    }
}

TEST_F(Parts, EveryDiagonalOfARectangle) {
    const Array data(WAVEBLAS_F64, rising(6));
    const std::vector<Values> diagonals{{}, {1}, {0, 3}, {2, 5}, {4}, {}};
    for (int above = -2; above <= 3; ++above) {
        EXPECT_EQ(elements(waveblas_diagonal(data.matrix(2, 3), above)), diagonals[above + 2]);
        EXPECT_EQ(elements(waveblas_diagonal(waveblas_transposed(data.matrix(2, 3)), -above)),
                  diagonals[above + 2]);
    }
}

TEST_F(Parts, AreTakenFromEachMember) {
    const Array data(WAVEBLAS_F32, rising(9));
    const auto address = [&](int index) {
        return Element{reinterpret_cast<std::uintptr_t>(data.at(index))};
    };
    const auto pointers = Array::from_bits(WAVEBLAS_I64, {address(4), address(0)});
    const waveblas_matrix strided = waveblas_batched(data.matrix(2, 2), waveblas_strided(2, 4));
    const waveblas_matrix indirect = waveblas_batched(
        waveblas_col_major(WAVEBLAS_F32, pointers.data(), 2, 2, 2), waveblas_pointers(2, 1));
    EXPECT_EQ(elements(waveblas_row(strided, 1)), (Values{1, 3, 5, 7}));
    EXPECT_EQ(elements(waveblas_row(indirect, 1)), (Values{6, 8, 2, 4}));
}

TEST_F(Parts, StayConjugatedAndCanBeWritten) {
    const Array data(WAVEBLAS_C64, {{1, 2}, {3, 4}, {5, 6}, {7, 8}});
    const waveblas_matrix a = data.matrix(2, 2);
    ASSERT_TRUE(
        runs(waveblas_axpy, one, waveblas_row(waveblas_conjugated(a), 0), waveblas_row(a, 1)));
    const waveblas_matrix diagonal = waveblas_vector_as_column(waveblas_diagonal(a, 0));
    EXPECT_TRUE(gives(waveblas_geam(handle(), two, diagonal, zero, diagonal, diagonal), data,
                      {{2, 4}, {4, 2}, {5, 6}, {24, 4}}));
}

TEST_F(Parts, OutsideTheWholeOrOfAStructureAreRefused) {
    const Array data(WAVEBLAS_F32, rising(6));
    const waveblas_matrix a = data.matrix(2, 3);
    for (const waveblas_vector& x :
         {waveblas_row(a, 2), waveblas_row(a, -1), waveblas_column(a, 3), waveblas_diagonal(a, 4),
          waveblas_diagonal(a, -3), waveblas_diagonal(a, INT64_MIN),
          waveblas_diagonal(waveblas_lower(a), 0), waveblas_column(waveblas_banded(a, 1, 0), 0),
          waveblas_vector_slice(data, 4, 3), waveblas_vector_slice(data, INT64_MAX, INT64_MAX),
          waveblas_vector_slice(data, 1, -1), waveblas_row(waveblas_block(a, 1, 0, 2, 3), 0)}) {
        EXPECT_TRUE(refuses(waveblas_scal(handle(), two, x), WAVEBLAS_INVALID_SIZE, no_part));
    }
    for (const waveblas_matrix& c :
         {waveblas_block(a, 0, 2, 2, 2), waveblas_vector_as_column(waveblas_row(a, 2))})
        EXPECT_TRUE(
            refuses(waveblas_geam(handle(), two, c, zero, c, c), WAVEBLAS_INVALID_SIZE, no_part));
    EXPECT_TRUE(data.holds(rising(6)));
}

TEST_F(Parts, OfNullDataAreNull) {
    EXPECT_EQ(waveblas_column(waveblas_col_major(WAVEBLAS_F32, nullptr, 2, 3, 2), 1).data, nullptr);
}

}  // namespace
}  // namespace waveblas::clients::parts_test
