// Drawn cases again, with the lines of each dense operand moved so far apart that an offset
// computed in 32 bits misses. Only on the host does memory cost nothing until it is touched.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <list>
#include <set>
#include <system_error>

#include "tests/generic/properties/draws.hpp"

namespace waveblas::clients::far_offsets_test {
namespace {

using std::int64_t;

/// The elements that an operand's lines are spread over. With few lines the stride itself needs
/// 64 bits; with many, only its multiples do.
constexpr int64_t span = int64_t{1} << 34;

/// Each line takes a page.
constexpr int64_t most_lines = 300;

/// Parallel lines of consecutive elements, in a strided batch.
struct Lines {
    const void* data;
    int64_t length;
    int64_t count;
    int64_t stride;
    int64_t members;
    int64_t member_stride;
};

/// Holds an operand while it lives, and then copies it back.
class FarCopy {
public:
    FarCopy(const Lines& near, int64_t element_bytes)
        : near_(near), far_(near), element_bytes_(element_bytes) {
        // Every line keeps its alignment.
        const int64_t gap = span / (near.count * near.members) / 256 * 256;
        far_.stride += near.stride < 0 ? -gap : gap;
        far_.member_stride += (near.member_stride < 0 ? -gap : gap) * near.count;

        // Negative strides run back from the middle.
        memory_ = mmap(nullptr, bytes(), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory_ == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
        madvise(memory_, bytes(), MADV_NOHUGEPAGE);
        far_.data = static_cast<std::byte*>(memory_) + bytes() / 2 +
                    reinterpret_cast<std::uintptr_t>(near.data) % 256;
        copy(near_, far_);
    }
    FarCopy(const FarCopy&) = delete;
    FarCopy& operator=(const FarCopy&) = delete;

    ~FarCopy() {
        copy(far_, near_);
        munmap(memory_, bytes());
    }

    [[nodiscard]] const Lines& lines() const { return far_; }

private:
    [[nodiscard]] int64_t bytes() const { return 3 * span * element_bytes_; }

    void copy(const Lines& from, const Lines& to) const {
        for (int64_t member = 0; member < from.members; ++member) {
            for (int64_t line = 0; line < from.count; ++line) {
                const auto start = [&](const Lines& lines) {
                    return static_cast<std::byte*>(const_cast<void*>(lines.data)) +
                           (member * lines.member_stride + line * lines.stride) * element_bytes_;
                };
                std::memcpy(start(to), start(from), from.length * element_bytes_);
            }
        }
    }

    Lines near_;
    Lines far_;
    int64_t element_bytes_;
    void* memory_;
};

/// Redirects views to far copies.
class Spreader {
public:
    void operator()(waveblas_vector& x) { spread(x, 1, x.size, x.increment); }

    void operator()(waveblas_matrix& a) {
        if ((a.flags & WAVEBLAS_PACKED) != 0) return;
        const auto length = [&](int64_t of_line) {
            if ((a.flags & WAVEBLAS_BANDED) == 0) return of_line;
            return of_line == 0
                       ? 0
                       : int64_t{waveblas_lower_bandwidth(a)} + waveblas_upper_bandwidth(a) + 1;
        };
        if ((a.flags & WAVEBLAS_BANDED) != 0 && a.row_stride == 1 && a.col_stride == 1) {
            // A lone diagonal has no layout, and its array may end where it does.
            spread(a, 1, std::min(a.rows, a.cols), a.col_stride);
        } else if (a.row_stride == 1 && a.col_stride >= length(a.rows)) {
            spread(a, length(a.rows), a.cols, a.col_stride);
        } else {
            spread(a, length(a.cols), a.rows, a.row_stride);
        }
    }

    [[nodiscard]] bool has_spread() const { return !copies_.empty(); }

private:
    template <class View>
    void spread(View& view, int64_t length, int64_t count, int64_t& stride) {
        const bool is_strided = view.batch.kind == WAVEBLAS_BATCH_STRIDED;
        const int64_t members = is_strided ? view.batch.count : 1;
        if (view.batch.kind == WAVEBLAS_BATCH_POINTERS || view.data == nullptr || length == 0 ||
            count * members < 2 || count * members > most_lines)
            return;
        const Lines near{view.data, length, count, stride, members, view.batch.stride};
        const Format format = format_of(static_cast<waveblas_type>(view.type));
        const Lines& far = copies_.emplace_back(near, format.bytes()).lines();
        view.data = far.data;
        stride = far.stride;
        if (is_strided) view.batch.stride = far.member_stride;
    }

    std::list<FarCopy> copies_;
};

bool can_spread(const Operand& operand) {
    return operand.is_dense() && !operand.has(Operand::contiguous);
}

/// Makes the call, unless no operand lends itself to spreading.
bool call_spread_out(const Case& subject, waveblas_handle handle) {
    Spreader spread;
    Arguments arguments = subject.arguments();
    for (const Operand& operand : subject.routine().operands) {
        if (!can_spread(operand)) continue;
        if (operand.kind == Operand::vector) spread(arguments.vector(operand.name));
        if (operand.kind == Operand::matrix) spread(arguments.matrix(operand.name));
    }
    if (!spread.has_spread()) return false;
    check_status(arguments.call(handle), handle);
    check_hip(hipDeviceSynchronize(), "waiting for the call");
    return true;
}

TEST(FarOffsets, DrawnCasesAreRightWithLinesFarApart) {
    const Handle handle;
    std::set<const Routine*> reached;
    std::vector<DrawnCase> cases = pinned_cases();
    for (int64_t number = 0; number < 2000; ++number)
        cases.push_back(draw_case(/*seed=*/2, number));
    for (const DrawnCase& drawn : cases) {
        SCOPED_TRACE(drawn.command());
        const Routine& routine = routine_of(drawn.problem());
        if (routine.find(can_spread) == nullptr) continue;
        const auto subject = drawn.build();
        if (subject->parameters().in_place != InPlace::none) continue;
        if (!call_spread_out(*subject, handle)) continue;
        ASSERT_EQ(subject->mismatch(), std::nullopt);
        reached.insert(&routine);
    }
    for (const Routine& routine : routines()) {
        EXPECT_EQ(reached.contains(&routine), routine.find(can_spread) != nullptr) << routine.name;
    }
}

}  // namespace
}  // namespace waveblas::clients::far_offsets_test
