// A factor plan, as the kernels see it.
#pragma once

#include "device/sparse_view.hpp"
#include "sparse/solvers/ilu0/ilu0.hpp"

namespace waveblas {

/// Consecutive entries of one row.
struct EntrySpan {
    int64_t begin;
    int64_t end;

    [[nodiscard]] __device__ int64_t size() const { return end - begin; }
};

struct FactorRow {
    EntrySpan lower;
    EntrySpan upper;

    /// The entry between the two, if there is one.
    [[nodiscard]] __device__ int64_t diagonal() const { return lower.end; }
    [[nodiscard]] __device__ bool has_diagonal() const { return lower.end < upper.begin; }
};

class FactorPattern {
public:
    explicit FactorPattern(const FactorPlan& plan)
        : offsets_(plan.offsets, plan.entry_type, 0),
          lower_counts_(plan.lower_counts, plan.entry_type, 0),
          places_(plan.places, plan.entry_type, 0),
          columns_(plan.columns) {}

    [[nodiscard]] __device__ int column(int64_t entry) const {
        return platform::in_device_memory(columns_)[entry];
    }

    template <class T>
    [[nodiscard]] __device__ T& value(T* values, int64_t entry) const {
        return platform::in_device_memory(values)[places_[entry]];
    }

    [[nodiscard]] __device__ FactorRow row(int64_t i) const {
        const int64_t begin = offsets_[i];
        const int64_t end = offsets_[i + 1];
        const int64_t middle = begin + lower_counts_[i];
        return {{begin, middle}, {middle + (middle < end && column(middle) == i ? 1 : 0), end}};
    }

    /// The entries before the diagonal, or else all others.
    [[nodiscard]] __device__ EntrySpan side(int64_t i, bool lower) const {
        const int64_t begin = offsets_[i];
        const int64_t middle = begin + lower_counts_[i];
        return lower ? EntrySpan{begin, middle} : EntrySpan{middle, offsets_[i + 1]};
    }

    /// Zero if the row has no diagonal.
    template <class T>
    [[nodiscard]] __device__ std::remove_const_t<T> pivot(T* values, const FactorRow& of) const {
        return of.has_diagonal() ? value(values, of.diagonal()) : std::remove_const_t<T>{};
    }

    /// The first entry in a column or past it.
    [[nodiscard]] __device__ int64_t first_from(EntrySpan span, int wanted) const {
        return partition_point(span.begin, span.end, [&](int64_t e) { return column(e) < wanted; });
    }

    /// The entry in a column, or -1.
    [[nodiscard]] __device__ int64_t find(EntrySpan span, int wanted) const {
        const int64_t entry = first_from(span, wanted);
        return entry < span.end && column(entry) == wanted ? entry : -1;
    }

private:
    IndexArray offsets_;
    IndexArray lower_counts_;
    IndexArray places_;
    const int32_t* columns_;
};

}  // namespace waveblas
