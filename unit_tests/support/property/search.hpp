#pragma once

#include <functional>

#include "support/property/case.hpp"
#include "support/property/settings.hpp"

namespace assay::test {

using Property = std::function<void(Case&)>;

/// A case that failed.
struct Counterexample {
  std::vector<Argument> arguments;
  std::string message;
  std::string replay_command;
  const KnownDefect* defect = nullptr;  ///< The pin that covers it, if any.
};

struct DefectFound {
  Counterexample smallest;
  int failed_cases = 0;
  int pinned_cases = 0;
};

struct Findings {
  int checked_cases = 0;
  std::optional<Counterexample>
      failure;  ///< The first outside every pin, made as small as it goes.
  std::map<std::string, DefectFound> defects;
};

/// Sweeps the edges in at most `sweep_cases` cases, then draws at random. Throws a UsageError if
/// the settings name one case, and it is none of this property's.
Findings search(const Property& property, const Target& target, int sweep_cases,
                const SearchSettings& settings, const std::string& test_name);

}  // namespace assay::test
