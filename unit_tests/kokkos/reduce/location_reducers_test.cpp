// The built-in reducers that find both extremes, or where an extreme or a condition is.

#include <algorithm>

#include "kokkos/reduce/loops.hpp"

namespace assay::test::reduce {
namespace {

/// Which of several equal extremes a reducer promises.
enum class Tie { any, first, last };

/// One extreme of a result, whatever the reducer calls its members.
template <class T>
struct Extreme {
  bool is_maximum;
  Tie tie;
  T* value;
  int* location;  ///< Null if the reducer has none.

  KOKKOS_FUNCTION void offer(T candidate, int at) const {
    const bool is_better = is_maximum ? *value < candidate : candidate < *value;
    const bool wins_tie = location != nullptr && candidate == *value &&
                          (tie == Tie::last ? at > *location : at < *location);
    if (is_better || wins_tie) *value = candidate;
    if ((is_better || wins_tie) && location != nullptr) *location = at;
  }
};

/// The one or two extremes that `result` holds. `Ties` is the promise for maxima.
template <class T, bool IsMaximum, Tie Ties, class Result>
KOKKOS_FUNCTION auto extremes_of(Result& result) {
  constexpr Tie for_minima = Ties == Tie::any ? Tie::any : Tie::first;
  if constexpr (requires { result.loc; }) {
    return Kokkos::Array<Extreme<T>, 1>{{{IsMaximum, Ties, &result.val, &result.loc}}};
  } else if constexpr (requires { result.min_loc; }) {
    return Kokkos::Array<Extreme<T>, 2>{{{false, for_minima, &result.min_val, &result.min_loc},
                                         {true, Ties, &result.max_val, &result.max_loc}}};
  } else {
    return Kokkos::Array<Extreme<T>, 2>{
        {{false, Ties, &result.min_val, nullptr}, {true, Ties, &result.max_val, nullptr}}};
  }
}

template <class Result, class T, bool IsMaximum, Tie Ties>
struct Offer {
  const T* values;

  KOKKOS_FUNCTION void operator()(Index i, Result& result) const {
    const auto extremes = extremes_of<T, IsMaximum, Ties>(result);
    for (std::size_t k = 0; k < extremes.size(); ++k)
      extremes[k].offer(values[i], static_cast<int>(i));
  }
};

/// Few different values, so that there are ties.
template <class T>
std::vector<T> draw_candidates(Case& c) {
  const Index length = 1 + c.length("length_above_one", 20'000);
  const bool is_flat = c.flag("all_equal");
  std::vector<T> values =
      is_flat ? std::vector(length, draw_edge<T>(c, "all")) : random_values<T>(c, length, -9, -5);
  if (is_flat) return values;
  const T outlier = draw_edge<T>(c, "outlier");
  values[draw_position(c, "position", length)] = outlier;
  const T other = c.flag("other_is_opposite") ? T(outlier < -9 ? 3 : -20) : outlier;
  values[draw_position(c, "other_position", length)] = other;
  return values;
}

template <class T>
void check_extreme(Case& c, const Extreme<T>& found, const std::vector<T>& values) {
  using Limits = std::numeric_limits<T>;
  const T expected = found.is_maximum ? std::ranges::max(values) : std::ranges::min(values);
  const T finite_limit = found.is_maximum ? Limits::lowest() : Limits::max();
  c.known_defect("min-max-of-infinities",
                 *found.value == finite_limit &&
                     (found.is_maximum ? expected < finite_limit : expected > finite_limit));
  expect_equal(found.is_maximum ? "the maximum" : "the minimum", *found.value, expected);
  if (found.location == nullptr) return;
  const Index first = std::ranges::find(values, expected) - values.begin();
  const Index last = values.rend() - std::find(values.rbegin(), values.rend(), expected) - 1;
  const Index at = *found.location;
  if (found.tie == Tie::any && first <= at && at <= last && values[at] == expected) return;
  c.known_defect("location-of-a-limit-is-lost", found.tie == Tie::any && expected == finite_limit &&
                                                    at == std::numeric_limits<int>::max());
  expect_equal("its location", at, found.tie == Tie::last ? last : first);
}

template <class Exec, class Reducer, class T, bool IsMaximum, Tie Ties>
void check_extremes(Case& c) {
  using Result = typename Reducer::value_type;
  const std::vector<T> values = draw_candidates<T>(c);
  const Array<T> in(c, values);
  Result result{};
  Kokkos::parallel_reduce("assay::test::extremes", Range<Exec>(0, in.size()),
                          Offer<Result, T, IsMaximum, Ties>{in.data()}, Reducer(result));
  const auto extremes = extremes_of<T, IsMaximum, Ties>(result);
  for (std::size_t k = 0; k < extremes.size(); ++k) check_extreme(c, extremes[k], values);
}

ASSAY_TEST_SUITE(KokkosReduceLocation, Backends);

ASSAY_PROPERTY(KokkosReduceLocation, FindsExtremesAndWhereTheyAre, 1200) {
  using Host = Kokkos::HostSpace;
  go_on_with(
      c, "reducer",
      {{"MinMax", check_extremes<Exec, Kokkos::MinMax<float, Host>, float, true, Tie::any>},
       {"MinLoc", check_extremes<Exec, Kokkos::MinLoc<double, int, Host>, double, false, Tie::any>},
       {"MaxLoc", check_extremes<Exec, Kokkos::MaxLoc<short, int, Host>, short, true, Tie::any>},
       {"MinMaxLoc", check_extremes<Exec, Kokkos::MinMaxLoc<int, int, Host>, int, true, Tie::any>},
       {"MinFirstLoc",
        check_extremes<Exec, Kokkos::MinFirstLoc<int, int, Host>, int, false, Tie::first>},
       {"MaxFirstLoc",
        check_extremes<Exec, Kokkos::MaxFirstLoc<float, int, Host>, float, true, Tie::first>},
       {"MinMaxFirstLastLoc",
        check_extremes<Exec, Kokkos::MinMaxFirstLastLoc<int, int, Host>, int, true, Tie::last>}});
}

ASSAY_PROPERTY(KokkosReduceLocation, FindsTheFirstAndTheLastMatch, 200) {
  using First = Kokkos::FirstLoc<Index, Kokkos::HostSpace>;
  using Last = Kokkos::LastLoc<Index, Kokkos::HostSpace>;
  const Index length = 1 + c.length("length_above_one", 20'000);
  const Index one = draw_position(c, "position", length);
  const Index other = draw_position(c, "other_position", length);
  const Index begin = c.one_of("begin", {0, -30'000});
  const Range<Exec> range(begin, begin + length);
  typename First::value_type first{};
  typename Last::value_type last{};
  Kokkos::parallel_reduce(
      "assay::test::first", range,
      KOKKOS_LAMBDA(Index i, typename First::value_type & found) {
        if (i == begin + one || i == begin + other)
          found.min_loc_true = Kokkos::min(found.min_loc_true, i);
      },
      First(first));
  Kokkos::parallel_reduce(
      "assay::test::last", range,
      KOKKOS_LAMBDA(Index i, typename Last::value_type & found) {
        if (i == begin + one || i == begin + other)
          found.max_loc_true = Kokkos::max(found.max_loc_true, i);
      },
      Last(last));
  expect_equal("the first match", first.min_loc_true, begin + std::min(one, other));
  expect_equal("the last match", last.max_loc_true, begin + std::max(one, other));
}

}  // namespace
}  // namespace assay::test::reduce
