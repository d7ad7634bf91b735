#pragma once

#include <atomic>

namespace assay::bench {

/// Relaxed atomics from the standard library. Each returns the value that the cell held.
struct HostAtomics {
  template <class T>
  static constexpr bool has_min_and_max = false;

  template <class T>
  static T load(T* cell) {
    return std::atomic_ref(*cell).load(std::memory_order_relaxed);
  }

  template <class T>
  static T add(T* cell, T value) {
    return std::atomic_ref(*cell).fetch_add(value, std::memory_order_relaxed);
  }

  template <class T>
  static T exchange(T* cell, T value) {
    return std::atomic_ref(*cell).exchange(value, std::memory_order_relaxed);
  }

  template <class T>
  static T compare_exchange(T* cell, T expected, T value) {
    std::atomic_ref(*cell).compare_exchange_strong(expected, value, std::memory_order_relaxed);
    return expected;
  }
};

}  // namespace assay::bench
