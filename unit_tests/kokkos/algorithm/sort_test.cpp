// Every way to sort leaves the keys in order, and each value beside its key.

#include <Kokkos_NestedSort.hpp>
#include <Kokkos_Sort.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kokkos/support/team_shape.hpp"

namespace assay::test::algorithm {
namespace {

struct Descending {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    return b < a;
  }
};

template <class T>
std::vector<T> draw_keys(Case& c, Index longest) {
  const Index length = c.length("length", longest);
  const std::string_view pattern =
      c.word("keys", {"few", "many", "sorted", "reversed", "equal", "near_an_edge", "with_edges"});
  std::vector<T> keys =
      random_values<T>(c, length, 0, pattern == "few" || pattern == "near_an_edge" ? 4 : 100'000);
  if (pattern == "sorted" || pattern == "reversed") std::ranges::sort(keys);
  if (pattern == "reversed") std::ranges::reverse(keys);
  if (pattern == "equal") std::ranges::fill(keys, T{7});
  if (pattern == "near_an_edge") {
    const T edge = draw_edge<T>(c, "edge");
    for (T& key : keys) key = edge > 0 && edge > key ? edge - key : edge + key;
  }
  if (pattern == "with_edges") {
    for (const T edge : {draw_edge<T>(c, "edge"), draw_edge<T>(c, "other_edge")}) {
      if (length > 0) keys[c.random_below(length)] = edge;
    }
  }
  return keys;
}

template <class T>
std::vector<T> in_order(std::vector<T> keys, bool is_descending = false) {
  std::ranges::sort(keys);
  if (is_descending) std::ranges::reverse(keys);
  return keys;
}

std::vector<int> positions(Index length) {
  std::vector<int> all(length);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

/// The values were the keys' positions.
template <class T>
void expect_values_follow(const std::vector<T>& before, const std::vector<T>& after,
                          const std::vector<int>& values) {
  expect_equal("the values, put in order", in_order(values), positions(std::ssize(before)));
  for (std::size_t i = 0; i < after.size(); ++i)
    expect_equal("the key that a value came with", before[values[i]], after[i]);
}

template <class Exec, class T>
void check_sort(Case& c) {
  // A part is sorted in bins, and a bin by insertion, which is slow.
  const bool is_part = c.flag("only_the_middle");
  std::vector<T> keys = draw_keys<T>(c, is_part ? 300 : 6000);
  const Index length = std::ssize(keys);
  if (is_part && length < 3) c.discard();
  const Array<T> memory(c, keys);
  const Kokkos::View<T*, Exec> view(memory.data(), length);
  const auto is_infinite = [](T key) { return std::isinf(static_cast<double>(key)); };
  c.known_defect("sort-of-a-part-with-infinities",
                 is_part && std::any_of(keys.begin() + 1, keys.end() - 1, is_infinite));
  if (is_part) {
    Kokkos::sort(Exec(), view, 1, length - 1);
  } else {
    Kokkos::sort(Exec(), view);
  }
  std::sort(keys.begin() + (is_part ? 1 : 0), keys.end() - (is_part ? 1 : 0));
  expect_equal("the keys", memory.read(), keys);
}

ASSAY_TEST_SUITE(KokkosAlgorithmSort, Backends);

ASSAY_PROPERTY(KokkosAlgorithmSort, OrdersKeys, 700) {
  with_type<int, Index, float>(c, [&](auto zero) { check_sort<Exec, decltype(zero)>(c); });
}

ASSAY_PROPERTY(KokkosAlgorithmSort, TakesAComparatorAndValues, 300) {
  const std::string_view call = c.word("call", {"sort_descending", "by_key", "by_key_descending"});
  const std::vector<int> keys = draw_keys<int>(c, 6000);
  const Array<int> memory(c, keys), values(c, positions(std::ssize(keys)));
  const Kokkos::View<int*, Exec> key_view(memory.data(), keys.size()),
      value_view(values.data(), keys.size());
  if (call == "sort_descending") Kokkos::sort(Exec(), key_view, Descending());
  if (call == "by_key") Kokkos::Experimental::sort_by_key(Exec(), key_view, value_view);
  if (call == "by_key_descending")
    Kokkos::Experimental::sort_by_key(Exec(), key_view, value_view, Descending());
  expect_equal("the keys", memory.read(), in_order(keys, call != "by_key"));
  if (call != "sort_descending") expect_values_follow(keys, memory.read(), values.read());
}

ASSAY_PROPERTY(KokkosAlgorithmSort, BinsKeysAndPermutesValues, 200) {
  using Keys = Kokkos::View<int*, Exec>;
  const Index length = 1 + c.length("length_above_one", 2000);
  const int lowest = static_cast<int>(c.one_of("lowest", {0, -500}));
  const int highest = lowest + static_cast<int>(c.between("width", 1, 100'000, {1, 7, 1000}));
  const int bins = static_cast<int>(c.between("bins", 1 + length / 200, 3000, {1, 2, 64, 3000}));
  std::vector<int> keys = random_values<int>(c, length, lowest, highest);
  keys.front() = highest;
  const Array<int> memory(c, keys), values(c, positions(length));
  const Keys key_view(memory.data(), length);
  Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>> sorter(Exec(), key_view, {bins, lowest, highest},
                                                      true);
  sorter.create_permute_vector(Exec());
  sorter.sort(Exec(), Keys(values.data(), length));
  sorter.sort(Exec(), key_view);
  expect_equal("the keys", memory.read(), in_order(keys));
  expect_values_follow(keys, memory.read(), values.read());
}

template <class Exec>
struct SortInTeam {
  Kokkos::View<int*, Exec> keys, values;
  bool is_by_thread, has_values;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    namespace nested = Kokkos::Experimental;
    if (!is_by_thread) {
      has_values ? nested::sort_by_key_team(team, keys, values, Descending())
                 : nested::sort_team(team, keys);
    } else if (team.team_rank() == team.team_size() - 1) {
      has_values ? nested::sort_by_key_thread(team, keys, values, Descending())
                 : nested::sort_thread(team, keys);
    }
  }
};

ASSAY_PROPERTY(KokkosAlgorithmSort, WorksInATeamOrAThread, 300) {
  const bool is_by_thread = c.word("sorter", {"team", "thread"}) == "thread";
  const bool has_values = c.flag("by_key_descending");
  const std::vector<int> keys = draw_keys<int>(c, 300);
  const TeamSizes sizes = draw_team_sizes<Kokkos::TeamPolicy<Exec>>(c, 1, SortInTeam<Exec>{});
  const Array<int> memory(c, keys), values(c, positions(std::ssize(keys)));
  using Ints = Kokkos::View<int*, Exec>;
  launch_teams<Exec>(
      sizes, SortInTeam<Exec>{Ints(memory.data(), keys.size()), Ints(values.data(), keys.size()),
                              is_by_thread, has_values});
  expect_equal("the keys", memory.read(), in_order(keys, has_values));
  if (has_values) expect_values_follow(keys, memory.read(), values.read());
}

}  // namespace
}  // namespace assay::test::algorithm
