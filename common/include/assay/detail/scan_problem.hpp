#pragma once

// What every implementation of a scan is given, and the grouping that they all follow.

#include <assay/detail/index.hpp>
#include <assay/detail/operations.hpp>

#include <type_traits>

namespace assay::detail {

/// The combination of zero or more values. It stands in for the identity that an operator may lack,
/// and needs no default constructor of T.
template <class T>
struct Carry {
  /// Covers all of `value`, or compilers warn that it may be read before it is set.
  using Zeros =
      std::conditional_t<std::is_trivially_default_constructible_v<T>, T, char[sizeof(T)]>;

  union {
    Zeros nothing;
    T value;
  };
  bool present;

  KOKKOS_FUNCTION Carry() : nothing(), present(false) {}
  KOKKOS_FUNCTION explicit Carry(const T& first) : value(first), present(true) {}
};

/// A scan nests five left-to-right loops: elements in a run, runs in a group, groups in a tile,
/// tiles in a batch, and the batches. On a GPU a run is a thread's, a group a warp's and a tile a
/// block's. These numbers define Order::reproducible: to change one changes users' results.
template <class T>
struct ScanShape {
  /// Odd, so that a warp's threads find their runs in different banks of shared memory, and about
  /// 136 bytes, so that six tiles fill the shared memory of a Hopper multiprocessor.
  static constexpr int run = static_cast<int>(136 / sizeof(T)) | 1;
  static constexpr int runs_per_group = 32;
  static constexpr int groups_per_tile = 8;
  static constexpr int tiles_per_batch = 32;

  static constexpr int group = run * runs_per_group;
  static constexpr int tile = group * groups_per_tile;
};

/// Values for which an associative operator is exactly so, and any grouping gives the same bits.
template <class T>
inline constexpr bool ignores_grouping = std::is_integral_v<T>;

/// The length of a loop that is worth unrolling. An int is that of a rare one, which only costs
/// time to compile.
template <int Count>
struct Unrolled {};

template <int Count>
KOKKOS_FORCEINLINE_FUNCTION int length_of(Unrolled<Count> /*count*/) {
  return Count;
}
KOKKOS_FORCEINLINE_FUNCTION int length_of(int count) { return count; }

template <int Count, class Body>
KOKKOS_FORCEINLINE_FUNCTION void after_first(Unrolled<Count> /*count*/, const Body& body) {
  ASSAY_UNROLL
  for (int i = 1; i < Count; ++i) body(i);
}

template <class Body>
KOKKOS_FORCEINLINE_FUNCTION void after_first(int count, const Body& body) {
  ASSAY_NO_UNROLL
  for (int i = 1; i < count; ++i) body(i);
}

/// Whether `before + term` has left the range of its signed type, if it has wrapped round to
/// `after`.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool has_wrapped(T before, T term, T after) {
  return ((before ^ after) & (term ^ after)) < 0;
}

template <class T, class In, class Out, class Op, bool Exclusive>
struct ScanProblem {
  using Value = T;
  using Shape = ScanShape<T>;
  static constexpr bool exclusive = Exclusive;
  /// Whether the operator adds signed integers, and must be told of a result that has wrapped
  /// round.
  static constexpr bool is_watched = requires { typename Op::WatchesOverflow; };

  In in;
  Out out;
  Index size;
  Op op;
  Carry<T> seed;  ///< Present exactly if the scan is exclusive.

  [[nodiscard]] KOKKOS_FUNCTION Index tiles() const { return ceil_div(size, Shape::tile); }

  KOKKOS_FORCEINLINE_FUNCTION T read(Index i) const { return converted<T>(in[i]); }

  KOKKOS_FORCEINLINE_FUNCTION T join(const T& left, const T& right) const {
    static_assert(!truncates<T, std::remove_cvref_t<decltype(op(left, right))>>,
                  "assay: an output of integers would cut the fractions off this operator's "
                  "results. Give the output a floating-point type.");
    return static_cast<T>(op(left, right));
  }
  KOKKOS_FORCEINLINE_FUNCTION T join(const Carry<T>& left, const T& right) const {
    return left.present ? join(left.value, right) : right;
  }
  KOKKOS_FORCEINLINE_FUNCTION Carry<T> join(const Carry<T>& left, const Carry<T>& right) const {
    return right.present ? Carry<T>(join(left, right.value)) : left;
  }
  KOKKOS_FORCEINLINE_FUNCTION void append(Carry<T>& carry, const T& right) const {
    carry = Carry<T>(join(carry, right));
  }

  /// Takes the running sums before and after element `i`, which may lie past the end. The last
  /// sum is no result of an exclusive scan.
  KOKKOS_FORCEINLINE_FUNCTION void watch([[maybe_unused]] Index i, [[maybe_unused]] const T& before,
                                         [[maybe_unused]] const T& term,
                                         [[maybe_unused]] const T& after) const {
    if constexpr (is_watched) {
      if (__builtin_expect(has_wrapped(before, term, after), 0) && i < size - (exclusive ? 1 : 0))
        op.misfits.report();
    }
  }

  /// The total of `count` values, at least one.
  template <class Values, class Count>
  KOKKOS_FORCEINLINE_FUNCTION T total_of_run(const Values& values, Count count) const {
    T total = converted<T>(values[0]);
    after_first(count, [&](int i) { total = join(total, converted<T>(values[i])); });
    return total;
  }

  /// Calls `write(i, result)` for each of `count` values after reading it. Returns their total.
  template <class Values, class Count, class Write>
  KOKKOS_FORCEINLINE_FUNCTION T scan_run(const Values& values, Count count, const Carry<T>& before,
                                         const Write& write) const {
    T total = converted<T>(values[0]);
    if (!exclusive && !before.present) {
      write(0, total);
      after_first(length_of(count),
                  [&](int i) { write(i, total = join(total, converted<T>(values[i]))); });
      return total;
    }
    const T base = before.value;
    write(0, exclusive ? base : join(base, total));
    after_first(count, [&](int i) {
      const T next = join(total, converted<T>(values[i]));
      write(i, join(base, exclusive ? total : next));
      total = next;
    });
    return total;
  }
};

}  // namespace assay::detail
