#pragma once

// The benchmarks' peers on SYCL: bare kernels, SYCL's group algorithms and oneDPL. They share
// Kokkos's queue, which runs its work in order.

#include <oneapi/dpl/execution>
#include <oneapi/dpl/numeric>

#include <assay/detail/index.hpp>

#include <sycl/sycl.hpp>

#include <algorithm>

namespace assay::bench {

using detail::Index;

/// A kernel's argument. SYCL refuses a body that holds a View, which Kokkos's own kernels copy
/// byte by byte, as this lets a bare one do.
template <class Body>
struct CopiedAsBytes {
  Body body;
};

}  // namespace assay::bench

template <class Body>
struct sycl::is_device_copyable<assay::bench::CopiedAsBytes<Body>> : std::true_type {};

namespace assay::bench {

/// One object serves one operation at one size.
class SyclPeers {
 public:
  static constexpr bool exists = true;
  static constexpr bool has_scan = true;

  /// The work-items of a group, which every GPU allows.
  static constexpr Index group_size = 256;

  explicit SyclPeers(const Kokkos::SYCL& exec) : exec_(exec) {}

  [[nodiscard]] sycl::queue& queue() const { return exec_.sycl_queue(); }

  /// What oneDPL's algorithms take first. They return when they are done.
  [[nodiscard]] auto policy() const { return oneapi::dpl::execution::make_device_policy(queue()); }

  void fence() { queue().wait_and_throw(); }

  static sycl::nd_range<1> groups_of(Index size, Index groups) {
    return {static_cast<std::size_t>(groups * size), static_cast<std::size_t>(size)};
  }

  template <class Body>
  void for_each(Index count, const Body& body) {
    const CopiedAsBytes<Body> copied{body};
    queue().parallel_for(groups_of(group_size, detail::ceil_div(count, group_size)),
                         [=](sycl::nd_item<1> item) {
                           const auto i = static_cast<Index>(item.get_global_id(0));
                           if (i < count) copied.body(i);
                         });
  }

  template <class T>
  T sum(const T* values, Index count) {
    return oneapi::dpl::reduce(policy(), values, values + count, T{0});
  }

  template <class T>
  T dot(const T* a, const T* b, Index count) {
    return oneapi::dpl::transform_reduce(policy(), a, a + count, b, T{0});
  }

  template <class T>
  void row_sums(const T* matrix, Index rows, Index length, T* out) {
    sum_in_groups(group_for(length), matrix, rows, length, out);
  }

  template <class T>
  void team_sums(const T* matrix, Index rows, Index length, T* out) {
    constexpr Index team_threads = 128;
    sum_in_groups(team_threads, matrix, rows, length, out);
  }

  template <class T>
  void row_scans(const T* in, Index rows, Index length, T* out) {
    queue().parallel_for(groups_of(group_for(length), rows), [=](sycl::nd_item<1> item) {
      const Index first = static_cast<Index>(item.get_group(0)) * length;
      sycl::joint_inclusive_scan(item.get_group(), in + first, in + first + length, out + first,
                                 sycl::plus<T>());
    });
  }

  template <class T, class... Op>
  void inclusive_scan(const T* in, T* out, Index count, Op... op) {
    oneapi::dpl::inclusive_scan(policy(), in, in + count, out, op...);
  }

 private:
  /// Gives each work-item several elements of a row.
  static Index group_for(Index length) {
    constexpr Index widest_sub_group = 32;
    return std::min(detail::round_up(length / 8 + 1, widest_sub_group), group_size);
  }

  template <class T>
  void sum_in_groups(Index size, const T* matrix, Index rows, Index length, T* out) {
    queue().parallel_for(groups_of(size, rows), [=](sycl::nd_item<1> item) {
      const auto row = static_cast<Index>(item.get_group(0));
      const T total = sycl::joint_reduce(item.get_group(), matrix + row * length,
                                         matrix + (row + 1) * length, sycl::plus<T>());
      if (item.get_group().leader()) out[row] = total;
    });
  }

  Kokkos::SYCL exec_;
};

}  // namespace assay::bench
