#pragma once

// The benchmarks' peers on a host: bare OpenMP and the standard library.

#include <assay/detail/index.hpp>

#include <functional>
#include <memory>
#include <numeric>
#include <vector>

#include "native/host/openmp.hpp"

namespace assay::bench {

using detail::Index;

/// What needs no threads of its own, and so can run beside Kokkos's Threads backend.
struct StandardLibraryPeers {
  static constexpr bool exists = false;
  static constexpr bool has_scan = true;

  template <class Exec>
  explicit StandardLibraryPeers(const Exec& /*exec*/) {}

  template <class T, class... Op>
  void inclusive_scan(const T* in, T* out, Index count, Op... op) {
    std::inclusive_scan(in, in + count, out, op...);
  }
};

/// Bare OpenMP, with as many threads as the execution space has.
class HostPeers : public StandardLibraryPeers {
 public:
  static constexpr bool exists = true;

  template <class Exec>
  explicit HostPeers(const Exec& exec) : StandardLibraryPeers(exec), threads_(exec.concurrency()) {}

  [[nodiscard]] int threads() const { return threads_; }

  /// Calls `body(thread, begin, end)` once on each thread, with its even share of `count` indices.
  template <class Body>
  void for_each_share(Index count, const Body& body) {
    const Index share = detail::ceil_div(count, threads_);
    for_each(threads_, [&](Index thread) {
      body(thread, detail::lesser(thread * share, count),
           detail::lesser((thread + 1) * share, count));
    });
  }

  template <class Body>
  void for_each(Index count, const Body body) {
    ASSAY_OMP(omp parallel for schedule(static) num_threads(threads_) firstprivate(body))
    for (Index i = 0; i < count; ++i) body(i);
  }

  template <class T>
  T sum(const T* values, Index count) {
    T total = 0;
    ASSAY_OMP(omp parallel for simd schedule(static) num_threads(threads_) reduction(+ : total))
    for (Index i = 0; i < count; ++i) total += values[i];
    return total;
  }

  template <class T>
  T dot(const T* a, const T* b, Index count) {
    T total = 0;
    ASSAY_OMP(omp parallel for simd schedule(static) num_threads(threads_) reduction(+ : total))
    for (Index i = 0; i < count; ++i) total += a[i] * b[i];
    return total;
  }

  template <class T>
  void row_sums(const T* matrix, Index rows, Index length, T* out) {
    for_each(rows, [=](Index row) {
      T total = 0;
      ASSAY_OMP(omp simd reduction(+ : total))
      for (Index k = 0; k < length; ++k) total += matrix[row * length + k];
      out[row] = total;
    });
  }

  /// In two passes over one share more than there are threads, so that none idles: the first pass
  /// scans the first share and totals the next ones, and the second scans all but the first.
  template <class T, class Op = std::plus<T>>
  void inclusive_scan(const T* in, T* out, Index count, Op op = {}) {
    // Waking the threads twice takes as long as scanning some thousands of values.
    if (threads_ == 1 || count < Index{4096} * threads_) {
      return StandardLibraryPeers::inclusive_scan(in, out, count, op);
    }
    const auto start = [=, this](Index share) { return count / (threads_ + 1) * share; };
    std::vector<T> totals(threads_);
    for_each(threads_, [&](Index share) {
      const T* const first = in + start(share);
      totals[share] = share == 0 ? *(std::inclusive_scan(in, in + start(1), out, op) - 1)
                                 : std::reduce(first + 1, in + start(share + 1), *first, op);
    });
    std::partial_sum(totals.begin(), totals.end(), totals.begin(), op);
    for_each(threads_, [&](Index before) {
      const Index end = before + 1 == threads_ ? count : start(before + 2);
      std::inclusive_scan(in + start(before + 1), in + end, out + start(before + 1), op,
                          totals[before]);
    });
  }

  template <class T>
  void row_scans(const T* in, Index rows, Index length, T* out) {
    for_each(rows, [=](Index row) {
      std::inclusive_scan(in + row * length, in + (row + 1) * length, out + row * length);
    });
  }

  /// A host's team is one thread.
  template <class T>
  void team_sums(const T* matrix, Index rows, Index length, T* out) {
    row_sums(matrix, rows, length, out);
  }

  /// Memory that is allocated in the first call and kept. All calls must ask for the same.
  template <class T>
  T* temporary(Index count) {
    if (!temporary_) temporary_ = std::make_unique_for_overwrite<T[]>(count);
    return static_cast<T*>(temporary_.get());
  }

 private:
  int threads_;
  std::shared_ptr<void> temporary_;
};

}  // namespace assay::bench
