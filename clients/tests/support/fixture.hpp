// The fixture of every test that needs a device, and the values that tests range over.
#pragma once

#include <gtest/gtest.h>
#include <waveblas/waveblas.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "harness/case.hpp"
#include "harness/runtime.hpp"
#include "tests/support/array.hpp"
#include "tests/support/common.hpp"
#include "tests/support/stream.hpp"

// GoogleTest finds these by argument-dependent lookup.
void PrintTo(waveblas_status status, std::ostream* out);
void PrintTo(waveblas_type type, std::ostream* out);

namespace waveblas::clients {

inline constexpr std::array movable_types{WAVEBLAS_I8,  WAVEBLAS_I32, WAVEBLAS_F16, WAVEBLAS_BF16,
                                          WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64};
inline constexpr std::array index_types{WAVEBLAS_I32, WAVEBLAS_I64};
inline constexpr std::array orders{Order::col_major, Order::row_major};
inline constexpr std::array ops{Op::none, Op::transpose, Op::conjugate_transpose, Op::conjugate};
inline constexpr std::array vector_ops{Op::none, Op::conjugate};
inline constexpr std::array scalar_kinds{WAVEBLAS_SCALAR_LITERAL, WAVEBLAS_SCALAR_HOST,
                                         WAVEBLAS_SCALAR_DEVICE};
inline constexpr std::array result_kinds{WAVEBLAS_RESULT_HOST, WAVEBLAS_RESULT_DEVICE};
inline constexpr std::array batch_kinds{WAVEBLAS_BATCH_STRIDED, WAVEBLAS_BATCH_POINTERS};
inline constexpr std::array compressed_formats{WAVEBLAS_CSR, WAVEBLAS_CSC};
inline constexpr std::array sparse_formats{WAVEBLAS_CSR, WAVEBLAS_CSC, WAVEBLAS_COO};
/// Each pair of types for offsets and indices, with each base.
std::vector<SparseStorage> indexings(std::initializer_list<waveblas_format> formats = {
                                         WAVEBLAS_CSR});
/// Those in each format.
inline std::vector<SparseStorage> sparse_storages() {
    return indexings({WAVEBLAS_CSR, WAVEBLAS_CSC, WAVEBLAS_COO});
}

/// `value` in each place and each type that a scalar may have beside data of `type`.
std::vector<ScalarParameters> scalars_for(waveblas_type type, Value value);

/// Each pair of values for alpha and beta, on the host and on the device.
std::vector<std::array<ScalarParameters, 2>> scalar_pairs(
    const std::vector<std::array<double, 2>>& values);

/// `parameters` with one storage for all the dense matrices.
inline Parameters stored_as(const MatrixStorage& storage, Parameters parameters) {
    parameters.a = parameters.b = parameters.c = storage;
    return parameters;
}

/// `count` grown in proportion to the device's processors, of which the host target has four.
/// Launchers size their grids by that number, so this takes the same path on every device.
std::int64_t for_this_device(std::int64_t count);

class DeviceTest : public NeedsDevice {
protected:
    static inline const waveblas_scalar zero = waveblas_real(0), one = waveblas_real(1),
                                        two = waveblas_real(2);

    void SetUp() override;

    [[nodiscard]] waveblas_handle handle() const { return *handle_; }

    /// Whether a call on handle() returned success; if not, why.
    [[nodiscard]] testing::AssertionResult succeeds(waveblas_status status) const;

    /// Whether `function` succeeds on handle() and the `arguments`.
    template <class... Kinds>
    [[nodiscard]] testing::AssertionResult runs(waveblas_status (*function)(waveblas_handle,
                                                                            Kinds...),
                                                std::type_identity_t<Kinds>... arguments) const {
        return succeeds(function(handle(), arguments...));
    }

    /// Whether a call on handle() returned success, and left `expected` in `output`.
    [[nodiscard]] testing::AssertionResult gives(waveblas_status status, const Array& output,
                                                 const Values& expected) const {
        return status == WAVEBLAS_SUCCESS ? output.holds(expected) : succeeds(status);
    }

    /// Whether a call on handle() returned `expected`, with a message that holds `cause`.
    [[nodiscard]] testing::AssertionResult refuses(waveblas_status status, waveblas_status expected,
                                                   const std::string& cause) const;

    /// Makes one call, and compares the result with the reference. A failure lists the arguments.
    [[nodiscard]] testing::AssertionResult verifies(std::string_view routine,
                                                    const Parameters& parameters) const;

    /// Expects that with the sparse operand in each of the `formats`.
    void expect_formats_verify(std::string_view routine, Parameters parameters,
                               std::span<const waveblas_format> formats = sparse_formats) const;

    /// Whether a product writes nothing if alpha is 0 and beta is 1, both of this `kind`.
    [[nodiscard]] testing::AssertionResult is_identity(std::string_view routine,
                                                       waveblas_scalar_kind kind,
                                                       Parameters parameters) const;

    /// Whether the case verifies, and so many `calls` all give the same bits.
    [[nodiscard]] testing::AssertionResult repeats_its_bits(Case&& routine, int calls) const;

    /// Captures the call, after whatever `during_capture` does. Whether that writes nothing, and
    /// each of two replays gives the right result.
    [[nodiscard]] testing::AssertionResult replays(
        Case& routine, const std::function<void()>& during_capture = [] {}) const;

    /// Moves handle() to a stream of the fixture's, and captures what `work` queues there.
    [[nodiscard]] Graph capture(const std::function<void()>& work);

private:
    std::optional<Stream> stream_;
    std::optional<Handle> handle_;
};

class TypedTest : public DeviceTest, public testing::WithParamInterface<waveblas_type> {
protected:
    static waveblas_type type() { return GetParam(); }
    static Parameters typed(Parameters parameters) {
        parameters.type = type();
        return parameters;
    }

    /// A signalling NaN, -0 and a subnormal: what arithmetic may change, and a move must keep.
    static std::array<Element, 3> special_bits() {
        const Format format = format_of(type());
        return {Random(1).poison(format, 0), Element{format.sign_mask()}, Element{1}};
    }
};

template <std::size_t size>
struct RoutineName {
    constexpr RoutineName(const char (&name)[size]) { std::copy_n(name, size, text); }
    char text[size]{};
};

/// The tests of one routine in each type.
template <RoutineName routine>
class RoutineTest : public TypedTest {
protected:
    [[nodiscard]] testing::AssertionResult verifies(const Parameters& parameters) const {
        return DeviceTest::verifies(routine.text, typed(parameters));
    }
};

#define INSTANTIATE_FOR(suite, ...)                                   \
    INSTANTIATE_TEST_SUITE_P(, suite, testing::ValuesIn(__VA_ARGS__), \
                             testing::PrintToStringParamName())

/// Whether the output of `routine` is that of one call on fresh inputs.
testing::AssertionResult is_right(const Case& routine);

/// Whether the output of `routine` and its surroundings still have their first bits.
testing::AssertionResult is_untouched(const Case& routine);

/// Whether they have the bits that they had `before`.
testing::AssertionResult is_unchanged(const Case& routine, const Snapshot& before);

}  // namespace waveblas::clients
