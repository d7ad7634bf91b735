#pragma once

// One call of each standard algorithm, written once for the standard library, for an execution
// space and for a team. Whoever expands the table defines CALL(function, arguments...).
//
// A call works on the sequence `a` to `a_end`, a second one `b` to `b_end`, and the output `out`,
// which is as long as `a` and has a twin, `other_out`. It may use `value`, `count` (at most the
// length of `a`) and the functors below. Its row gives a number: a position, a count or a truth.

#include "kokkos/support/property.hpp"

namespace assay::test::algorithm {

// clang-format off
#define ASSAY_STANDARD_CALLS(ROW) \
  ROW(find, CALL(find, a, a_end, value) - a) \
  ROW(find_if, CALL(find_if, a, a_end, below) - a) \
  ROW(find_if_not, CALL(find_if_not, a, a_end, below) - a) \
  ROW(find_end, CALL(find_end, a, a_end, b, b_end) - a) \
  ROW(find_first_of, CALL(find_first_of, a, a_end, b, b_end) - a) \
  ROW(adjacent_find, CALL(adjacent_find, a, a_end) - a) \
  ROW(search, CALL(search, a, a_end, b, b_end) - a) \
  ROW(search_n, CALL(search_n, a, a_end, count < 3 ? count : 3, value) - a) \
  ROW(search_by, CALL(search, a, a_end, b, b_end, SameHalf()) - a) \
  ROW(equal_by, CALL(equal, a, a_end, b, b_end, SameHalf())) \
  ROW(adjacent_find_by, CALL(adjacent_find, a, a_end, ByHalves{true}) - a) \
  ROW(is_sorted_until_by, CALL(is_sorted_until, a, a_end, ByHalves{value < 0}) - a) \
  ROW(count, CALL(count, a, a_end, value)) \
  ROW(count_if, CALL(count_if, a, a_end, below)) \
  ROW(all_of, CALL(all_of, a, a_end, below)) \
  ROW(any_of, CALL(any_of, a, a_end, below)) \
  ROW(none_of, CALL(none_of, a, a_end, below)) \
  ROW(equal, CALL(equal, a, a_end, b, b_end)) \
  ROW(mismatch, both(CALL(mismatch, a, a_end, b, b_end), a, b)) \
  ROW(lexicographical_compare, CALL(lexicographical_compare, a, a_end, b, b_end)) \
  ROW(min_element, CALL(min_element, a, a_end) - a) \
  ROW(max_element, CALL(max_element, a, a_end) - a) \
  ROW(minmax_element, both(CALL(minmax_element, a, a_end), a, a)) \
  ROW(min_element_by, CALL(min_element, a, a_end, ByHalves{value < 0}) - a) \
  ROW(max_element_by, CALL(max_element, a, a_end, ByHalves{value < 0}) - a) \
  ROW(minmax_element_by, both(CALL(minmax_element, a, a_end, ByHalves{value < 0}), a, a)) \
  ROW(is_sorted, CALL(is_sorted, a, a_end)) \
  ROW(is_sorted_until, CALL(is_sorted_until, a, a_end) - a) \
  ROW(is_partitioned, CALL(is_partitioned, a, a_end, below)) \
  ROW(partition_point, CALL(partition_point, a, a_end, below) - a) \
  ROW(partition_copy, both(CALL(partition_copy, a, a_end, out, other_out, below), out, other_out)) \
  ROW(reduce, CALL(reduce, a, a_end, value)) \
  ROW(reduce_by, CALL(reduce, a, a_end, value, Largest())) \
  ROW(inner_product, CALL(transform_reduce, a, a_end, a, value)) \
  ROW(transform_reduce, CALL(transform_reduce, a, a_end, value, Largest(), Scramble())) \
  ROW(adjacent_difference, CALL(adjacent_difference, a, a_end, out) - out) \
  ROW(inclusive_scan, CALL(inclusive_scan, a, a_end, out) - out) \
  ROW(exclusive_scan, CALL(exclusive_scan, a, a_end, out, value) - out) \
  ROW(for_each, (CALL(for_each, a, a_end, Increase()), 0)) \
  ROW(for_each_n, CALL(for_each_n, a, count, Increase()) - a) \
  ROW(fill, (CALL(fill, a, a_end, value), 0)) \
  ROW(fill_n, CALL(fill_n, a, count, value) - a) \
  ROW(generate, (CALL(generate, a, a_end, Nine()), 0)) \
  ROW(generate_n, CALL(generate_n, a, count, Nine()) - a) \
  ROW(copy, CALL(copy, a, a_end, out) - out) \
  ROW(copy_n, CALL(copy_n, a, count, out) - out) \
  ROW(copy_if, CALL(copy_if, a, a_end, out, below) - out) \
  ROW(copy_backward, CALL(copy_backward, a, a + count, out + (a_end - a)) - out) \
  ROW(move, CALL(move, a, a_end, out) - out) \
  ROW(move_backward, CALL(move_backward, a, a + count, out + (a_end - a)) - out) \
  ROW(swap_ranges, CALL(swap_ranges, a, a + count, out) - out) \
  ROW(transform, CALL(transform, a, a_end, out, Scramble()) - out) \
  ROW(transform_two, CALL(transform, a, a_end, other_out, out, Difference()) - out) \
  ROW(replace, (CALL(replace, a, a_end, value, 9), 0)) \
  ROW(replace_if, (CALL(replace_if, a, a_end, below, 9), 0)) \
  ROW(replace_copy, CALL(replace_copy, a, a_end, out, value, 9) - out) \
  ROW(replace_copy_if, CALL(replace_copy_if, a, a_end, out, below, 9) - out) \
  ROW(remove, CALL(remove, a, a_end, value) - a) \
  ROW(remove_if, CALL(remove_if, a, a_end, below) - a) \
  ROW(remove_copy, CALL(remove_copy, a, a_end, out, value) - out) \
  ROW(remove_copy_if, CALL(remove_copy_if, a, a_end, out, below) - out) \
  ROW(unique, CALL(unique, a, a_end) - a) \
  ROW(unique_copy, CALL(unique_copy, a, a_end, out) - out) \
  ROW(reverse, (CALL(reverse, a, a_end), 0)) \
  ROW(reverse_copy, CALL(reverse_copy, a, a_end, out) - out) \
  ROW(rotate, CALL(rotate, a, a + count, a_end) - a) \
  ROW(rotate_copy, CALL(rotate_copy, a, a + count, a_end, out) - out) \
  ROW(shift_left, CALL(shift_left, a, a_end, count) - a) \
  ROW(shift_right, CALL(shift_right, a, a_end, count) - a)
// clang-format on

#define ASSAY_CALL_NAME(name, expression) name,
enum class Call { ASSAY_STANDARD_CALLS(ASSAY_CALL_NAME) };
#undef ASSAY_CALL_NAME

/// The body of a function that has a `Sequences` named `in`, and returns the number of its call.
#define ASSAY_CALL_CASE(name, expression) \
  case Call::name:                        \
    return static_cast<Index>(expression);
#define ASSAY_MAKE_THE_CALL                                                        \
  const auto a = in.a, a_end = in.a_end, b = in.b, b_end = in.b_end, out = in.out, \
             other_out = in.other_out;                                             \
  const int value = in.value, count = in.count;                                    \
  const Below below{value};                                                        \
  switch (in.call) { ASSAY_STANDARD_CALLS(ASSAY_CALL_CASE) }                       \
  return -1

template <class Iterator>
struct Sequences {
  Call call;
  Iterator a, a_end, b, b_end, out, other_out;
  int value, count;
};

/// Two positions as one number that shows them both.
template <class Pair, class Iterator>
KOKKOS_FUNCTION Index both(const Pair& pair, Iterator first, Iterator second) {
  return static_cast<Index>(std::uint64_t{1'000'000} * (pair.first - first) +
                            (pair.second - second));
}

// clang-format off
struct Below { int limit; KOKKOS_FUNCTION bool operator()(int x) const { return x < limit; } };
struct ByHalves {
  bool is_reversed;
  KOKKOS_FUNCTION bool operator()(int x, int y) const { return is_reversed ? x / 2 > y / 2 : x / 2 < y / 2; }
};
struct SameHalf { KOKKOS_FUNCTION bool operator()(int x, int y) const { return x / 2 == y / 2; } };
struct Largest { KOKKOS_FUNCTION int operator()(int x, int y) const { return x < y ? y : x; } };
struct Difference { KOKKOS_FUNCTION int operator()(int x, int y) const { return x - y; } };
struct Scramble { KOKKOS_FUNCTION int operator()(int x) const { return x * 7 % 11 - 20; } };
struct Increase { KOKKOS_FUNCTION void operator()(int& x) const { x += 10; } };
struct Nine { KOKKOS_FUNCTION int operator()() const { return 9; } };
// clang-format on

/// Where the sequences of one case lie in one array. Their elements are `stride` apart.
struct Arrangement {
  Call call;
  int value, count;
  Index a_length, b_length, stride;

  /// All sequences are parts of one, which has an element to spare before each.
  [[nodiscard]] Index length() const { return 3 * a_length + b_length + 4; }

  template <class Iterator>
  KOKKOS_FUNCTION Sequences<Iterator> from(Iterator first) const {
    const Iterator a = first + 1, b = a + (a_length + 1), out = b + (b_length + 1);
    return {call, a, a + a_length, b, b + b_length, out, out + (a_length + 1), value, count};
  }
};

/// Makes the call in Kokkos, on `memory`, and returns its number.
using RunCall = Index (*)(Case& c, const Arrangement& arrangement, int* memory);

enum class Calls { on_one_sequence, on_two_sequences };

/// Draws a call and its sequences, and holds `run` against the standard library.
void check_standard_call(Case& c, RunCall run, Index longest, Calls calls);

}  // namespace assay::test::algorithm
