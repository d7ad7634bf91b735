#pragma once

// The cells that atomic operations work on, and the record of what the operations returned.

#include "assay/testing/atomic_operations.hpp"

namespace assay::suite {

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
    if (!detail::is_host<Exec> && step > 0) fill<Exec>(pool, Zero());
    first = first + span == std::ssize(pool) ? 0 : first + step;
    Kokkos::deep_copy(Exec(), cells(), T{0});
  }
};

}  // namespace assay::suite
