#pragma once

#include <algorithm>
#include <array>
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

/// Sets bins[b] to the number of samples that are b.
template <int Bins>
void histogram(HostPeers& peers, const int* samples, Index count, int* bins) {
  std::vector<std::array<int, Bins>> parts(peers.threads());
  peers.for_each_share(count, [&](Index thread, Index begin, Index end) {
    std::array<int, Bins> own{};
    for (Index i = begin; i < end; ++i) ++own[samples[i]];
    parts[thread] = own;
  });
  std::fill_n(bins, Bins, 0);
  for (const auto& part : parts) {
    for (int bin = 0; bin < Bins; ++bin) bins[bin] += part[bin];
  }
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
