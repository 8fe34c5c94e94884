// The fixture of every test that needs a device, and the values that tests range over.
#pragma once

#include <gtest/gtest.h>
#include <waveblas/waveblas.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "harness/generators.hpp"
#include "harness/runtime.hpp"
#include "routines/axpy/case.hpp"
#include "routines/copy/case.hpp"
#include "routines/dgmm/case.hpp"
#include "routines/geam/case.hpp"
#include "routines/gemmi/case.hpp"
#include "routines/gemv/case.hpp"
#include "routines/ger/case.hpp"
#include "routines/reduction/case.hpp"
#include "routines/scal/case.hpp"
#include "routines/scatter/case.hpp"
#include "routines/sparse_to_dense/case.hpp"
#include "routines/spmm/case.hpp"
#include "routines/spmv/case.hpp"

// GoogleTest finds these by argument-dependent lookup.
void PrintTo(waveblas_status status, std::ostream* out);
void PrintTo(waveblas_type type, std::ostream* out);

namespace waveblas::clients {

inline constexpr std::array movable_types{WAVEBLAS_I8,  WAVEBLAS_I32, WAVEBLAS_F16, WAVEBLAS_BF16,
                                          WAVEBLAS_F32, WAVEBLAS_F64, WAVEBLAS_C32, WAVEBLAS_C64};
inline constexpr std::array orders{Order::col_major, Order::row_major};
inline constexpr std::array ops{Op::none, Op::transpose, Op::conjugate_transpose, Op::conjugate};
inline constexpr std::array vector_ops{Op::none, Op::conjugate};
inline constexpr std::array scalar_kinds{WAVEBLAS_SCALAR_LITERAL, WAVEBLAS_SCALAR_HOST,
                                         WAVEBLAS_SCALAR_DEVICE};
inline constexpr std::array batch_kinds{WAVEBLAS_BATCH_STRIDED, WAVEBLAS_BATCH_POINTERS};
inline constexpr std::array compressed_formats{WAVEBLAS_CSR, WAVEBLAS_CSC};
inline constexpr std::array sparse_formats{WAVEBLAS_CSR, WAVEBLAS_CSC, WAVEBLAS_COO};
/// The types of offsets and of indices.
inline constexpr std::array index_pairs{std::pair{WAVEBLAS_I32, WAVEBLAS_I32},
                                        std::pair{WAVEBLAS_I64, WAVEBLAS_I32},
                                        std::pair{WAVEBLAS_I64, WAVEBLAS_I64}};

/// `count` grown in proportion to the device's processors, of which the host target has four.
/// Launchers size their grids by that number, so this takes the same path on every device.
std::int64_t for_this_device(std::int64_t count);

/// Skips the test if there is no device.
class DeviceTest : public testing::Test {
protected:
    void SetUp() override;

    [[nodiscard]] waveblas_handle handle() const { return *handle_; }

    /// Whether a call on handle() returned success; if not, why.
    [[nodiscard]] testing::AssertionResult succeeds(waveblas_status status) const;

    /// Runs a case, and compares the result with the reference.
    [[nodiscard]] testing::AssertionResult verifies(Case&& routine) const;

    /// The same for a case built from `parameters`. A failure also lists the arguments.
    [[nodiscard]] testing::AssertionResult verifies(const ScalParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const AxpyParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const CopyParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const ReductionParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const GemvParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const GerParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const DgmmParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const GeamParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const ScatterParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const GemmiParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const SpmvParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(const SpmmParameters& parameters) const;
    [[nodiscard]] testing::AssertionResult verifies(
        const SparseToDenseParameters& parameters) const;

    /// Captures the call, after whatever `during_capture` does. Whether that writes nothing, and
    /// each of two replays gives the right result.
    [[nodiscard]] testing::AssertionResult replays(
        Case& routine, const std::function<void()>& during_capture = [] {}) const;

private:
    std::optional<Handle> handle_;
};

class TypedTest : public DeviceTest, public testing::WithParamInterface<waveblas_type> {
protected:
    static waveblas_type type() { return GetParam(); }
};

/// Whether the output of `routine` is that of one call on fresh inputs.
testing::AssertionResult is_right(const Case& routine);

/// Whether the output of `routine` and its surroundings still have their first bits.
testing::AssertionResult is_untouched(const Case& routine);

testing::AssertionResult contains(const std::string& text, const std::string& part);

}  // namespace waveblas::clients
