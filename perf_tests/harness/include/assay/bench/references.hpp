#pragma once

// The two usual ways to say what an operation must compute.

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "assay/bench/operation.hpp"
#include "assay/testing/check_elements.hpp"

namespace assay::bench {

/// The trial of a run that must write `expected(indices...)` to every element of `out`.
template <class Exec = suite::Backend, class View, class Expected>
Trial writing(const View& out, const Expected& expected, std::function<void()> run,
              double tolerance = 0) {
  return {.poison = [out] { suite::poison<Exec>(out); },
          .run = std::move(run),
          .check = [=] { return suite::check_elements<Exec>(out, expected, tolerance); }};
}

/// The trial of a run that must return `expected`, every time.
inline Trial returning(double expected, RunVariant run, double tolerance = 0) {
  // The first wrong result, or else the latest.
  const auto kept = std::make_shared<std::optional<double>>();
  const auto is_right = [=](double value) { return suite::is_close(value, expected, tolerance); };
  return {.poison = [kept] { kept->reset(); },
          .run =
              [=, run = std::move(run)] {
                const double value = run();
                if (is_right(kept->value_or(expected))) *kept = value;
              },
          .check = [=]() -> Fault {
            const double value = kept->value_or(suite::Poison<double>().value);
            if (is_right(value)) return std::nullopt;
            return wrong_value(0, value, expected);
          }};
}

/// `trial`, which must also leave `expected(indices...)` in every element of `out`.
template <class Exec = suite::Backend, class View, class Expected>
Trial also_writing(const View& out, const Expected& expected, Trial trial) {
  const Trial second = writing<Exec>(out, expected, {});
  trial.poison = [first = trial.poison, second] {
    first();
    second.poison();
  };
  trial.check = [first = trial.check, second] {
    const Fault fault = first();
    return fault ? fault : second.check();
  };
  return trial;
}

/// `expected` itself or, if it points to a member of `data`, that member.
template <class Data, class Expected>
const auto& expected_for([[maybe_unused]] const Data& data, const Expected& expected) {
  if constexpr (std::is_member_object_pointer_v<Expected>) {
    return data.*expected;
  } else {
    return expected;
  }
}

/// The reference of an operation that sets every element of the view `out`, of any rank.
/// `expected` takes an element's indices, in a kernel on `Exec`; it may also point to a member of
/// `Data` that does, such as another view. An element may be off by `tolerance` times its size.
template <class Exec = suite::Backend, class Data, class View, class Expected>
Reference<Data> writes(View Data::* out, const Expected& expected, double tolerance = 0) {
  return [=](Data& data, RunVariant run) {
    return writing<Exec>(data.*out, expected_for(data, expected), std::move(run), tolerance);
  };
}

/// The reference of an operation whose variants return a number. `expected` is that number, or
/// points to the member of the operation's data that holds it.
template <class Expected>
auto returns(const Expected& expected, double tolerance = 0) {
  return [=](const auto& data, RunVariant run) {
    return returning(static_cast<double>(expected_for(data, expected)), std::move(run), tolerance);
  };
}

}  // namespace assay::bench
