#include "tests/support/fixture.hpp"

#include <cstdint>
#include <ostream>
#include <sstream>

#include "tests/support/stream.hpp"

void PrintTo(waveblas_status status, std::ostream* out) {
    *out << waveblas_status_name(status);
}

void PrintTo(waveblas_type type, std::ostream* out) {
    *out << waveblas::clients::format_of(type).name;
}

namespace waveblas::clients {
namespace {

std::string_view type_name(std::int32_t type) {
    return format_of(static_cast<waveblas_type>(type)).name;
}

void describe_memory(std::ostream& out, const void* data, std::uint32_t flags) {
    out << ", address % 256 = " << reinterpret_cast<std::uintptr_t>(data) % 256;
    if ((flags & WAVEBLAS_CONJUGATE) != 0) out << ", conjugated";
    if ((flags & WAVEBLAS_SYMMETRIC) != 0) out << ", symmetric";
    if ((flags & WAVEBLAS_HERMITIAN) != 0) out << ", Hermitian";
}

void describe(std::ostream& out, const waveblas_batch& batch) {
    if (batch.kind == WAVEBLAS_BATCH_STRIDED)
        out << ", " << batch.count << " at stride " << batch.stride;
    if (batch.kind == WAVEBLAS_BATCH_POINTERS)
        out << ", " << batch.count << " by pointer + " << batch.offset;
}

void describe(std::ostream& out, const waveblas_indexing& indexing) {
    out << ", " << type_name(indexing.offset_type) << '/' << type_name(indexing.index_type)
        << " base " << indexing.base;
}

void describe(std::ostream& out, const waveblas_scalar& x) {
    constexpr std::array kinds{"", "literal", "host", "device"};
    out << kinds.at(x.kind) << ' ' << type_name(x.type) << " scalar";
    if (x.kind == WAVEBLAS_SCALAR_LITERAL) out << ' ' << Value(x.real, x.imag);
}

void describe(std::ostream& out, Reduction reduction) {
    constexpr std::array names{"dot", "nrm2", "asum", "iamax", "iamin"};
    out << names.at(static_cast<std::size_t>(reduction));
}

void describe(std::ostream& out, const waveblas_result& result) {
    out << (result.kind == WAVEBLAS_RESULT_HOST ? "host " : "device ") << type_name(result.type)
        << " result";
}

void describe(std::ostream& out, const waveblas_vector& x) {
    out << type_name(x.type) << " vector of " << x.size << ", increment " << x.increment;
    describe_memory(out, x.data, x.flags);
    describe(out, x.batch);
}

void describe(std::ostream& out, const waveblas_matrix& a) {
    out << type_name(a.type) << ' ' << a.rows << " x " << a.cols << ", strides " << a.row_stride
        << " and " << a.col_stride;
    describe_memory(out, a.data, a.flags);
    describe(out, a.batch);
}

void describe(std::ostream& out, const waveblas_sparse_vector& x) {
    out << type_name(x.type) << " sparse vector, " << x.entries << " entries";
    describe(out, x.indexing);
    describe_memory(out, x.values, x.flags);
}

void describe(std::ostream& out, const waveblas_sparse_matrix& a) {
    constexpr std::array formats{"", "CSR", "CSC", "COO"};
    out << type_name(a.type) << ' ' << formats.at(a.format) << ' ' << a.rows << " x " << a.cols
        << ", " << a.entries << " entries";
    describe(out, a.indexing);
    describe_memory(out, a.values, a.flags);
    describe(out, a.batch);
    if (a.offset_stride != 0) out << ", offsets at stride " << a.offset_stride;
    if (a.plan != nullptr) out << ", planned";
}

testing::AssertionResult as_result(const Mismatch& mismatch) {
    return mismatch ? testing::AssertionFailure() << *mismatch : testing::AssertionSuccess();
}

/// A failure lists the arguments, since most cases are made in loops.
template <class... Arguments>
testing::AssertionResult run(waveblas_handle handle, Case& routine, const Arguments&... arguments) {
    const bool refused = routine.enqueue(handle) != WAVEBLAS_SUCCESS;
    const Mismatch mismatch = refused ? waveblas_last_error(handle) : routine.mismatch();
    if (!mismatch) return testing::AssertionSuccess();
    std::ostringstream list;
    (describe(list << "\n    ", arguments), ...);
    return testing::AssertionFailure() << *mismatch << list.str();
}

}  // namespace

std::int64_t for_this_device(std::int64_t count) {
    return count * ((device_attribute(hipDeviceAttributeMultiprocessorCount) + 3) / 4);
}

void DeviceTest::SetUp() {
    if (!has_device()) GTEST_SKIP() << "there is no usable GPU";
    handle_.emplace();
}

testing::AssertionResult DeviceTest::succeeds(waveblas_status status) const {
    if (status == WAVEBLAS_SUCCESS) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << waveblas_status_name(status) << ": " << waveblas_last_error(handle());
}

testing::AssertionResult DeviceTest::verifies(Case&& routine) const {
    return run(handle(), routine);
}

testing::AssertionResult DeviceTest::verifies(const ScalParameters& parameters) const {
    ScalCase scal(parameters);
    const auto& [alpha, x] = scal.arguments();
    return run(handle(), scal, alpha, x);
}

testing::AssertionResult DeviceTest::verifies(const AxpyParameters& parameters) const {
    AxpyCase axpy(parameters);
    const auto& [alpha, x, y] = axpy.arguments();
    return run(handle(), axpy, alpha, x, y);
}

testing::AssertionResult DeviceTest::verifies(const CopyParameters& parameters) const {
    CopyCase copy(parameters);
    const auto& [swaps, x, y] = copy.arguments();
    return run(handle(), copy, x, y);
}

testing::AssertionResult DeviceTest::verifies(const ReductionParameters& parameters) const {
    ReductionCase routine(parameters);
    const auto& [reduction, x, y, base, result] = routine.arguments();
    return run(handle(), routine, reduction, x, y, result);
}

testing::AssertionResult DeviceTest::verifies(const GemvParameters& parameters) const {
    GemvCase gemv(parameters);
    const auto& [alpha, a, x, beta, y] = gemv.arguments();
    return run(handle(), gemv, alpha, a, x, beta, y);
}

testing::AssertionResult DeviceTest::verifies(const GerParameters& parameters) const {
    GerCase ger(parameters);
    const auto& [alpha, x, y, a] = ger.arguments();
    return run(handle(), ger, alpha, x, y, a);
}

testing::AssertionResult DeviceTest::verifies(const DgmmParameters& parameters) const {
    DgmmCase dgmm(parameters);
    const auto& [x, a, c] = dgmm.arguments();
    return run(handle(), dgmm, x, a, c);
}

testing::AssertionResult DeviceTest::verifies(const GeamParameters& parameters) const {
    GeamCase geam(parameters);
    const auto& [alpha, a, beta, b, c] = geam.arguments();
    return run(handle(), geam, alpha, a, beta, b, c);
}

testing::AssertionResult DeviceTest::verifies(const ScatterParameters& parameters) const {
    ScatterCase scatter(parameters);
    const auto& [x, y] = scatter.arguments();
    return run(handle(), scatter, x, y);
}

testing::AssertionResult DeviceTest::verifies(const GemmiParameters& parameters) const {
    GemmiCase gemmi(parameters);
    const auto& [alpha, a, b, beta, c] = gemmi.arguments();
    return run(handle(), gemmi, alpha, a, b, beta, c);
}

testing::AssertionResult DeviceTest::verifies(const SpmvParameters& parameters) const {
    SpmvCase spmv(parameters);
    const auto& [alpha, a, x, beta, y] = spmv.arguments();
    return run(handle(), spmv, alpha, a, x, beta, y);
}

testing::AssertionResult DeviceTest::verifies(const SpmmParameters& parameters) const {
    SpmmCase spmm(parameters);
    const auto& [alpha, a, b, beta, c] = spmm.arguments();
    return run(handle(), spmm, alpha, a, b, beta, c);
}

testing::AssertionResult DeviceTest::verifies(const SparseToDenseParameters& parameters) const {
    SparseToDenseCase conversion(parameters);
    const auto& [a, b] = conversion.arguments();
    return run(handle(), conversion, a, b);
}

testing::AssertionResult DeviceTest::replays(Case& routine,
                                             const std::function<void()>& during_capture) const {
    const Stream stream;
    check_status(waveblas_set_stream(handle(), stream), handle());
    waveblas_status status = WAVEBLAS_SUCCESS;
    const Graph graph(stream, [&] {
        during_capture();
        status = routine.enqueue(handle());
    });
    check_status(waveblas_set_stream(handle(), nullptr), handle());

    testing::AssertionResult result = succeeds(status);
    if (result) result = is_untouched(routine);
    for (int replay = 0; result && replay < 2; ++replay) {
        routine.reset();
        graph.launch();
        result = is_right(routine);
    }
    return result;
}

testing::AssertionResult is_right(const Case& routine) {
    return as_result(routine.mismatch());
}

testing::AssertionResult is_untouched(const Case& routine) {
    const DenseOperand& output = routine.output();
    const Snapshot snapshot = routine.snapshot();
    if (const Mismatch gap = snapshot.changed_gap()) return as_result(gap);
    return as_result(snapshot.find_different([&](Position at) { return output.initial(at); }));
}

testing::AssertionResult contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << part << "\" is not in \"" << text << '"';
}

}  // namespace waveblas::clients
