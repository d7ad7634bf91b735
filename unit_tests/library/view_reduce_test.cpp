#include <assay/subview.hpp>
#include <assay/team_reduce.hpp>

#include <limits>

#include "support/team_results.hpp"

namespace assay::test {
namespace {

constexpr int column_length = 18;

/// A team for every [begin, end). It sums from a view, then at once from a callable.
template <class Exec, class T, int N, Order O>
struct EveryRange {
  ViewOn<const Pack<T, N>**, Exec> columns;

  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    const int begin = team.league_rank() / (column_length + 1);
    const int end = team.league_rank() % (column_length + 1);
    const auto column = assay::subview(columns, team.league_rank());
    const T of_view = view_reduce<O>(team, begin, end, column);
    const T of_callable =
        view_reduce<O>(team, begin, end, [&](Index i) { return column(i) * 1000; });
    return of_view + of_callable;
  }
};

/// A team's column holds 1, 2, ... inside its range and NaN in every other lane.
template <class Exec, class T, int N, Order O>
void expect_every_range() {
  constexpr int league = (column_length + 1) * (column_length + 1);
  constexpr int lanes = pack_count<N>(column_length) * N;
  std::vector<T> scalars(std::size_t{league} * lanes, std::numeric_limits<T>::quiet_NaN());
  std::vector<T> expected(league);
  for (int team = 0; team < league; ++team) {
    for (int k = team / (column_length + 1); k < team % (column_length + 1); ++k) {
      scalars[team * lanes + k] = static_cast<T>(k + 1);
      expected[team] += static_cast<T>(1001 * (k + 1));
    }
  }
  const auto memory = to_device<Exec>(scalars);
  SCOPED_TRACE(testing::Message() << "packs of " << N << ", order " << static_cast<int>(O));
  const ViewOn<T**, Exec> columns(memory.data(), league, lanes);
  expect_in_every_thread<Exec>(expected, EveryRange<Exec, T, N, O>{repack<N>(columns)});
}

/// Widths and orders are independent in the code, so the orders take the widths in turn.
template <class Exec, class T, int... Below>
void expect_every_width(std::integer_sequence<int, Below...> /*widths*/) {
  (expect_every_range<Exec, T, Below + 1, static_cast<Order>(Below % 3)>(), ...);
}

template <class Exec, class T>
struct GivenRange {
  ViewOn<const Pack<T, 4>*, Exec> column;
  int begin, end;

  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    const T fast = view_reduce<Order::fast>(team, begin, end, column);
    const T serial = view_reduce<Order::serial>(team, begin, end, scalarize(column));
    const T reproducible = view_reduce<Order::reproducible>(
        team, begin, end, [&](Index k) { return column(k / 4)[k % 4]; });
    return fast == serial && serial == reproducible ? fast : T{-1};
  }
};

ASSAY_TEST_SUITE(ViewReduce, BackendsAndReals);

TYPED_TEST(ViewReduce, SumsEveryRangeInEveryPackWidth) {
  expect_every_width<typename TypeParam::Exec, typename TypeParam::T>(
      std::make_integer_sequence<int, 16>());
}

TYPED_TEST(ViewReduce, GivesTheWorkedExamples) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const auto seven =
      to_device<Exec>(std::vector<T>{1, 2, 3, 4, 5, 6, 7, std::numeric_limits<T>::quiet_NaN()});
  const GivenRange<Exec, T> all_seven{repack<4>(seven), 0, 7};
  expect_in_every_thread<Exec, T>({28}, all_seven);
  using Kernel = RecordResults<Exec, T, GivenRange<Exec, T>>;
  const int largest =
      policy_of<Exec>({1, 1}, 1).team_size_max(Kernel{all_seven, {}}, Kokkos::ParallelForTag());
  EXPECT_THAT((results_in_every_thread<Exec, T>({largest, 1}, 1, all_seven)),
              Holds(std::vector<T>(largest, 28)));

  const auto numbers = to_device<Exec>(tabulate<T>(20, [](Index k) { return k + 1; }));
  expect_in_every_thread<Exec, T>({63}, GivenRange<Exec, T>{repack<4>(numbers), 2, 11});
  expect_in_every_thread<Exec, T>({13}, GivenRange<Exec, T>{repack<4>(numbers), 5, 7});
  expect_in_every_thread<Exec, T>({0}, GivenRange<Exec, T>{repack<4>(numbers), 4, 4});
}

}  // namespace
}  // namespace assay::test
