// Loops inside a team: over its threads, over a thread's vector lanes, and over both.

#include "kokkos/support/team_shape.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::team {
namespace {

enum class Level { team_thread, thread_vector, team_vector };
enum class Pattern { loop, sum, maximum, scan, scan_without_total };

struct NestedLoop {
  Level level;
  Pattern pattern;
  Index begin;
  Index length;
  int lanes;
  Tally tally;  ///< For each team, or each thread if the loop is a thread's own, and each index.
  Index* results;
};

/// The maximum is negative, so that it shows an accumulator that starts at zero.
template <class Exec, class I>
struct NestedKernel : NestedLoop {
  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    const auto first = static_cast<I>(begin), end = static_cast<I>(begin + length);
    Index result = unwritten;
    if (level == Level::team_thread) {
      const auto range = begin == 0 ? Kokkos::TeamThreadRange(team, end)
                                    : Kokkos::TeamThreadRange(team, first, end);
      loop_or_reduce(team, range, result);
      scan(team, range, result);
    } else if (level == Level::thread_vector) {
      const auto range = begin == 0 ? Kokkos::ThreadVectorRange(team, end)
                                    : Kokkos::ThreadVectorRange(team, first, end);
      loop_or_reduce(team, range, result);
      scan(team, range, result);
    } else if (begin == 0) {
      loop_or_reduce(team, Kokkos::TeamVectorRange(team, end), result);
    } else {
      loop_or_reduce(team, Kokkos::TeamVectorRange(team, first, end), result);
    }
    store_in_every_lane(team, lanes, results, result);
  }

  /// Returns the position plus one.
  KOKKOS_FUNCTION Index visit(const Member<Exec>& team, I i, bool is_right = true) const {
    const Index position = position_of(i);
    const Index loop = level == Level::thread_vector ? thread_number(team) : team.league_rank();
    const Index mark =
        is_right && 0 <= position && position < length ? loop * length + position : -1;
    if (level == Level::team_thread) {  // Each lane of the thread runs the body.
      Kokkos::single(Kokkos::PerThread(team), [&] { tally.mark(mark); });
    } else {
      tally.mark(mark);
    }
    return position + 1;
  }

  KOKKOS_FUNCTION Index position_of(I i) const {
    return static_cast<Index>(static_cast<std::uint64_t>(i) - begin);
  }

  template <class Nested>
  KOKKOS_FUNCTION void loop_or_reduce(const Member<Exec>& team, const Nested& range,
                                      Index& result) const {
    if (pattern == Pattern::loop) Kokkos::parallel_for(range, [&](I i) { visit(team, i); });
    if (pattern == Pattern::sum)
      Kokkos::parallel_reduce(range, [&](I i, Index& sum) { sum += visit(team, i); }, result);
    if (pattern == Pattern::maximum) {
      Kokkos::parallel_reduce(
          range, [&](I i, Index& most) { most = Kokkos::max(most, visit(team, i) - 2 * length); },
          Kokkos::Max<Index>(result));
    }
  }

  template <class Nested>
  KOKKOS_FUNCTION void scan(const Member<Exec>& team, const Nested& range, Index& total) const {
    const auto body = [&](I i, Index& sum, bool is_final) {
      const Index position = position_of(i);
      if (is_final) visit(team, i, 2 * sum == position * (position + 1));
      sum += position + 1;
    };
    if (pattern == Pattern::scan) Kokkos::parallel_scan(range, body, total);
    if (pattern == Pattern::scan_without_total) Kokkos::parallel_scan(range, body);
  }
};

template <class Exec, class I>
void check_nested(Case& c, bool is_scan) {
  using Limits = std::numeric_limits<I>;
  const auto level = static_cast<Level>(
      is_scan ? c.choice("level", {"team_thread", "thread_vector"})
              : c.choice("level", {"team_thread", "thread_vector", "team_vector"}));
  const auto pattern = static_cast<Pattern>(is_scan ? 3 + c.choice("total", {"yes", "no"})
                                                    : c.choice("pattern", {"for", "sum", "max"}));
  const TeamSizes sizes = draw_team_sizes<Kokkos::TeamPolicy<Exec>>(c, c.one_of("league", {1, 3}),
                                                                    NestedKernel<Exec, I>{});
  const Index length = c.length("length", level == Level::thread_vector ? 130 : 2100);
  // A loop steps past its end by up to a team's width, as a hand-written one would.
  const Index last_begin = Limits::max() - length - 2048;
  const Index begin = c.between("begin", Limits::lowest(), last_begin,
                                {0, 1, -1, 37, -length - 3, last_begin, Limits::lowest()});
  const Visits visits(
      c, (level == Level::thread_vector ? sizes.all_threads() : sizes.league) * length);
  const Array<Index> results(c, sizes.all_lanes(), 0);
  c.known_defect("team-scan-with-vector-lanes", is_scan && level == Level::team_thread &&
                                                    sizes.lanes > 1 &&
                                                    sizes.threads * sizes.lanes > 32);
  const bool is_vector_scan = is_scan && level == Level::thread_vector;
  c.known_defect("vector-scan-ignores-begin", is_vector_scan && begin != 0);
  if (is_vector_scan && c.defect() != nullptr && (begin > 1000 || begin < -1000))
    c.discard();  // It would take too long.
  launch_teams<Exec>(sizes, NestedKernel<Exec, I>{{level, pattern, begin, length, sizes.lanes,
                                                   visits.tally(), results.data()}});
  visits.expect_each_once();
  const Index maximum = length == 0 ? std::numeric_limits<Index>::lowest() : -length;
  const Index by_pattern[] = {unwritten, triangle(length), maximum, triangle(length), unwritten};
  expect_equal("the results in all lanes", results.read(),
               std::vector(sizes.all_lanes(), by_pattern[static_cast<int>(pattern)]));
}

ASSAY_TEST_SUITE(KokkosTeamNested, Backends);

ASSAY_PROPERTY(KokkosTeamNested, LoopsAndReductionsVisitEachIndexOnce, 900) {
  with_type<int, unsigned, Index>(c,
                                  [&](auto zero) { check_nested<Exec, decltype(zero)>(c, false); });
}

ASSAY_PROPERTY(KokkosTeamNested, ScansGiveEachIndexItsPrefix, 600) {
  with_type<int, unsigned, Index>(c,
                                  [&](auto zero) { check_nested<Exec, decltype(zero)>(c, true); });
}

}  // namespace
}  // namespace assay::test::team
