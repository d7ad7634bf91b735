// Multidimensional loops inside a team.

#include "kokkos/support/team_shape.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::team {
namespace {

enum class Spread { team_thread, thread_vector, team_vector };

struct NestedBox {
  Spread spread;
  bool is_reduction;
  int extent[8];
  Index volume;
  int lanes;
  Tally tally;
  Index* results;
};

template <class Exec, Kokkos::Iterate Direction, class Dimensions>
struct NestedBoxKernel;

template <class Exec, Kokkos::Iterate Direction, std::size_t... D>
struct NestedBoxKernel<Exec, Direction, std::index_sequence<D...>> : NestedBox {
  using Team = Member<Exec>;
  using Rank = Kokkos::Rank<sizeof...(D), Direction>;

  struct Body {
    const NestedBox& box;
    const Team& team;

    KOKKOS_FUNCTION void operator()(typename Repeated<int, D>::Type... i) const {
      Index unused = 0;
      (*this)(i..., unused);
    }
    KOKKOS_FUNCTION __attribute__((noinline)) void operator()(typename Repeated<int, D>::Type... i,
                                                              Index& sum) const {
      Index position = 0;
      ((position = position * box.extent[D] + i), ...);
      const Index loop =
          box.spread == Spread::thread_vector ? thread_number(team) : team.league_rank();
      const Index mark = ((0 <= i && i < box.extent[D]) && ...) ? loop * box.volume + position : -1;
      if (box.spread == Spread::team_thread) {  // Each lane of the thread runs the body.
        Kokkos::single(Kokkos::PerThread(team), [&] { box.tally.mark(mark); });
      } else {
        box.tally.mark(mark);
      }
      sum += position + 1;
    }
  };

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    if (spread == Spread::team_thread)
      run(team, Kokkos::TeamThreadMDRange<Rank, Team>(team, extent[D]...));
    if (spread == Spread::thread_vector)
      run(team, Kokkos::ThreadVectorMDRange<Rank, Team>(team, extent[D]...));
    if (spread == Spread::team_vector)
      run(team, Kokkos::TeamVectorMDRange<Rank, Team>(team, extent[D]...));
  }

  template <class Nested>
  KOKKOS_FUNCTION void run(const Team& team, const Nested& range) const {
    Index sum = unwritten;
    if (is_reduction) {
      Kokkos::parallel_reduce(range, Body{*this, team}, sum);
    } else {
      Kokkos::parallel_for(range, Body{*this, team});
    }
    store_in_every_lane(team, lanes, results, sum);
  }
};

template <class Exec, int Rank, Kokkos::Iterate Direction>
void check_nested_box(Case& c) {
  using Kernel = NestedBoxKernel<Exec, Direction, std::make_index_sequence<Rank>>;
  NestedBox box{};
  box.spread =
      static_cast<Spread>(c.choice("level", {"team_thread", "thread_vector", "team_vector"}));
  box.is_reduction = c.word("pattern", {"for", "reduce"}) == "reduce";
  const TeamSizes sizes = draw_team_sizes<Kokkos::TeamPolicy<Exec>>(c, 2, Kernel{});
  box.volume = 1;
  Index room = 300;
  for (int d = 0; d < Rank; ++d) {
    const Index longest = std::min<Index>(37, room);
    box.extent[d] = static_cast<int>(
        c.between("extent" + std::to_string(d), d == 0 ? 0 : 1, longest, {1, 2, 3, 5, 0, 33}));
    box.volume *= box.extent[d];
    room /= std::max(box.extent[d], 1);
  }
  const Visits visits(
      c, (box.spread == Spread::thread_vector ? sizes.all_threads() : sizes.league) * box.volume);
  const Array<Index> results(c, sizes.all_lanes(), 0);
  box.lanes = sizes.lanes;
  box.tally = visits.tally();
  box.results = results.data();
  launch_teams<Exec>(sizes, Kernel{box});
  visits.expect_each_once();
  expect_equal("the results in all lanes", results.read(),
               std::vector(sizes.all_lanes(), box.is_reduction ? triangle(box.volume) : unwritten));
}

ASSAY_TEST_SUITE(KokkosTeamNestedMDRange, Backends);

ASSAY_PROPERTY(KokkosTeamNestedMDRange, VisitsEachIndexOnce, 500) {
  using Kokkos::Iterate;
  go_on_with(c, "rank",
             {{"2", check_nested_box<Exec, 2, Iterate::Default>},
              {"3_left", check_nested_box<Exec, 3, Iterate::Left>},
              {"4_right", check_nested_box<Exec, 4, Iterate::Right>},
              {"8", check_nested_box<Exec, 8, Iterate::Default>}});
}

}  // namespace
}  // namespace assay::test::team
