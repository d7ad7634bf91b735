#pragma once

#include <assay/detail/row_scans.hpp>
#include <assay/scan.hpp>
#include <assay/team_sources.hpp>

#include <cstdint>

namespace assay {

enum class Direction {
  up,   ///< From the first level of the range to the last.
  down  ///< From the last to the first.
};

/// Sets each scalar k of `out` in [begin, end) to the sum of the source's scalars from `begin` to k
/// or, downward, from `end - 1` to k. The source is as for view_reduce, is evaluated once, and may
/// be `out`. The whole team calls it, and can read all of `out` afterwards.
template <Order O = Order::fast, class Team, class Source, class Out>
KOKKOS_INLINE_FUNCTION void team_scan(const Team& team, std::int64_t begin, std::int64_t end,
                                      const Source& source, const Out& out,
                                      Direction direction = Direction::up) {
  static_assert(O != Order::exact, "assay: Order::exact is for sums, not for scans.");
  using detail::Index;
  using T = detail::ScalarOf<typename Out::value_type>;
  detail::require_compiler_keeps<O>();
  detail::check_range(source, begin, end);
  detail::check_range(out, begin, end);
  if (end <= begin) return;

  const auto scalars = assay::scalarize(out);
  const detail::Strided<T> levels{scalars.data(), static_cast<Index>(scalars.stride(0))};
  const detail::PackRange<detail::SourceTraits<Source>::count> packs{begin, end};
  if (O == Order::fast && direction == Direction::up && detail::is_one_host_thread(team)) {
    T running = 0;
    for (Index i = packs.first(), past_last = packs.past_last(); i < past_last; ++i) {
      detail::for_each_scalar(source, i, begin, end, [&](Index k, const auto& value) {
        levels[k] = running += static_cast<T>(value);
      });
    }
    return;
  }

  Kokkos::parallel_for(
      Kokkos::TeamVectorRange(team, packs.first(), packs.past_last()), [&](Index i) {
        detail::for_each_scalar(source, i, begin, end, [&](Index k, const auto& value) {
          levels[k] = static_cast<T>(value);
        });
      });
  team.team_barrier();

  const detail::Strided<T> in_turn = direction == Direction::up
                                         ? levels + begin
                                         : detail::Strided<T>{&levels[end - 1], -levels.stride};
  using Problem = detail::ScanProblem<T, detail::Strided<T>, detail::Strided<T>, Plus, false>;
  backend::Kernels<typename Team::execution_space>::template team_scan<O>(
      team, Problem{in_turn, in_turn, end - begin, {}, {}});
  team.team_barrier();
}

}  // namespace assay
