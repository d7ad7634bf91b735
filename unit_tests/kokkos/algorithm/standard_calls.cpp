#include "kokkos/algorithm/standard_calls.hpp"

#include <algorithm>
#include <numeric>

namespace assay::test::algorithm {
namespace {

Index call_standard_library(const Sequences<int*>& in) {
#define CALL(function, ...) std::function(__VA_ARGS__)
  ASSAY_MAKE_THE_CALL;
#undef CALL
}

/// The second sequence of search_n is its value, repeated.
bool takes_second_sequence(Call call) {
  return call == Call::find_end || call == Call::find_first_of || call == Call::search ||
         call == Call::search_n || call == Call::search_by || call == Call::equal ||
         call == Call::equal_by || call == Call::mismatch || call == Call::lexicographical_compare;
}

Call draw_call(Case& c, Calls calls) {
  struct Named {
    std::string_view name;
    Call call;
  };
#define ASSAY_NAMED_CALL(name, expression) {#name, Call::name},
  std::vector<Named> all{ASSAY_STANDARD_CALLS(ASSAY_NAMED_CALL)};
#undef ASSAY_NAMED_CALL
  std::erase_if(all, [&](const Named& named) {
    return takes_second_sequence(named.call) != (calls == Calls::on_two_sequences);
  });
  return pick(c, "call", all).call;
}

/// Few different values, so that searches have several matches, or just one, or none.
std::vector<int> draw_sequence(Case& c, Index length) {
  const std::string_view pattern = c.word(
      "pattern", {"random", "sorted", "equal", "one_differs", "distinct", "one_out_of_order"});
  std::vector<int> values = random_values<int>(c, length, -2, 2);
  if (pattern == "sorted" || pattern == "one_out_of_order") std::ranges::sort(values);
  if (pattern == "equal" || pattern == "one_differs") std::ranges::fill(values, 0);
  for (Index i = 0; pattern == "distinct" && i < length; ++i)
    values[i] = static_cast<int>(i % 400 - 2);
  if (pattern.starts_with("one") && length > 0) {
    const Index position = c.between("position", 0, length - 1, {0, length / 2, length - 1});
    values[position] = c.flag("is_smaller") ? -3 : 3;
  }
  return values;
}

/// A part of `a`, perhaps with its last element changed.
std::vector<int> draw_second_sequence(Case& c, const std::vector<int>& a) {
  const std::string_view part = c.word("second", {"all", "start", "end", "middle", "empty"});
  const Index length = std::ssize(a), few = std::min<Index>(length, 3);
  const Index begin = part == "end" ? length - few : part == "middle" ? (length - few) / 2 : 0;
  std::vector<int> b(a.begin() + begin, a.begin() + (part == "all"     ? length
                                                     : part == "empty" ? 0
                                                                       : begin + few));
  if (!b.empty()) b.back() += static_cast<int>(c.one_of("change", {0, 1, -1}));
  return b;
}

/// The positions in `a` whose values the call leaves unspecified.
std::pair<Index, Index> unspecified_part(const Arrangement& arrangement, Index returned) {
  const Call call = arrangement.call;
  if (call == Call::shift_right) return {0, returned};
  const bool shortens = call == Call::remove || call == Call::remove_if || call == Call::unique ||
                        call == Call::shift_left;
  return {shortens ? returned : arrangement.a_length, arrangement.a_length};
}

}  // namespace

void check_standard_call(Case& c, RunCall run, Index longest, Calls calls) {
  const Call call = draw_call(c, calls);
  const Index length = c.between("length", 0, longest, {0, 1, 2, 3, 8, 33, 257, longest});
  std::vector<int> a = draw_sequence(c, length);
  if (call == Call::partition_point) std::ranges::sort(a);
  const std::vector<int> b =
      takes_second_sequence(call) ? draw_second_sequence(c, a) : std::vector<int>();
  const int value = static_cast<int>(c.one_of("value", {0, 1, -3, 3, 4}));
  const int count =
      static_cast<int>(c.between("count", 0, length, {0, 1, 2, length / 2, length - 1, length}));
  const Arrangement arrangement{call,   value,         count,
                                length, std::ssize(b), c.one_of("stride", {1, 3})};

  std::vector<int> expected(arrangement.length(), unwritten);
  const Sequences<int*> model = arrangement.from(expected.data());
  std::ranges::copy(a, model.a);
  std::ranges::copy(b, model.b);
  std::vector<int> spread(expected.size() * arrangement.stride, unwritten);
  const auto spread_out = [&] {
    for (std::size_t i = 0; i < expected.size(); ++i) spread[i * arrangement.stride] = expected[i];
  };
  spread_out();
  const Array<int> memory(c, spread);
  const Index expected_number = call_standard_library(model);

  c.known_defect("extreme-element-by-comparator", call >= Call::min_element_by &&
                                                      call <= Call::minmax_element_by &&
                                                      value < 0 && length > 0);
  const Index number = run(c, arrangement, memory.data());
  const std::vector<int> actual = memory.read();
  c.known_defect("reduce-mixes-in-a-zero",
                 (call == Call::reduce_by || call == Call::transform_reduce) && number == 0 &&
                     expected_number < 0);
  expect_equal("what it returned", number, expected_number);
  const auto [first, end] = unspecified_part(arrangement, number);
  for (Index i = first; i < end; ++i)
    model.a[i] = actual[(model.a + i - expected.data()) * arrangement.stride];
  spread_out();
  expect_equal("the memory of all sequences", actual, spread);
}

}  // namespace assay::test::algorithm
