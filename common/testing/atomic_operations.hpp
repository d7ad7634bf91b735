#pragma once

// Atomic operations whose results atomic_audit.hpp can judge, and the loop that makes them.

#include "assay/testing/atomic_audit.hpp"
#include "assay/testing/inputs.hpp"

namespace assay::suite {

struct KokkosAtomics {
  template <class T>
  KOKKOS_FUNCTION static T load(T* cell) {
    return Kokkos::atomic_load(cell);
  }
  template <class T>
  KOKKOS_FUNCTION static T add(T* cell, T value) {
    return Kokkos::atomic_fetch_add(cell, value);
  }
  template <class T>
  KOKKOS_FUNCTION static T sub(T* cell, T value) {
    return Kokkos::atomic_fetch_sub(cell, value);
  }
  template <class T>
  KOKKOS_FUNCTION static T exchange(T* cell, T value) {
    return Kokkos::atomic_exchange(cell, value);
  }
  template <class T>
  KOKKOS_FUNCTION static T compare_exchange(T* cell, T expected, T value) {
    return Kokkos::atomic_compare_exchange(cell, expected, value);
  }
  template <class T>
  KOKKOS_FUNCTION static T max(T* cell, T value) {
    return Kokkos::atomic_fetch_max(cell, value);
  }
  template <class T>
  KOKKOS_FUNCTION static T min(T* cell, T value) {
    return Kokkos::atomic_fetch_min(cell, value);
  }
};

struct AtomicAdd {
  static constexpr const char* name = "add";
  static constexpr AtomicKind kind = AtomicKind::increment;
  KOKKOS_FUNCTION static Index operand(Index /*i*/) { return 1; }
  template <class Atomics, class T>
  KOKKOS_FUNCTION static T apply(T* cell, T value) {
    return Atomics::add(cell, value);
  }
};

/// An increment by a compare-and-swap loop.
struct AtomicCas : AtomicAdd {
  static constexpr const char* name = "cas";
  template <class Atomics, class T>
  KOKKOS_FUNCTION static T apply(T* cell, T value) {
    T seen = Atomics::load(cell);
    while (true) {
      const T found = Atomics::compare_exchange(cell, seen, static_cast<T>(seen + value));
      if (found == seen) return seen;
      seen = found;
    }
  }
};

struct AtomicExchange {
  static constexpr const char* name = "exchange";
  static constexpr AtomicKind kind = AtomicKind::exchange;
  /// An odd multiplier shuffles the numbers below 2^23, all of which float holds.
  KOKKOS_FUNCTION static Index operand(Index i) { return 1 + (i * 2654435761 & 0x7fffff); }
  template <class Atomics, class T>
  KOKKOS_FUNCTION static T apply(T* cell, T value) {
    return Atomics::exchange(cell, value);
  }
};

struct AtomicMax {
  static constexpr const char* name = "max";
  static constexpr AtomicKind kind = AtomicKind::max;
  /// Noise on a slope, so that the maximum keeps changing.
  KOKKOS_FUNCTION static Index operand(Index i) { return 1 + i + noise(i, 0, 8); }
  template <class Atomics, class T>
  KOKKOS_FUNCTION static T apply(T* cell, T value) {
    return Atomics::max(cell, value);
  }
};

/// Its cells go down from 0, so with the other sign its record is that of an addition.
struct AtomicSub : AtomicAdd {
  static constexpr const char* name = "sub";
  static constexpr bool is_mirrored = true;
  template <class Atomics, class T>
  KOKKOS_FUNCTION static T apply(T* cell, T value) {
    return Atomics::sub(cell, value);
  }
};

/// With the other sign, its record is that of a maximum.
struct AtomicMin : AtomicMax {
  static constexpr const char* name = "min";
  static constexpr bool is_mirrored = true;
  template <class Atomics, class T>
  KOKKOS_FUNCTION static T apply(T* cell, T value) {
    return Atomics::min(cell, static_cast<T>(-value));
  }
};

/// No operand raises the cell, so an operation need only read it.
struct AtomicMaxUnchanged : AtomicMax {
  static constexpr const char* name = "max_unchanged";
  KOKKOS_FUNCTION static Index operand(Index i) { return -AtomicMax::operand(i); }
};

/// The unit in which the values of `Op` are audited.
template <class Op>
inline constexpr double audited_unit = requires { Op::is_mirrored; } ? -1 : 1;

/// A few cells each have a cache line of their own; as many as operations are dense.
template <class T>
struct AtomicCells {
  T* cells;
  T* returned;
  Index mask;
  Index spacing;

  KOKKOS_FUNCTION T* cell_of(Index i) const { return cells + (i & mask) * spacing; }
};

template <class T, class Op, class Atomics>
struct AtomicLoop : AtomicCells<T> {
  KOKKOS_FUNCTION void operator()(Index i) const {
    this->returned[i] =
        Op::template apply<Atomics>(this->cell_of(i), static_cast<T>(Op::operand(i)));
  }
};

}  // namespace assay::suite
