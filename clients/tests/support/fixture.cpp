#include "tests/support/fixture.hpp"

#include <cstdint>
#include <ostream>
#include <sstream>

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

void describe(std::ostream& out, std::int64_t number) {
    out << number;
}

void describe(std::ostream& out, const std::uint32_t* /*found*/) {
    out << "on the host";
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
    constexpr std::array formats{"", "CSR", "CSC", "COO", "BSR", "BSC", "ELL", "ELL by column"};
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

testing::AssertionResult has_bits(const Case& routine,
                                  const std::function<Element(Position)>& expected) {
    const Snapshot now = routine.snapshot();
    const Mismatch gap = now.changed_gap();
    return as_result(gap ? gap : now.find_different(expected));
}

}  // namespace

std::vector<SparseStorage> indexings(std::initializer_list<waveblas_format> formats) {
    std::vector<SparseStorage> all;
    for (const auto& [offsets, indices] : {std::pair{WAVEBLAS_I32, WAVEBLAS_I32},
                                           {WAVEBLAS_I64, WAVEBLAS_I32},
                                           {WAVEBLAS_I64, WAVEBLAS_I64}}) {
        for (const waveblas_format format : formats) {
            for (const int base : {0, 1}) all.push_back({format, offsets, indices, base});
        }
    }
    return all;
}

std::vector<ScalarParameters> scalars_for(waveblas_type type, Value value) {
    std::vector<ScalarParameters> all;
    for (const auto kind : scalar_kinds) {
        for (const auto own : {type, compute_type(type), real_type(type)})
            all.push_back({value, kind, own});
    }
    return all;
}

std::vector<std::array<ScalarParameters, 2>> scalar_pairs(
    const std::vector<std::array<double, 2>>& values) {
    std::vector<std::array<ScalarParameters, 2>> all;
    for (const auto kind : {WAVEBLAS_SCALAR_HOST, WAVEBLAS_SCALAR_DEVICE}) {
        for (const auto& [alpha, beta] : values) all.push_back({{{alpha, kind}, {beta, kind}}});
    }
    return all;
}

std::int64_t for_this_device(std::int64_t count) {
    return count * ((device_attribute(hipDeviceAttributeMultiprocessorCount) + 3) / 4);
}

void DeviceTest::SetUp() {
    NeedsDevice::SetUp();
    if (!IsSkipped()) handle_.emplace();
}

testing::AssertionResult DeviceTest::succeeds(waveblas_status status) const {
    if (status == WAVEBLAS_SUCCESS) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << waveblas_status_name(status) << ": " << waveblas_last_error(handle());
}

testing::AssertionResult DeviceTest::refuses(waveblas_status status, waveblas_status expected,
                                             const std::string& cause) const {
    if (status == expected) return contains(waveblas_last_error(handle()), cause);
    return testing::AssertionFailure()
           << "the status is " << waveblas_status_name(status) << ", expected one with: " << cause;
}

testing::AssertionResult DeviceTest::verifies(std::string_view routine,
                                              const Parameters& parameters) const {
    Case call(routine, parameters);
    const bool refused = call.enqueue(handle()) != WAVEBLAS_SUCCESS;
    const Mismatch mismatch = refused ? waveblas_last_error(handle()) : call.mismatch();
    if (!mismatch) return testing::AssertionSuccess();
    std::ostringstream list;
    for (const auto& [name, view] : call.arguments().list) {
        list << "\n    " << name << ": ";
        std::visit([&](const auto& each) { describe(list, each); }, view);
    }
    return testing::AssertionFailure() << routine << ": " << *mismatch << list.str();
}

void DeviceTest::expect_formats_verify(std::string_view routine, Parameters parameters,
                                       std::span<const waveblas_format> formats) const {
    for (const auto format : formats) {
        parameters.sparse.format = format;
        EXPECT_TRUE(verifies(routine, parameters));
    }
}

testing::AssertionResult DeviceTest::is_identity(std::string_view routine,
                                                 waveblas_scalar_kind kind,
                                                 Parameters parameters) const {
    parameters.alpha = {0, kind};
    parameters.beta = {1, kind};
    Case call(routine, parameters);
    const testing::AssertionResult result = succeeds(call.enqueue(handle()));
    return result ? is_untouched(call) : result;
}

testing::AssertionResult DeviceTest::repeats_its_bits(Case&& routine, int calls) const {
    testing::AssertionResult result = as_result(routine.verify(handle()));
    const Snapshot first = routine.snapshot();
    for (int run = 1; result && run < calls; ++run) {
        routine.reset();
        check_status(routine.enqueue(handle()), handle());
        result = is_unchanged(routine, first) << " in run " << run;
    }
    return result;
}

testing::AssertionResult DeviceTest::replays(Case& routine,
                                             const std::function<void()>& during_capture) const {
    const Stream stream;
    const Snapshot before = routine.snapshot();
    waveblas_status status = WAVEBLAS_SUCCESS;
    const Graph graph(stream, [&] {
        check_status(waveblas_set_stream(handle(), stream), handle());
        during_capture();
        status = routine.enqueue(handle());
    });
    check_status(waveblas_set_stream(handle(), nullptr), handle());

    testing::AssertionResult result = succeeds(status);
    if (result) result = is_unchanged(routine, before);
    for (int replay = 0; result && replay < 2; ++replay) {
        routine.reset();
        graph.launch();
        result = is_right(routine);
    }
    return result;
}

Graph DeviceTest::capture(const std::function<void()>& work) {
    if (!stream_) stream_.emplace();
    check_status(waveblas_set_stream(handle(), *stream_), handle());
    return {*stream_, work};
}

testing::AssertionResult is_right(const Case& routine) {
    return as_result(routine.mismatch());
}

testing::AssertionResult is_untouched(const Case& routine) {
    return has_bits(routine, [&](Position at) { return routine.output().initial(at); });
}

testing::AssertionResult is_unchanged(const Case& routine, const Snapshot& before) {
    return has_bits(routine, [&](Position at) { return before.get(at); });
}

}  // namespace waveblas::clients
