#pragma once

// Atomic operations, the ways to make them, and the cells that they work on.

#include <assay/backend/spaces.hpp>

#include "families/atomic_audit.hpp"
#include "harness/validate.hpp"

namespace assay::perf {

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
};

/// A load and then a store: relaxed atomic ones if `Shared`, else plain ones for a single thread.
/// On a GPU volatile is relaxed, and Kokkos::atomic_store is a compare-and-swap loop.
template <bool Shared>
struct LoadThenStore {
  template <class T>
  KOKKOS_FUNCTION static T load(T* cell) {
    if (!Shared) return *cell;
    KOKKOS_IF_ON_DEVICE((return *static_cast<volatile T*>(cell);))
    KOKKOS_IF_ON_HOST((return Kokkos::atomic_load(cell);))
  }
  template <class T>
  KOKKOS_FUNCTION static T replace(T* cell, T seen, T value) {
    if constexpr (Shared) {
      KOKKOS_IF_ON_DEVICE((*static_cast<volatile T*>(cell) = value;))
      KOKKOS_IF_ON_HOST((Kokkos::atomic_store(cell, value);))
    } else {
      *cell = value;
    }
    return seen;
  }
  template <class T>
  KOKKOS_FUNCTION static T add(T* cell, T value) {
    const T seen = load(cell);
    return replace(cell, seen, static_cast<T>(seen + value));
  }
  template <class T>
  KOKKOS_FUNCTION static T exchange(T* cell, T value) {
    return replace(cell, load(cell), value);
  }
  template <class T>
  KOKKOS_FUNCTION static T compare_exchange(T* cell, T expected, T value) {
    return replace(cell, expected, value);
  }
  template <class T>
  KOKKOS_FUNCTION static T max(T* cell, T value) {
    const T seen = load(cell);
    return seen < value ? replace(cell, seen, value) : seen;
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

/// The rate of a retry loop depends on where its cell lies in the shared cache, so a few cells move
/// on before every run. The step reaches another page, and another line within it.
inline constexpr Index atomic_places = 1024;
inline constexpr Index atomic_step_bytes = 4096 + 128;

struct Zero {
  KOKKOS_FUNCTION Index operator()(Index /*i*/) const { return 0; }
};

/// `addresses` is a power of two up to 32, or the number of operations. `Parts` scalars make one
/// value.
template <class T, class Exec, int Parts = 1>
struct AtomicData {
  Index operations;
  Index addresses;
  Index spacing = addresses == operations ? 1 : 128 / (Parts * sizeof(T));
  Index span = addresses * spacing * Parts;
  Index step = addresses == operations ? 0 : atomic_step_bytes / sizeof(T);
  Index first = 0;  ///< Where the cells are in the pool.
  Array<T, Exec> pool{"assay::atomic::cells",
                      static_cast<std::size_t>((atomic_places - 1) * step + span)};
  Array<T, Exec> returned{"assay::atomic::returned", static_cast<std::size_t>(operations* Parts)};

  AtomicData(Index operation_count, Index address_count)
      : operations(operation_count), addresses(address_count) {}

  [[nodiscard]] auto cells() const {
    return Kokkos::subview(pool, Kokkos::make_pair(first, first + span));
  }

  template <class Value = T>
  [[nodiscard]] AtomicCells<Value> view() const {
    return {reinterpret_cast<Value*>(pool.data() + first),
            reinterpret_cast<Value*>(returned.data()),
            addresses == operations ? ~Index{0} : addresses - 1, spacing};
  }

  /// The record of one part of the values, in units of `unit`.
  [[nodiscard]] AtomicRecord record(Index (*operand)(Index), int part = 0, double unit = 1) const {
    const auto host_cells = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), cells());
    const auto host_returned = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), returned);
    AtomicRecord result;
    for (Index i = 0; i < operations; ++i) {
      result.operands.push_back(static_cast<double>(operand(i)));
      result.returned.push_back(static_cast<double>(host_returned(i * Parts + part)) / unit);
    }
    for (Index cell = 0; cell < addresses; ++cell) {
      result.cells.push_back(static_cast<double>(host_cells(cell * spacing * Parts + part)) / unit);
    }
    return result;
  }

  /// Every run starts from cells of zero, so rows share no counts and nothing overflows.
  void reset() {
    // A GPU deals out the blocks of small launches in one order, until a launch that is too large
    // to be resident at once leaves another. A retry loop's rate depends on that order, so such a
    // launch comes before every run.
    if (!backend::is_host<Exec> && step > 0) fill<Exec>(pool, Zero());
    first = first + span == std::ssize(pool) ? 0 : first + step;
    Kokkos::deep_copy(Exec(), cells(), T{0});
  }

  [[nodiscard]] Trial trial(std::function<void()> run, std::function<Fault()> check) {
    return {.poison = [this] { poison<Exec>(returned); },
            .run = std::move(run),
            .check = std::move(check),
            .reset = [this] { reset(); }};
  }
};

}  // namespace assay::perf
