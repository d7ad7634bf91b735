#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <type_traits>

#include "assay/testing/exact_number.hpp"

namespace assay::bench {

/// Runs a variant once.
class RunVariant {
 public:
  /// What a variant returned, if it returns anything.
  using Result = std::optional<suite::ExactNumber>;

  template <class Run, class... Arguments>
  static Result result_of(Run& run, Arguments&... arguments) {
    using Returned = decltype(run(arguments...));
    if constexpr (std::is_void_v<Returned>) {
      run(arguments...);
      return std::nullopt;
    } else if constexpr (std::is_same_v<Returned, Result>) {
      return run(arguments...);
    } else {
      return suite::as_exact_number(run(arguments...));
    }
  }

  RunVariant() = default;

  template <class Run>
    requires(!std::is_same_v<Run, RunVariant> && std::is_invocable_v<Run&>)
  RunVariant(Run run) : run_([run]() mutable { return result_of(run); }) {}

  /// Returns its result with every digit.
  [[nodiscard]] Result exactly() const { return run_(); }

  /// Returns its result rounded to a double, or NaN if it has none.
  double operator()() const {
    const Result result = run_();
    return result ? static_cast<double>(*result) : std::numeric_limits<double>::quiet_NaN();
  }

 private:
  std::function<Result()> run_;
};

}  // namespace assay::bench
