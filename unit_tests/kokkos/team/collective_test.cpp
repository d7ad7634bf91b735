// What the threads of a team do together: barriers, broadcasts, reductions, scans and singles.

#include "kokkos/support/bundle.hpp"
#include "kokkos/support/team_shape.hpp"
#include "kokkos/support/visits.hpp"

namespace assay::test::team {
namespace {

enum class Collective {
  broadcast,
  broadcast_changed,
  single_per_team,
  single_per_thread,
  team_reduce,
  team_thread_sum,
  thread_vector_sum,
  team_vector_sum
};

/// Runs a collective several times on end, as a loop would, so that one round may overtake the one
/// before if it lacks a barrier. The results of all rounds are added up.
template <class Exec, class Value>
struct CollectiveKernel {
  static constexpr int rounds = 3;
  static constexpr int terms = 70;
  Collective collective;
  int source;
  int lanes;
  Value* results;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    Value all;
    for (int round = 0; round < rounds; ++round) all += run(team, round);
    store_in_every_lane(team, lanes, results, all);
  }

  KOKKOS_FUNCTION Value run(const Member<Exec>& team, int round) const {
    const Index own = thread_number(team) + round;
    Value value = Value::of(own);
    const auto add = [&](int i, Value& sum) { sum += Value::of(i + round); };
    switch (collective) {
      case Collective::broadcast:
        team.team_broadcast(value, source);
        break;
      case Collective::broadcast_changed:
        team.team_broadcast([](Value& sent) { sent += Value::of(1); }, value, source);
        break;
      case Collective::single_per_team:
        Kokkos::single(
            Kokkos::PerTeam(team), [&](Value& sent) { sent = Value::of(team.league_rank() + 9); },
            value);
        break;
      case Collective::single_per_thread:
        Kokkos::single(
            Kokkos::PerThread(team), [&](Value& sent) { sent = Value::of(own + 9); }, value);
        break;
      case Collective::team_reduce:
        team.team_reduce(Kokkos::Sum<Value>(value));
        break;
      case Collective::team_thread_sum:
        Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, int{terms}), add, value);
        break;
      case Collective::thread_vector_sum:
        Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, int{terms}), add, value);
        break;
      case Collective::team_vector_sum:
        Kokkos::parallel_reduce(Kokkos::TeamVectorRange(team, int{terms}), add, value);
        break;
    }
    return value;
  }

  [[nodiscard]] Value model(int league_rank, int team_rank, int team_size) const {
    Value all;
    for (int round = 0; round < rounds; ++round) {
      const Index first = Index{league_rank} * team_size + round;
      all += collective == Collective::broadcast ? Value::of(first + source)
             : collective == Collective::broadcast_changed
                 ? Value::of(first + source) + Value::of(1)
             : collective == Collective::single_per_team   ? Value::of(league_rank + 9)
             : collective == Collective::single_per_thread ? Value::of(first + team_rank + 9)
             : collective == Collective::team_reduce ? total_of<Value>(first, first + team_size)
                                                     : total_of<Value>(round, round + terms);
    }
    return all;
  }
};

template <class Exec, class Value>
void check_collective(Case& c) {
  CollectiveKernel<Exec, Value> kernel{};
  kernel.collective = static_cast<Collective>(c.choice(
      "collective", {"broadcast", "broadcast_changed", "single_per_team", "single_per_thread",
                     "team_reduce", "team_thread_sum", "thread_vector_sum", "team_vector_sum"}));
  const TeamSizes sizes =
      draw_team_sizes<Kokkos::TeamPolicy<Exec>>(c, c.one_of("league", {1, 5}), kernel);
  kernel.source =
      static_cast<int>(c.between("source", 0, sizes.threads - 1, {0, 1, sizes.threads - 1}));
  const Array<Value> results(c, sizes.all_lanes(), Value());
  kernel.lanes = sizes.lanes;
  kernel.results = results.data();
  const bool is_shuffled = kernel.collective >= Collective::single_per_thread;
  c.known_defect("values-lose-their-last-bytes", ends_within_a_word<Value> && is_shuffled);
  launch_teams<Exec>(sizes, kernel);
  expect_equal("the results in all lanes", results.read(),
               in_every_lane<Value>(sizes, [&](int league_rank, int team_rank) {
                 return kernel.model(league_rank, team_rank, sizes.threads);
               }));
}

ASSAY_TEST_SUITE(KokkosTeamCollective, Backends);

ASSAY_PROPERTY(KokkosTeamCollective, SharesValuesOfAnySize, 700) {
  go_on_with(c, "bytes",
             {{"4", check_collective<Exec, Bundle<int, 1>>},
              {"8", check_collective<Exec, Bundle<int, 2>>},
              {"1", check_collective<Exec, Bundle<std::uint8_t, 1>>},
              {"10", check_collective<Exec, Bundle<std::uint16_t, 5>>},
              {"12", check_collective<Exec, Bundle<int, 3>>},
              {"40", check_collective<Exec, Bundle<double, 5>>}});
}

template <class Exec, class T>
struct TeamScanKernel {
  int lanes;
  T* prefixes;
  T* totals;  ///< One for each team, or null.

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    T* const total = totals == nullptr ? nullptr : &totals[team.league_rank()];
    const T first = team.team_scan(static_cast<T>(team.team_rank() + 1), total);
    const T second = team.team_scan(T{2});
    store_in_every_lane(team, lanes, prefixes, static_cast<T>(first + second));
  }
};

template <class Exec, class T>
void check_team_scan(Case& c) {
  const TeamSizes sizes = draw_team_sizes<Kokkos::TeamPolicy<Exec>>(c, c.one_of("league", {1, 5}),
                                                                    TeamScanKernel<Exec, T>{});
  const bool has_total = c.flag("total");
  const Array<T> prefixes(c, sizes.all_lanes(), unwritten), totals(c, sizes.league, 0);
  c.known_defect("team-scan-with-vector-lanes",
                 sizes.lanes > 1 && (has_total || sizes.threads * sizes.lanes > 32));
  launch_teams<Exec>(sizes, TeamScanKernel<Exec, T>{sizes.lanes, prefixes.data(),
                                                    has_total ? totals.data() : nullptr});
  expect_equal("the prefixes in all lanes", prefixes.read(),
               in_every_lane<T>(sizes, [](int /*league_rank*/, Index rank) {
                 return static_cast<T>(triangle(rank) + 2 * rank);
               }));
  c.known_defect("team-scan-total-of-a-partial-warp",
                 has_total && sizes.lanes == 1 && sizes.threads > 32 && sizes.threads % 32 != 0);
  expect_equal("the teams' totals", totals.read(),
               std::vector(sizes.league, static_cast<T>(has_total ? triangle(sizes.threads) : 0)));
}

ASSAY_PROPERTY(KokkosTeamCollective, ScansOverTheThreads, 200) {
  with_type<int, double>(c, [&](auto zero) { check_team_scan<Exec, decltype(zero)>(c); });
}

/// With negative numbers, so that a zero in the place of the neutral element shows.
template <class Exec>
struct MaximaKernel {
  int lanes;
  int terms;
  int* team_maxima;
  int* running_maxima;

  KOKKOS_FUNCTION static int term(Index i) { return static_cast<int>(i * 37 % 101 - 200); }

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    int most = term(team.team_rank());
    team.team_reduce(Kokkos::Max<int>(most));
    store_in_every_lane(team, lanes, team_maxima, most);
    Kokkos::parallel_scan(
        Kokkos::ThreadVectorRange(team, terms),
        [&](int i, int& so_far, bool is_final) {
          so_far = Kokkos::max(so_far, term(i));
          if (is_final) running_maxima[thread_number(team) * terms + i] = so_far;
        },
        Kokkos::Max<int>(most));
  }
};

ASSAY_PROPERTY(KokkosTeamCollective, TakesOtherReducersThanTheSum, 100) {
  using Kernel = MaximaKernel<Exec>;
  const TeamSizes sizes = draw_team_sizes<Kokkos::TeamPolicy<Exec>>(c, 2, Kernel{});
  const int terms = static_cast<int>(c.length("terms", 70));
  const Array<int> maxima(c, sizes.all_lanes(), unwritten),
      running(c, sizes.all_threads() * terms, unwritten);
  launch_teams<Exec>(sizes, Kernel{sizes.lanes, terms, maxima.data(), running.data()});
  std::vector<int> so_far{Kernel::term(0)}, expected;
  while (std::ssize(so_far) < std::max(sizes.threads, terms))
    so_far.push_back(std::max(so_far.back(), Kernel::term(std::ssize(so_far))));
  for (Index i = 0; i < running.size(); ++i) expected.push_back(so_far[i % terms]);
  expect_equal("the teams' maxima", maxima.read(),
               std::vector(sizes.all_lanes(), so_far[sizes.threads - 1]));
  expect_equal("the threads' running maxima", running.read(), expected);
}

/// Passes a number from thread to thread around the team. One thread is late in each round.
template <class Exec>
struct Relay {
  int rounds;
  int* slots;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    const int size = team.team_size();
    volatile int* const own_team = slots + Index{team.league_rank()} * size;
    for (int round = 0; round < rounds; ++round) {
      int passed = 0;
      const int reads = (team.team_rank() + round) % size == 0 ? 300 : 1;
      for (int read = 0; read < reads; ++read) passed = own_team[(team.team_rank() + 1) % size];
      team.team_barrier();
      Kokkos::single(Kokkos::PerThread(team), [&] { own_team[team.team_rank()] = passed + 1; });
      team.team_barrier();
    }
  }
};

ASSAY_PROPERTY(KokkosTeamCollective, BarriersKeepThreadsInStep, 100) {
  const TeamSizes sizes =
      draw_team_sizes<Kokkos::TeamPolicy<Exec>>(c, c.one_of("league", {1, 4}), Relay<Exec>{});
  const int rounds = static_cast<int>(c.one_of("rounds", {1, 20}));
  const auto before = random_values<int>(c, sizes.all_threads(), 0, 1'000'000);
  const Array<int> slots(c, before);
  launch_teams<Exec>(sizes, Relay<Exec>{rounds, slots.data()});
  std::vector<int> expected(before.size());
  for (Index i = 0; i < sizes.all_threads(); ++i)
    expected[i] = before[i - i % sizes.threads + (i + rounds) % sizes.threads] + rounds;
  expect_equal("the numbers after their last round", slots.read(), expected);
}

}  // namespace
}  // namespace assay::test::team
