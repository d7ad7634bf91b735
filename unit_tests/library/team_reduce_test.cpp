#include <assay/team_reduce.hpp>

#include <limits>

#include "support/models.hpp"
#include "support/team_results.hpp"

namespace assay::test {
namespace {

/// Team r sums the products [3, 3 + lengths(r)), three times in a row, by three routes.
template <class Exec, class T, Order O>
struct TeamProducts {
  ViewOn<const T*, Exec> a, b;
  ViewOn<const int*, Exec> lengths;

  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    const Index end = 3 + lengths(team.league_rank());
    const T added = team_reduce<O, T>(team, 3, end, [&](Index k, T& sum) { sum += a(k) * b(k); });
    const T negated = view_reduce<O>(team, 3, end, [&](Index k) { return -a(k) * b(k); });
    const T packed = view_reduce<O>(
        team, 3, end, [x = repack<4>(a), y = repack<4>(b)](Index i) { return x(i) * y(i); });
    return added == -negated && added == packed ? added : T{-1};
  }
};

template <class Exec, class T, Order O>
void expect_bits_of(T (*model)(const std::vector<T>&)) {
  const std::vector<int> lengths{0, 1, 31, 33, 48, 128, 257, 1024, 1025, 5000, 20'001};
  const auto a = rough_values<T>(20'004, 1), b = rough_values<T>(20'004, 2);
  const auto terms = products(a, b);
  const auto expected = tabulate<T>(std::ssize(lengths), [&](Index r) {
    return model({terms.begin() + 3, terms.begin() + 3 + lengths[r]});
  });
  expect_in_every_thread<Exec>(
      expected,
      TeamProducts<Exec, T, O>{to_device<Exec>(a), to_device<Exec>(b), to_device<Exec>(lengths)});
}

template <class Exec, class T, Order O>
struct Harmonic {
  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    return team_reduce<O, T>(team, 0, 48,
                             [](int k, T& sum) { sum += T{1} / static_cast<T>(k + 1); });
  }
};

/// Terms past the first warp's come late, so that a sum which doesn't wait for them is wrong.
template <class Exec, class T, Order O>
struct LateTerms {
  ViewOn<int, Exec> zero{"assay::test::zero"};

  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    // Without this, a GPU's shared memory may still hold the right terms from the last launch.
    const T other = team_reduce<O, T>(team, 0, 128, [](int, T& sum) { sum -= 1; });
    const T awaited = team_reduce<O, T>(team, 0, 128, [&](int k, T& sum) {
      int late = 0;
      for (int read = 0; k >= 32 && read < 300; ++read)
        late = static_cast<volatile int*>(zero.data())[late];
      sum += static_cast<T>(late + k + team.league_rank());
    });
    return other + awaited;
  }
};

/// Sums packs, and counts how often each term is asked for.
template <class Exec, class T, Order O>
struct CountedPacks {
  ViewOn<int**, Exec> calls;

  KOKKOS_FUNCTION T operator()(const Team<Exec>& team) const {
    const auto sum =
        team_reduce<O, Pack<T, 2>>(team, 0, calls.extent(1), [&](Index k, Pack<T, 2>& part) {
          Kokkos::atomic_inc(&calls(team.league_rank(), k));
          part[0] += 1;
          part[1] += static_cast<T>(k);
        });
    return sum[1] - sum[0];
  }
};

template <class Exec, class T, Order O>
void expect_each_term_once() {
  const ViewOn<int**, Exec> calls("assay::test::calls", 2, 2500);
  expect_in_every_thread<Exec, T>({3'121'250, 3'121'250}, CountedPacks<Exec, T, O>{calls});
  EXPECT_THAT(calls,
              Holds(std::vector<int>(calls.size(), static_cast<int>(team_shapes<Exec>().size()))));
}

ASSAY_TEST_SUITE(TeamReduce, BackendsAndReals);

TYPED_TEST(TeamReduce, ReproducibleHasTheModelsBitsForEveryTeam) {
  using T = typename TypeParam::T;
  expect_bits_of<typename TypeParam::Exec, T, Order::reproducible>(reproducible_model<T>);
}

TYPED_TEST(TeamReduce, SerialHasTheBitsOfALoopForEveryTeam) {
  using T = typename TypeParam::T;
  expect_bits_of<typename TypeParam::Exec, T, Order::serial>(serial_model<T>);
}

TYPED_TEST(TeamReduce, HarmonicSumIsWithinTheStatedBounds) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  const auto terms = tabulate<T>(48, [](Index k) { return T{1} / static_cast<T>(k + 1); });
  expect_in_every_thread<Exec, T>({serial_model(terms)}, Harmonic<Exec, T, Order::serial>());

  long double exact = 0;
  for (const T term : terms) exact += term;
  const auto within = [&](int roundings) {
    const long double bound = roundings * exact * std::numeric_limits<T>::epsilon() / 2;
    return testing::Each(testing::AllOf(testing::Ge(exact - bound), testing::Le(exact + bound)));
  };
  for (const TeamShape shape : team_shapes<Exec>()) {
    EXPECT_THAT((results_in_every_thread<Exec, T>(shape, 1, Harmonic<Exec, T, Order::fast>())),
                within(47));
    EXPECT_THAT(
        (results_in_every_thread<Exec, T>(shape, 1, Harmonic<Exec, T, Order::reproducible>())),
        within(6));
  }
}

TYPED_TEST(TeamReduce, WaitsForLateTerms) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  expect_in_every_thread<Exec, T>({8000, 8128}, LateTerms<Exec, T, Order::serial>());
  expect_in_every_thread<Exec, T>({8000, 8128}, LateTerms<Exec, T, Order::reproducible>());
}

TYPED_TEST(TeamReduce, SumsPacksAndAsksForEachTermOnce) {
  using Exec = typename TypeParam::Exec;
  using T = typename TypeParam::T;
  expect_each_term_once<Exec, T, Order::fast>();
  expect_each_term_once<Exec, T, Order::serial>();
  expect_each_term_once<Exec, T, Order::reproducible>();
}

}  // namespace
}  // namespace assay::test
