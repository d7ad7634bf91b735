// A standard algorithm does the same with Views as with their iterators, on a space or in a team,
// and with a label as without. standard_test.cpp holds the form with iterators against the standard
// library.

#include <Kokkos_StdAlgorithms.hpp>

#include "kokkos/algorithm/standard_calls.hpp"
#include "kokkos/support/team_shape.hpp"

namespace assay::test::algorithm {
namespace {

namespace algorithms = Kokkos::Experimental;

// A row has its name, the function, the two Views in which its result may point, and the arguments.
// Where the form with Views takes a whole one, the other takes ALL of it, or its FIRST or its LAST
// iterator.
// clang-format off
#define ASSAY_OVERLOADS(ROW) \
  ROW(find, find, a, a, ALL(a), value) \
  ROW(find_if, find_if, a, a, ALL(a), below) \
  ROW(find_if_not, find_if_not, a, a, ALL(a), below) \
  ROW(find_end, find_end, a, a, ALL(a), ALL(b)) \
  ROW(find_end_by, find_end, a, a, ALL(a), ALL(b), SameHalf()) \
  ROW(find_first_of, find_first_of, a, a, ALL(a), ALL(b)) \
  ROW(find_first_of_by, find_first_of, a, a, ALL(a), ALL(b), SameHalf()) \
  ROW(adjacent_find, adjacent_find, a, a, ALL(a)) \
  ROW(adjacent_find_by, adjacent_find, a, a, ALL(a), ascending) \
  ROW(search, search, a, a, ALL(a), ALL(b)) \
  ROW(search_by, search, a, a, ALL(a), ALL(b), SameHalf()) \
  ROW(search_n, search_n, a, a, ALL(a), count < 2 ? count : 2, value) \
  ROW(search_n_by, search_n, a, a, ALL(a), count < 2 ? count : 2, value, SameHalf()) \
  ROW(count, count, a, a, ALL(a), value) \
  ROW(count_if, count_if, a, a, ALL(a), below) \
  ROW(all_of, all_of, a, a, ALL(a), below) \
  ROW(any_of, any_of, a, a, ALL(a), below) \
  ROW(none_of, none_of, a, a, ALL(a), below) \
  ROW(equal, equal, a, a, ALL(a), FIRST(like_a)) \
  ROW(equal_by, equal, a, a, ALL(a), FIRST(like_a), SameHalf()) \
  ROW(mismatch, mismatch, a, like_a, ALL(a), ALL(like_a)) \
  ROW(mismatch_by, mismatch, a, like_a, ALL(a), ALL(like_a), SameHalf()) \
  ROW(lexicographical_compare, lexicographical_compare, a, a, ALL(a), ALL(b)) \
  ROW(lexicographical_compare_by, lexicographical_compare, a, a, ALL(a), ALL(b), ascending) \
  ROW(min_element, min_element, a, a, ALL(a)) \
  ROW(max_element, max_element, a, a, ALL(a)) \
  ROW(minmax_element, minmax_element, a, a, ALL(a)) \
  ROW(min_element_by, min_element, a, a, ALL(a), ascending) \
  ROW(max_element_by, max_element, a, a, ALL(a), ascending) \
  ROW(minmax_element_by, minmax_element, a, a, ALL(a), ascending) \
  ROW(is_sorted, is_sorted, a, a, ALL(a)) \
  ROW(is_sorted_by, is_sorted, a, a, ALL(a), ascending) \
  ROW(is_sorted_until, is_sorted_until, a, a, ALL(a)) \
  ROW(is_sorted_until_by, is_sorted_until, a, a, ALL(a), ascending) \
  ROW(is_partitioned, is_partitioned, a, a, ALL(a), below) \
  ROW(partition_point, partition_point, a, a, ALL(a), below) \
  ROW(partition_copy, partition_copy, out, like_a, ALL(a), FIRST(out), FIRST(like_a), below) \
  ROW(reduce_from_zero, reduce, a, a, ALL(a)) \
  ROW(reduce, reduce, a, a, ALL(a), value) \
  ROW(reduce_by, reduce, a, a, ALL(a), value, Largest()) \
  ROW(inner_product, transform_reduce, a, a, ALL(a), FIRST(like_a), value) \
  ROW(transform_reduce, transform_reduce, a, a, ALL(a), value, Largest(), Scramble()) \
  ROW(transform_reduce_two, transform_reduce, a, a, ALL(a), FIRST(like_a), value, Largest(), Difference()) \
  ROW(adjacent_difference, adjacent_difference, out, out, ALL(a), FIRST(out)) \
  ROW(adjacent_difference_by, adjacent_difference, out, out, ALL(a), FIRST(out), Largest()) \
  ROW(inclusive_scan, inclusive_scan, out, out, ALL(a), FIRST(out)) \
  ROW(exclusive_scan, exclusive_scan, out, out, ALL(a), FIRST(out), value) \
  ROW(for_each, for_each, a, a, ALL(a), Increase()) \
  ROW(for_each_n, for_each_n, a, a, FIRST(a), count, Increase()) \
  ROW(fill, fill, a, a, ALL(a), value) \
  ROW(fill_n, fill_n, a, a, FIRST(a), count, value) \
  ROW(generate, generate, a, a, ALL(a), Nine()) \
  ROW(generate_n, generate_n, a, a, FIRST(a), count, Nine()) \
  ROW(copy, copy, out, out, ALL(a), FIRST(out)) \
  ROW(copy_n, copy_n, out, out, FIRST(a), count, FIRST(out)) \
  ROW(copy_if, copy_if, out, out, ALL(a), FIRST(out), below) \
  ROW(copy_backward, copy_backward, out, out, ALL(a), LAST(out)) \
  ROW(move, move, out, out, ALL(a), FIRST(out)) \
  ROW(move_backward, move_backward, out, out, ALL(a), LAST(out)) \
  ROW(swap_ranges, swap_ranges, out, out, ALL(a), FIRST(out)) \
  ROW(transform, transform, out, out, ALL(a), FIRST(out), Scramble()) \
  ROW(transform_two, transform, out, out, ALL(a), FIRST(like_a), FIRST(out), Difference()) \
  ROW(replace, replace, a, a, ALL(a), value, 9) \
  ROW(replace_if, replace_if, a, a, ALL(a), below, 9) \
  ROW(replace_copy, replace_copy, out, out, ALL(a), FIRST(out), value, 9) \
  ROW(replace_copy_if, replace_copy_if, out, out, ALL(a), FIRST(out), below, 9) \
  ROW(remove, remove, a, a, ALL(a), value) \
  ROW(remove_if, remove_if, a, a, ALL(a), below) \
  ROW(remove_copy, remove_copy, out, out, ALL(a), FIRST(out), value) \
  ROW(remove_copy_if, remove_copy_if, out, out, ALL(a), FIRST(out), below) \
  ROW(unique, unique, a, a, ALL(a)) \
  ROW(unique_by, unique, a, a, ALL(a), SameHalf()) \
  ROW(unique_copy, unique_copy, out, out, ALL(a), FIRST(out)) \
  ROW(unique_copy_by, unique_copy, out, out, ALL(a), FIRST(out), SameHalf()) \
  ROW(reverse, reverse, a, a, ALL(a)) \
  ROW(reverse_copy, reverse_copy, out, out, ALL(a), FIRST(out)) \
  ROW(rotate, rotate, a, a, SPLIT(a, count)) \
  ROW(rotate_copy, rotate_copy, out, out, SPLIT(a, count), FIRST(out)) \
  ROW(shift_left, shift_left, a, a, ALL(a), count) \
  ROW(shift_right, shift_right, a, a, ALL(a), count)
// clang-format on

#define ASSAY_OVERLOAD_NAME(name, ...) name,
#define ASSAY_OVERLOAD_TEXT(name, ...) #name,
enum class Overload { ASSAY_OVERLOADS(ASSAY_OVERLOAD_NAME) };

/// Whether it returns a new end, beyond which it may leave any values.
constexpr bool shortens(Overload overload) {
  using enum Overload;
  return overload == remove || overload == remove_if || overload == unique || overload == unique_by;
}

/// What a call has returned, as a number.
template <class Result, class View>
KOKKOS_FUNCTION Index number_from(const Result& result, const View& first, const View& second) {
  if constexpr (std::is_arithmetic_v<Result>) {
    return result;
  } else if constexpr (requires { result.second; }) {
    return 1'000'000 * number_from(result.first, first, first) +
           number_from(result.second, second, second);
  } else if constexpr (std::is_same_v<Result, decltype(algorithms::begin(first))>) {
    return result - algorithms::begin(first);
  } else if constexpr (std::is_same_v<Result, decltype(algorithms::cbegin(first))>) {
    return result - algorithms::cbegin(first);
  } else {
    return 0;
  }
}

/// `(call(), OrNothing())` is what the call returns, or else this.
struct OrNothing {
  template <class Result>
  KOKKOS_FUNCTION friend Result operator,(const Result& result, OrNothing /*unused*/) {
    return result;
  }
};

template <class Exec>
struct Operands {
  using View = Unmanaged<int*, Exec, Kokkos::LayoutStride>;
  View a, like_a, out, b;
  int value, count;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define ASSAY_OVERLOAD_CASE(name, function, first, second, ...) \
  case Overload::name:                                          \
    return number_from((algorithms::function(WHERE, __VA_ARGS__), OrNothing()), first, second);
#define ASSAY_MAKE_THE_OVERLOADED_CALL                       \
  auto a = in.a, like_a = in.like_a, out = in.out, b = in.b; \
  const int value = in.value, count = in.count;              \
  const Below below{value};                                  \
  const ByHalves ascending{false};                           \
  switch (overload) { ASSAY_OVERLOADS(ASSAY_OVERLOAD_CASE) } \
  return -1
// NOLINTEND(bugprone-macro-parentheses)

#define WHERE label..., Exec()

template <class Exec, class... Label>
Index call_with_iterators(Overload overload, const Operands<Exec>& in, const Label&... label) {
#define FIRST(view) algorithms::begin(view)
#define LAST(view) algorithms::end(view)
#define ALL(view) FIRST(view), LAST(view)
#define SPLIT(view, position) FIRST(view), FIRST(view) + (position), LAST(view)
  ASSAY_MAKE_THE_OVERLOADED_CALL;
#undef FIRST
#undef LAST
#undef ALL
#undef SPLIT
}

#define FIRST(view) view
#define LAST(view) view
#define ALL(view) view
#define SPLIT(view, position) view, position

template <class Exec, class... Label>
Index call_with_views(Overload overload, const Operands<Exec>& in, const Label&... label) {
  ASSAY_MAKE_THE_OVERLOADED_CALL;
}

#undef WHERE
#define WHERE team

template <class Exec>
struct CallWithViewsInATeam {
  Overload overload;
  Operands<Exec> in;
  Index* number;

  KOKKOS_FUNCTION void operator()(const Member<Exec>& team) const {
    const Index own = call(team);
    if (team.team_rank() == team.team_size() - 1) *number = own;
  }
  KOKKOS_FUNCTION Index call(const Member<Exec>& team) const { ASSAY_MAKE_THE_OVERLOADED_CALL; }
};

#undef WHERE
#undef FIRST
#undef LAST
#undef ALL
#undef SPLIT

template <class Exec>
Index call_with_views_in_a_team(Case& c, Overload overload, const Operands<Exec>& in) {
  const Array<Index> number(c, 1, unwritten);
  launch_teams<Exec>({1, draw_usual_team_size<Exec>(c), 1},
                     CallWithViewsInATeam<Exec>{overload, in, number.data()});
  return number.read()[0];
}

ASSAY_TEST_SUITE(KokkosAlgorithmOverloads, Backends);

ASSAY_PROPERTY(KokkosAlgorithmOverloads, DoWhatTheOneWithIteratorsDoes, 2000) {
  const auto overload =
      static_cast<Overload>(c.choice("call", {ASSAY_OVERLOADS(ASSAY_OVERLOAD_TEXT)}));
  const std::string_view form =
      c.word("form", {"views", "label_and_views", "label_and_iterators", "team"});
  const Index length = c.between("length", 0, 300, {40, 0, 3});
  const auto count = static_cast<int>(c.one_of("count", {length / 3, length}));
  // Few values, so that searches find something. The second sequence starts like the first.
  std::vector<int> numbers = random_values<int>(c, 3 * length + 2, -1, 3);
  std::copy_n(numbers.begin(), length / 2, numbers.begin() + length);
  const Array<int> memory(c, numbers), reference_memory(c, numbers);
  const auto operands_in = [&](const Array<int>& array) {
    const auto part = [&](Index first, Index size) {
      return typename Operands<Exec>::View(array.data() + first, Kokkos::LayoutStride(size, 1));
    };
    return Operands<Exec>{part(0, length),
                          part(length, length),
                          part(2 * length, length),
                          part(3 * length, std::min<Index>(length, 2)),
                          2,
                          count};
  };

  const Index expected = call_with_iterators(overload, operands_in(reference_memory));
  const Operands<Exec> in = operands_in(memory);
  const std::string label = "assay::test::algorithm";
  const Index number = form == "views"             ? call_with_views(overload, in)
                       : form == "team"            ? call_with_views_in_a_team(c, overload, in)
                       : form == "label_and_views" ? call_with_views(overload, in, label)
                                                   : call_with_iterators(overload, in, label);
  expect_equal("what it returns", number, expected);
  std::vector<int> elements = memory.read(), expected_elements = reference_memory.read();
  if (shortens(overload)) {
    for (Index i = expected; i < length; ++i) elements[i] = expected_elements[i];
  }
  c.known_defect("unique-in-a-team-keeps-the-first",
                 overload == Overload::unique_by && form == "team");
  expect_equal("the elements", elements, expected_elements);
}

ASSAY_PROPERTY(KokkosAlgorithmOverloads, IteratorsStepAndCompareLikePointers, 40) {
  const Index stride = c.one_of("stride", {1, 3}), from = c.one_of("from", {0, 2, 5}),
              to = c.one_of("to", {0, 2, 5});
  std::vector<int> expected = random_values<int>(c, 6 * stride, 0, 1000);
  const Array<int> memory(c, expected);
  const typename Operands<Exec>::View view(memory.data(), Kokkos::LayoutStride(6, stride));
  const auto one = algorithms::begin(view) + from, other = algorithms::end(view) - (6 - to);
  expect_count("distance()", algorithms::distance(one, other), to - from);
  expect_count("cend() - cbegin()", algorithms::cend(view) - algorithms::cbegin(view), 6);
  expect_equal("the comparisons",
               std::vector<int>{one == other, one != other, one<other, one <= other, one> other,
                                one >= other},
               {from == to, from != to, from<to, from <= to, from> to, from >= to});
  if (!std::is_same_v<Exec, Kokkos::DefaultExecutionSpace>) return;  // iter_swap runs on that one.
  algorithms::iter_swap(one, other);
  std::swap(expected[from * stride], expected[to * stride]);
  expect_equal("the elements after iter_swap", memory.read(), expected);
}

}  // namespace
}  // namespace assay::test::algorithm
