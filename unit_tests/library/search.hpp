#pragma once

// What the library's properties share: their definition, and a model of numbers that is wider than
// any type under test.

#include <algorithm>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "support/backends.hpp"
#include "support/matchers.hpp"
#include "support/property/check.hpp"
#include "support/teams.hpp"

namespace assay::test {

__extension__ using Whole = __int128;
using Wholes = std::vector<Whole>;

/// The range of a type of integers, as code that is no template can use it.
struct Limits {
  Whole lowest, highest;

  template <class T>
  static Limits of() {
    return {std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()};
  }

  [[nodiscard]] bool hold(Whole value) const { return value >= lowest && value <= highest; }
  [[nodiscard]] bool hold(const Wholes& values) const {
    return std::ranges::all_of(values, [this](Whole value) { return hold(value); });
  }
};

/// Draws `count` integers, of a kind that is drawn too. Sums of "opposed" ones stay small although
/// their partial sums need not.
inline Wholes draw_wholes(Case& c, std::string_view name, Index count, Limits limits) {
  const std::string_view kind = c.word(name, {"ones", "small", "opposed", "extreme", "any"});
  Wholes values;
  for (Index i = 0; i < count; ++i) {
    const Whole bits = c.random_bits();
    Whole value = limits.lowest + bits % (limits.highest - limits.lowest + 1);
    if (kind == "ones") value = 1;
    if (kind == "small") value = bits % 7 - 3;
    if (kind == "opposed" && i % 2 == 1) value = bits % 3 - values.back();
    if (kind == "extreme") value = bits % 4 == 0 ? limits.lowest : limits.highest;
    values.push_back(std::clamp(value, limits.lowest, limits.highest));
  }
  return values;
}

/// A view of the values as `T`, which may be bool.
template <class Exec, class T>
ViewOn<T*, Exec> wholes_on_device(const Wholes& values) {
  const ViewOn<T*, Exec> view("assay::test::values", values.size());
  const auto host = Kokkos::create_mirror_view(view);
  for (std::size_t i = 0; i < values.size(); ++i) host(i) = static_cast<T>(values[i]);
  Kokkos::deep_copy(view, host);
  return view;
}

/// Each of `actual` must be its model, converted once.
template <class T>
void expect_converted(const std::vector<T>& actual, const Wholes& model) {
  Case::expect(actual.size() == model.size(), "the number of results is wrong");
  for (std::size_t i = 0; i < model.size(); ++i) {
    if (actual[i] == static_cast<T>(model[i])) continue;
    Case::fail("result " + std::to_string(i) + " is " + std::to_string(actual[i]) + ", not " +
               std::to_string(static_cast<T>(model[i])));
  }
}

/// Fails the case unless the values have the same bits.
template <class T>
void expect_same(std::string_view what, const std::vector<T>& actual, const std::vector<T>& model) {
  testing::StringMatchResultListener why;
  if (!testing::ExplainMatchResult(Holds(model), actual, &why))
    Case::fail(std::string(what) + ": " + why.str());
}

/// Whether `call` throws a refusal that has these words. Any other fails the case.
template <class Call>
bool is_refused(const Call& call, std::string_view words) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    Case::expect(std::string_view(error.what()).find(words) != std::string_view::npos,
                 error.what());
    return true;
  }
  return false;
}

/// Draws one of several instances of a template, and goes on with it.
inline void go_on_with_one(
    Case& c, const std::vector<std::pair<std::string_view, void (*)(Case&)>>& instances) {
  std::vector<std::string_view> names;
  names.reserve(instances.size());
  for (const auto& instance : instances) names.push_back(instance.first);
  instances[c.choice("types", names)].second(c);
}

template <class Exec>
void search_for_failure(void (*property)(Case&), int sweep_cases) {
  Target target;
  target.backend = Exec::name();
  target.kokkos_version = KOKKOS_VERSION;
  target.is_host = detail::is_host<Exec>;
  target.host_threads = Kokkos::DefaultHostExecutionSpace().concurrency();
  check_property(property, target, sweep_cases);
}

}  // namespace assay::test
