#pragma once

#include <sycl/sycl.hpp>

namespace assay::bench {

/// SYCL's relaxed atomics on global memory. Each returns the value that the cell held.
struct SyclAtomics {
  template <class T>
  static constexpr bool has_min_and_max = true;

  template <class T>
  using Ref = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device,
                               sycl::access::address_space::global_space>;

  template <class T>
  static T load(T* cell) {
    return Ref<T>(*cell).load();
  }

  template <class T>
  static T add(T* cell, T value) {
    return Ref<T>(*cell).fetch_add(value);
  }

  template <class T>
  static T exchange(T* cell, T value) {
    return Ref<T>(*cell).exchange(value);
  }

  template <class T>
  static T compare_exchange(T* cell, T expected, T value) {
    Ref<T>(*cell).compare_exchange_strong(expected, value);
    return expected;
  }

  template <class T>
  static T max(T* cell, T value) {
    return Ref<T>(*cell).fetch_max(value);
  }

  template <class T>
  static T min(T* cell, T value) {
    return Ref<T>(*cell).fetch_min(value);
  }
};

}  // namespace assay::bench
