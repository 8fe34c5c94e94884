// Hopper's asynchronous units on the CPU, where each does its work at once. nvidia/warpgroups.hpp
// says what the functions do. Each target has a header of this name.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstring>

#include "matrix_cores.hpp"
#include "platform/warpgroup_operands.hpp"
#include "waits.hpp"

#define WAVEBLAS_HAS_WARPGROUPS 1
#define WAVEBLAS_IN_PLACE
#define WAVEBLAS_WARPGROUP_BOUNDS(threads)

namespace waveblas::platform {

constexpr bool targets_warpgroups = true;

inline bool runs_warpgroups(const void* /*kernel*/, int /*device*/) {
    return true;
}

struct TensorMap {
    SlabSource source;
    int element_bytes;
};

/// Refuses what the driver does.
template <class T>
hipError_t make_tensor_map(TensorMap& map, const SlabSource& source) {
    const uint64_t strides = source.line_stride_bytes | source.member_stride_bytes;
    const uint64_t lasts = (source.line_length - 1) | (source.lines - 1) | (source.members - 1);
    if ((reinterpret_cast<uintptr_t>(source.data) | strides) % 16 != 0 || strides >> 40 != 0 ||
        lasts >> 32 != 0) {
        return hipErrorInvalidValue;
    }
    map = {source, sizeof(T)};
    return hipSuccess;
}

inline uint32_t shared_address(const void* pointer) {
    return static_cast<const char*>(pointer) - static_cast<const char*>(hipSharedMemory);
}

/// The object at the same place in the shared memory of a block of the cluster.
template <class T>
T& twin_in(int rank, T& object) {
    return *reinterpret_cast<T*>(static_cast<char*>(hipHostSharedMemoryOf(rank)) +
                                 shared_address(&object));
}

class AsyncBarrier {
public:
    void start(int arrivals) { *this = AsyncBarrier(arrivals); }
    void arrive_expecting(int bytes) { count(1, -bytes); }
    void arrive_after_copies() { count(1, 0); }
    void arrive_in(int rank) { twin_in(rank, *this).count(1, 0); }

    void wait(int parity, hipHostSite site = hipHostSite()) {
        wait_until([&] { return parity_ != parity; }, site);
    }

    void count(int arrivals, int bytes) {
        missing_arrivals_ -= arrivals;
        missing_bytes_ -= bytes;
        if (missing_arrivals_ < 0) hipHostReportFault("a barrier has too many arrivals");
        if (missing_arrivals_ != 0 || missing_bytes_ != 0) return;
        missing_arrivals_ = arrivals_;
        parity_ ^= 1;
    }

private:
    explicit AsyncBarrier(int arrivals) : arrivals_(arrivals), missing_arrivals_(arrivals) {}

    int arrivals_;
    int missing_arrivals_;
    int missing_bytes_ = 0;
    int parity_ = 0;
};

inline void round_to_tf32(unsigned char* element) {
    constexpr int dropped = 13;
    uint32_t bits;
    std::memcpy(&bits, element, sizeof bits);
    const bool is_nan = (bits & 0x7fffffff) > portable::f32_infinity;
    bits = (is_nan ? 0x7fffffff >> dropped : portable::shift_rounding(bits, dropped)) << dropped;
    std::memcpy(element, &bits, sizeof bits);
}

inline void copy_slab(Slab& to, const TensorMap& from, int position, int line, int member,
                      AsyncBarrier& barrier, int blocks) {
    const auto& [source, size] = from;
    const int64_t length =
        std::min<int64_t>(Slab::line_bytes, (source.line_length - position) * size);
    const int64_t lines = std::min<int64_t>(Slab::lines, source.lines - line);
    Slab slab{};
    for (int i = 0; member < source.members && i < lines; ++i) {
        const int64_t start = member * source.member_stride_bytes +
                              (int64_t{line} + i) * source.line_stride_bytes +
                              int64_t{position} * size;
        for (int byte = 0; byte < length; byte += 16) {
            std::memcpy(&slab.bytes[Slab::swizzled(i * Slab::line_bytes + byte)],
                        static_cast<const char*>(source.data) + start + byte,
                        std::min<int64_t>(16, length - byte));
        }
    }
    for (size_t byte = 0; size == sizeof(float) && byte < sizeof slab; byte += size)
        round_to_tf32(&slab.bytes[byte]);
    if (shared_address(&to) % Slab::alignment != 0) hipHostReportFault("a slab is misaligned");
    for (int rank = 0; rank < blocks; ++rank) {
        (blocks > 1 ? twin_in(rank, to) : to) = slab;
        (blocks > 1 ? twin_in(rank, barrier) : barrier).count(0, sizeof slab);
    }
}

inline void show_copies_to_warpgroups() {}

inline void prefetch_tensor_map(const TensorMap& /*map*/) {}

inline void cluster_barrier(hipHostSite site = hipHostSite()) {
    hipHostSyncBlock(false, site);
}

template <int Count>
void give_up_registers() {}
template <int Count>
void take_registers() {}

/// The address of an element of an operand of wgmma, by the PTX manual's rules for a descriptor.
template <class T>
uint32_t described_address(uint64_t descriptor, bool along_terms, int row, int term) {
    constexpr int line = Slab::line_bytes / sizeof(T), group = Slab::swizzled_lines;
    const auto field = [&](int bit) { return static_cast<int>(descriptor >> bit & 0x3fff) << 4; };
    const int leading = field(16), stride = field(32);
    const int offset = along_terms ? row / group * stride + (row % group * line + term) * sizeof(T)
                                   : row / line * leading + term / group * stride +
                                         (term % group * line + row % line) * sizeof(T);
    return Slab::swizzled(field(0) + offset);
}

/// One wavefront's part of the products.
template <class T, class Sum, int N>
struct SlabProduct {
    using Sums = WarpgroupSums<Sum, N>;
    static constexpr int rows = 16, terms = Slab::instruction_bytes / sizeof(T);

    const Slab* a;
    const Slab* b;
    bool a_along_terms, b_along_terms;
    int first_row;
    Sums* sums;

    static Sum element(uint64_t descriptor, bool along_terms, int row, int term) {
        T value;
        const uint32_t address = described_address<T>(descriptor, along_terms, row, term);
        std::memcpy(&value, static_cast<const char*>(hipSharedMemory) + address, sizeof value);
        return widen_to<Sum>(value);
    }

    void add_step(int step, Sum (&tile)[rows][N]) const {
        const uint64_t left = describe_slabs(shared_address(a), a_along_terms, step);
        const uint64_t right = describe_slabs(shared_address(b), b_along_terms, step);
        for (int term = 0; term < terms; ++term) {
            Sum line[N];
            for (int col = 0; col < N; ++col) line[col] = element(right, b_along_terms, col, term);
            for (int row = 0; row < rows; ++row) {
                const Sum factor = element(left, a_along_terms, first_row + row, term);
                for (int col = 0; col < N; ++col) tile[row][col] += factor * line[col];
            }
        }
    }

    static void combine(hipHostWave<SlabProduct> wave) {
        if (!wave.require_lanes(Sums::lanes)) return;
        Sum tile[rows][N] = {};
        for (int step = 0; step < Slab::line_bytes / Slab::instruction_bytes; ++step)
            wave[0].add_step(step, tile);
        for (int lane = 0; lane < Sums::lanes; ++lane) {
            for (int item = 0; item < Sums::size; ++item) {
                const TilePosition at = Sums::position(lane, item);
                wave[lane].sums->items[item] += tile[at.row][at.col];
            }
        }
    }
};

template <class T, int N, bool AAlongTerms, bool BAlongTerms, class Sum>
void start_slab_product(const Slab* a, const Slab* b, WarpgroupSums<Sum, N>& sums,
                        hipHostSite site = hipHostSite()) {
    using Lane = SlabProduct<T, Sum, N>;
    const int first_row = static_cast<int>(threadIdx.x) % warpgroup_threads / warpSize * Lane::rows;
    hipHostCollective(Lane{a, b, AAlongTerms, BAlongTerms, first_row, &sums}, site);
}

template <int Pending, class Sums>
void await_slab_products(Sums& /*sums*/) {}

}  // namespace waveblas::platform
