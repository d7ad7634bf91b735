#pragma once

#include <algorithm>

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "native/host/peers.hpp"
#include "native/sparse_matrix.hpp"

namespace assay::bench::native {

/// Each thread sorts its share, and the shares are merged in pairs, from one array to the other.
/// Returns the array that they end in.
template <class T>
T* sort_in_shares(HostPeers& peers, T* values, T* spare, Index count) {
  peers.for_each_share(count, [=](Index /*thread*/, Index begin, Index end) {
    std::sort(values + begin, values + end);
  });
  for (Index run = detail::ceil_div(count, peers.threads()); run < count; run *= 2) {
    peers.for_each(detail::ceil_div(count, 2 * run), [=](Index pair) {
      const auto at = [=](Index runs) { return values + detail::lesser(runs * run, count); };
      std::merge(at(2 * pair), at(2 * pair + 1), at(2 * pair + 1), at(2 * pair + 2),
                 spare + 2 * pair * run);
    });
    std::swap(values, spare);
  }
  return values;
}

/// A spare array is as long as its partner, and may be overwritten.
inline void sort(HostPeers& peers, std::uint64_t* keys, std::uint64_t* spare_keys, Index count) {
  const std::uint64_t* const sorted = sort_in_shares(peers, keys, spare_keys, count);
  if (sorted != keys) peers.for_each(count, [=](Index i) { keys[i] = sorted[i]; });
}

inline void sort_by_key(HostPeers& peers, std::uint64_t* keys, std::uint64_t* /*spare_keys*/,
                        int* values, int* /*spare_values*/, Index count) {
  struct Entry {
    std::uint64_t key;
    int value;
    bool operator<(const Entry& other) const { return key < other.key; }
  };
  auto* const entries = peers.temporary<Entry>(2 * count);
  peers.for_each(count, [&](Index i) { entries[i] = {keys[i], values[i]}; });
  const Entry* const sorted = sort_in_shares(peers, &entries[0], &entries[count], count);
  peers.for_each(count, [&](Index i) {
    keys[i] = sorted[i].key;
    values[i] = sorted[i].value;
  });
}

/// Returns how many values it copied.
template <class T, class Predicate>
Index copy_if(HostPeers& peers, const T* in, Index count, T* out, Predicate keeps) {
  std::vector<Index> starts(peers.threads() + 1);
  peers.for_each_share(count, [&](Index thread, Index begin, Index end) {
    Index kept = 0;
    for (Index i = begin; i < end; ++i) kept += keeps(in[i]) ? 1 : 0;
    starts[thread + 1] = kept;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  peers.for_each_share(count, [&](Index thread, Index i, Index /*end*/) {
    // A value that is not kept is overwritten by the next, so there is no branch to mispredict.
    for (Index to = starts[thread], last = starts[thread + 1]; to < last; ++i) {
      const T value = in[i];
      out[to] = value;
      to += keeps(value) ? 1 : 0;
    }
  });
  return starts.back();
}

/// Returns the index of the first least value.
inline Index min_element(HostPeers& peers, const double* values, Index count) {
  std::vector<const double*> least(peers.threads(), values);
  peers.for_each_share(count, [&](Index thread, Index begin, Index end) {
    if (begin < end) least[thread] = std::min_element(values + begin, values + end);
  });
  return std::ranges::min(least, {}, [](const double* value) { return *value; }) - values;
}

inline double minimum(HostPeers& peers, const double* values, Index count) {
  double least = values[0];
  [[maybe_unused]] const int threads = peers.threads();
  ASSAY_OMP(omp parallel for simd schedule(static) num_threads(threads) reduction(min : least))
  for (Index i = 0; i < count; ++i) least = values[i] < least ? values[i] : least;
  return least;
}

/// For few values, which are not worth waking threads for.
inline void sum_into(HostPeers& /*peers*/, const double* values, Index count, double* total) {
  *total = std::reduce(values, values + count);
}

inline void offsets(HostPeers& peers, const int* counts, Index count, int* out) {
  out[0] = 0;
  peers.inclusive_scan(counts, out + 1, count);
}

/// Sets bins[b] to the number of samples that are b.
inline void histogram(HostPeers& peers, const int* samples, Index count, int* bins, int bin_count) {
  const Index pitch = bin_count + 64;  // No two threads share a cache line.
  int* const parts = peers.temporary<int>(peers.threads() * pitch);
  peers.for_each_share(count, [=](Index thread, Index begin, Index end) {
    int* __restrict__ const own = parts + thread * pitch;
    std::fill_n(own, bin_count, 0);
    for (Index i = begin; i < end; ++i) ++own[samples[i]];
  });
  peers.for_each(bin_count, [=, threads = peers.threads()](Index bin) {
    bins[bin] = 0;
    for (int thread = 0; thread < threads; ++thread) bins[bin] += parts[thread * pitch + bin];
  });
}

inline void multiply(HostPeers& peers, const SparseMatrix& matrix, const double* x, double* y) {
  peers.for_each(matrix.rows, [=](Index row) {
    double sum = 0;
    for (Index k = matrix.starts[row]; k < matrix.starts[row + 1]; ++k) {
      sum += matrix.values[k] * x[matrix.columns[k]];
    }
    y[row] = sum;
  });
}

}  // namespace assay::bench::native
