#pragma once

// Faster ways to select and to draw random numbers. docs/spellings.md quotes them.

#include <Kokkos_Random.hpp>
#include <assay/scan.hpp>

#include "families/usual_size.hpp"

namespace assay::bench::algorithm {

/// The elements of a group. On a GPU, each has a bit in an unsigned.
inline constexpr int group_length = on_host ? 2048 : 32;

/// For a host. `ends` has an element for each group. Returns how many values it copied.
template <class T, class Predicate>
Index copy_if_in_groups(const Array<T>& in, const Array<T>& out, const Array<int>& ends,
                        Predicate keeps) {
  const Kokkos::RangePolicy<Backend> groups(0, ends.size());
  const Index size = std::ssize(in);
  Kokkos::parallel_for(
      "assay::copy_if::count", groups, KOKKOS_LAMBDA(Index group) {
        const Index first = group * group_length;
        int kept = 0;
        for (int k = 0; k < group_length; ++k) kept += first + k < size && keeps(in(first + k));
        ends(group) = kept;
      });
  assay::inclusive_scan(Backend(), ends, ends);
  Kokkos::parallel_for(
      "assay::copy_if::write", groups, KOKKOS_LAMBDA(Index group) {
        const int end = ends(group);
        int to = group == 0 ? 0 : ends(group - 1);
        // A branch would be mispredicted, so the next value overwrites one that is not kept.
        for (Index i = group * group_length; to < end; ++i) {
          const T value = in(i);
          out(to) = value;
          to += keeps(value);
        }
      });
  int total = 0;
  Kokkos::deep_copy(total, Kokkos::subview(ends, ends.size() - 1));
  return total;
}

/// The same for a GPU, whose neighbouring threads must read neighbouring elements.
template <class T, class Predicate>
Index copy_if_with_marks(const Array<T>& in, const Array<T>& out, const Array<unsigned>& marks,
                         const Array<int>& ends, Predicate keeps) {
  using Policy = Kokkos::TeamPolicy<Backend>;
  constexpr int lanes = 8;
  constexpr int groups_per_team = 32;
  const int size = in.extent_int(0);
  const int groups = ends.extent_int(0);
  Kokkos::parallel_for(
      "assay::copy_if::mark", Policy((groups - 1) / groups_per_team + 1, groups_per_team, lanes),
      KOKKOS_LAMBDA(const Policy::member_type& team) {
        const int group = team.league_rank() * groups_per_team + team.team_rank();
        unsigned kept = 0;
        Kokkos::parallel_reduce(
            Kokkos::ThreadVectorRange(team, int{lanes}),
            [&](int lane, unsigned& bits) {
              for (int step = 0; step < 32; step += lanes) {
                const int i = 32 * group + step + lane;
                const bool is_kept = keeps(in(i < size ? i : 0)) && i < size;
                bits += unsigned{is_kept} << (step + lane);
              }
            },
            kept);
        Kokkos::single(Kokkos::PerThread(team), [&] {
          if (group >= groups) return;
          marks(group) = kept;
          ends(group) = Kokkos::Experimental::popcount_builtin(kept);
        });
      });
  assay::inclusive_scan(Backend(), ends, ends);
  // A thread takes the same place in two groups, and loads from both before it stores.
  Kokkos::parallel_for(
      "assay::copy_if::write", Kokkos::RangePolicy<Backend>(0, (groups + 1) / 2 * 32),
      KOKKOS_LAMBDA(int thread) {
        T values[2];
        unsigned from_here[2];
        int end[2];
        for (int k = 0; k < 2; ++k) {
          const int i = thread / 32 * 64 + 32 * k + thread % 32;
          values[k] = i < size ? in(i) : T();
          from_here[k] = i < size ? marks(i / 32) >> i % 32 : 0;
          end[k] = i < size ? ends(i / 32) : 0;
        }
        for (int k = 0; k < 2; ++k) {
          const int to = end[k] - Kokkos::Experimental::popcount_builtin(from_here[k]);
          if (from_here[k] % 2 == 1) out(to) = values[k];
        }
      });
  int total = 0;
  Kokkos::deep_copy(total, Kokkos::subview(ends, groups - 1));
  return total;
}

/// Which elements a thread fills. A GPU's neighbouring threads must write neighbouring elements.
struct Strand {
  static constexpr int length = on_host ? 4096 : 256;
  static constexpr int step = on_host ? 1 : 32;

  static Index count(Index size) { return detail::ceil_div(size, Index{length} * step) * step; }
  KOKKOS_FUNCTION static Index first(Index strand) {
    return strand / step * step * length + strand % step;
  }
};

inline void fill_with_random_strands(const Array<double>& out,
                                     const Kokkos::Random_XorShift64_Pool<Backend>& pool) {
  const Index size = std::ssize(out);
  Kokkos::parallel_for(
      "assay::random::strands", Kokkos::RangePolicy<Backend>(0, Strand::count(size)),
      KOKKOS_LAMBDA(Index strand) {
        auto generator = pool.get_state();
        Index i = Strand::first(strand);
        for (int k = 0; k < Strand::length && i < size; ++k, i += Strand::step) {
          out(i) = static_cast<double>(static_cast<Index>(generator.urand64() >> 11)) * 0x1p-53;
        }
        pool.free_state(generator);
      });
}

}  // namespace assay::bench::algorithm
