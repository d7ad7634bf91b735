#pragma once

// Four whole tiles of a scan at once, in AVX2's vectors. Values are transposed, so that each lane
// works on one tile. The operator is only ever given neighbouring parts of the input, in their
// order, so it may be any that a scan takes.

#include <assay/backend/cpu/avx2_lanes.hpp>
#include <assay/backend/cpu/scan_side_by_side.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace assay::backend::cpu {

/// It exists for the problems that `fits_vectors`, and runs only on a CPU that has AVX2.
template <class Problem>
class VectorScan;

#ifndef ASSAY_KNOWS_X86_MODELS

template <class Problem>
inline constexpr bool fits_vectors = false;

#else

/// Whether the input and the output are arrays of one type of number, of 4 or 8 bytes.
template <class Problem, class T = typename Problem::Value>
inline constexpr bool fits_vectors =
    std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8) &&
    std::is_same_v<decltype(Problem::in), const T*> && std::is_same_v<decltype(Problem::out), T*>;

template <class Problem>
class VectorScan {
  using T = typename Problem::Value;

 public:
  /// As totals_side_by_side.
  [[gnu::target("avx2"), gnu::flatten, gnu::noinline]] static OfTiles<T> totals(
      const Problem problem, Index first_tile) {
    const Index first = first_tile * tile;
    Half so_far[squares];
    ASSAY_UNROLL
    for (int s = 0; s < squares; ++s)
      so_far[s] = totals_of_lines(problem, first + s * square_stride);
    for (Index i = first + line; i < first + tile; i += line) {
      ASSAY_UNROLL
      for (int s = 0; s < squares; ++s) {
        so_far[s] =
            avx2::join_lanes(problem, so_far[s], totals_of_lines(problem, i + s * square_stride));
      }
    }
    OfTiles<T> of_tiles;
    std::memcpy(of_tiles.data(), so_far, sizeof(so_far));
    return of_tiles;
  }

  /// As scan_side_by_side. Vectors fill the output's whole cache lines, and single values the rest.
  template <class Access>
  [[gnu::target("avx2"), gnu::flatten, gnu::noinline]] static void scan(const Problem problem,
                                                                        Index first_tile,
                                                                        OfTiles<T> before,
                                                                        Access access) {
    const Index first = first_tile * tile;
    const auto address = reinterpret_cast<std::uintptr_t>(problem.out + first);
    const auto head = static_cast<Index>(-address % line_bytes / sizeof(T));
    const Index lines_end = first + head + (tile - head) / line * line;

    scan_singly(problem, first, first + head, before, access);
    Half running[squares];
    std::memcpy(running, before.data(), sizeof(running));
    Whole overflows{};
    for (Index i = first + head; i < lines_end; i += line) {
      ASSAY_UNROLL
      for (int s = 0; s < squares; ++s)
        scan_lines(problem, i + s * square_stride, running[s], overflows, access);
    }
    if constexpr (Problem::is_watched) report(problem, overflows);
    std::memcpy(before.data(), running, sizeof(running));
    scan_singly(problem, lines_end, first + tile, before, access);
  }

 private:
  using Half = avx2::Half<T>;
  using Whole = avx2::Whole<T>;

  static constexpr Index tile = Problem::Shape::tile;
  static constexpr int line = line_bytes / sizeof(T);
  /// A square is a vector from each of as many tiles as half a vector has lanes.
  static constexpr int side = avx2::half_lanes<T>;
  static constexpr int squares = tiles_side_by_side / side;
  static constexpr Index square_stride = side * tile;
  static_assert(tile % line == 0 && tiles_side_by_side % side == 0);

  /// Afterwards, lane `t` in a half of `prefixes[k]` is the total of the first `k + 1` values that
  /// were in that half of the vector from tile `t`.
  ASSAY_AVX2_INLINE static void load_prefixes(const Problem& problem, Index first,
                                              Whole (&prefixes)[side]) {
    ASSAY_UNROLL
    for (int t = 0; t < side; ++t) prefixes[t] = avx2::load<Whole>(problem.in + first + t * tile);
    avx2::transpose(prefixes);
    ASSAY_UNROLL
    for (int k = 1; k < side; ++k)
      prefixes[k] = avx2::join_lanes(problem, prefixes[k - 1], prefixes[k]);
  }

  ASSAY_AVX2_INLINE static Half join_halves(const Problem& problem, Whole values) {
    return avx2::join_lanes(problem, avx2::half_of<0, T>(values), avx2::half_of<1, T>(values));
  }

  /// A line is two vectors long.
  ASSAY_AVX2_INLINE static Half totals_of_lines(const Problem& problem, Index first) {
    Whole early[side], late[side];
    load_prefixes(problem, first, early);
    load_prefixes(problem, first + line / 2, late);
    return avx2::join_lanes(problem, join_halves(problem, early[side - 1]),
                            join_halves(problem, late[side - 1]));
  }

  /// `running` holds what comes before the square in each tile, and is moved past it.
  ASSAY_AVX2_INLINE static void scan_square(const Problem& problem, Index first, Half& running,
                                            Whole& overflows, Whole (&results)[side]) {
    Whole prefixes[side];
    load_prefixes(problem, first, prefixes);
    const Whole last = prefixes[side - 1];
    const Whole before = avx2::from_halves<T>(
        running, avx2::join_lanes(problem, running, avx2::half_of<0, T>(last)));
    running = avx2::join_lanes(problem, running, join_halves(problem, last));

    constexpr int shift = Problem::exclusive ? 1 : 0;
    if constexpr (Problem::exclusive) results[0] = before;
    ASSAY_UNROLL
    for (int k = shift; k < side; ++k)
      results[k] = avx2::join_lanes(problem, before, prefixes[k - shift]);
    if constexpr (Problem::is_watched) {
      // These are the steps to each result, and in an exclusive scan from each.
      const Whole outer = Problem::exclusive ? avx2::join_lanes(problem, before, last) : before;
      ASSAY_UNROLL
      for (int k = 1; k < side; ++k) avx2::mark_overflows<T>(results[k - 1], results[k], overflows);
      avx2::mark_overflows<T>(Problem::exclusive ? results[side - 1] : outer,
                              Problem::exclusive ? outer : results[0], overflows);
    }
    avx2::transpose(results);
  }

  /// Tells a problem that is watched if any lane of `overflows` is negative.
  ASSAY_AVX2_INLINE static void report(const Problem& problem, Whole overflows) {
    T lanes[2 * side];
    std::memcpy(lanes, &overflows, sizeof(lanes));
    for (const T lane : lanes) {
      if (lane < 0) problem.op.misfits.report();
    }
  }

  /// The two stores to a line follow one another, so that it leaves the core in one piece.
  template <class Access>
  ASSAY_AVX2_INLINE static void scan_lines(const Problem& problem, Index first, Half& running,
                                           Whole& overflows, Access& access) {
    Whole early[side], late[side];
    scan_square(problem, first, running, overflows, early);
    scan_square(problem, first + line / 2, running, overflows, late);
    ASSAY_UNROLL
    for (int t = 0; t < side; ++t) {
      access.next.fetch_line();
      avx2::store<Access::streams>(problem.out + first + t * tile, early[t]);
      avx2::store<Access::streams>(problem.out + first + t * tile + line / 2, late[t]);
    }
  }

  /// The values [begin, end) of the first tile, and those in the same places of the others.
  template <class Access>
  static void scan_singly(const Problem& problem, Index begin, Index end, OfTiles<T>& running,
                          const Access& access) {
    ASSAY_NO_UNROLL
    for (int t = 0; t < tiles_side_by_side; ++t) {
      ASSAY_NO_UNROLL
      for (Index i = begin; i < end; ++i)
        running[t] = detail::scan_element(problem, i + t * tile, running[t], access);
    }
  }
};

#endif

}  // namespace assay::backend::cpu
