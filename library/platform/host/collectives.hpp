// The operations of platform/shuffles.hpp, each as one collective: the lanes stop once, and plain
// loops do the work of all. They add in the same order, and so give the same bits.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

#include "platform/shuffles.hpp"

namespace waveblas::platform {

inline uint64_t wave_ballot(bool predicate, hipHostSite site = hipHostSite()) {
    return __ballot(predicate ? 1 : 0, site);
}

inline bool wave_any(bool predicate, hipHostSite site = hipHostSite()) {
    return wave_ballot(predicate, site) != 0;
}

inline int wave_count(bool predicate, hipHostSite site = hipHostSite()) {
    struct Lane {
        int count;

        static void combine(hipHostWave<Lane> wave) {
            int total = 0;
            for (int lane = 0; lane < wave.lanes; ++lane) total += wave[lane].count;
            for (int lane = 0; lane < wave.lanes; ++lane) wave[lane].count = total;
        }
    };
    return hipHostCollective(Lane{predicate ? 1 : 0}, site).count;
}

template <int Lanes, int Bits>
portable::LaneMask<Lanes> wave_match(int key, int limit, hipHostSite site = hipHostSite()) {
    using Mask = portable::LaneMask<Lanes>;
    struct Lane {
        Mask key_then_peers;

        static void combine(hipHostWave<Lane> wave) {
            if (!wave.require_lanes(Lanes)) return;
            Mask holders[1 << Bits] = {};
            for (int lane = 0; lane < Lanes; ++lane)
                holders[wave[lane].key_then_peers] |= Mask{1} << lane;
            for (int lane = 0; lane < Lanes; ++lane)
                wave[lane].key_then_peers = holders[wave[lane].key_then_peers];
        }
    };
    if (key < 0 || key >= limit || limit > 1 << Bits) __builtin_trap();
    return hipHostCollective(Lane{static_cast<Mask>(key)}, site).key_then_peers;
}

template <class T>
T wave_shuffle(const T& value, int from, hipHostSite site = hipHostSite()) {
    struct Lane {
        T value;
        int from;
        T result;

        static void combine(hipHostWave<Lane> wave) {
            for (int lane = 0; lane < wave.lanes; ++lane) {
                const int source = wave[lane].from & (warpSize - 1);
                wave[lane].result = source < wave.lanes ? wave[source].value : T{};
            }
        }
    };
    return hipHostCollective(Lane{value, from, value}, site).result;
}

template <int Lanes, class T>
T wave_sum(T value, hipHostSite site = hipHostSite()) {
    struct Lane {
        T sum;

        // Addition commutes, so one half of each step of the butterfly stands for both.
        static void combine(hipHostWave<Lane> wave) {
            if (!wave.require_lanes(Lanes)) return;
            for (int distance = Lanes / 2; distance > 0; distance /= 2) {
                for (int lane = 0; lane < distance; ++lane)
                    wave[lane].sum = wave[lane].sum + wave[lane + distance].sum;
            }
            for (int lane = 1; lane < Lanes; ++lane) wave[lane] = wave[0];
        }
    };
    return hipHostCollective(Lane{value}, site).sum;
}

template <int Lanes>
int64_t wave_inclusive_sum(int64_t value, hipHostSite site = hipHostSite()) {
    struct Lane {
        int64_t sum;

        static void combine(hipHostWave<Lane> wave) {
            if (!wave.require_lanes(Lanes)) return;
            for (int lane = 1; lane < Lanes; ++lane) wave[lane].sum += wave[lane - 1].sum;
        }
    };
    return hipHostCollective(Lane{value}, site).sum;
}

template <int Lanes, class T>
T wave_segmented_sum(T value, bool starts, hipHostSite site = hipHostSite()) {
    struct Lane {
        T sum;
        bool starts;

        static void combine(hipHostWave<Lane> wave) {
            if (!wave.require_lanes(Lanes)) return;
            for (int first = 0, end = 1; first < Lanes; first = end++) {
                while (end < Lanes && !wave[end].starts) ++end;
                // Downward, so that each lane still finds the sums of the previous step.
                for (int distance = 1; distance < end - first; distance *= 2) {
                    for (int lane = end - 1; lane >= first + distance; --lane)
                        wave[lane].sum = wave[lane - distance].sum + wave[lane].sum;
                }
            }
        }
    };
    return hipHostCollective(Lane{value, starts}, site).sum;
}

}  // namespace waveblas::platform
