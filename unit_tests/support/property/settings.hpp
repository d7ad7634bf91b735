#pragma once

// What the program that runs the properties tells them, and what they tell it.

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "support/property/arguments.hpp"
#include "support/property/examination.hpp"

namespace assay::test {

/// Where a property has got to. It is kept in memory that outlives a crash of the tests' process.
struct Progress {
  std::atomic<std::uint64_t> cases_begun = 0;
  /// The command that replays the running case, as far as it is drawn. Empty between properties.
  std::array<char, 2048> replay{};
  /// The known defect that a crash or a hang would be put down to just now, if any.
  std::array<char, 64> harmful_defect{};
  /// The inputs that Kokkos may refuse by aborting just now, with ',' between them.
  std::array<char, 256> refusable_inputs{};

  /// The start of what the running case or program has written to std::cerr.
  [[nodiscard]] std::string_view last_words() const {
    return {letters_.data(), std::min<std::size_t>(written_, letters_.size())};
  }
  void add_last_words(std::string_view text) {
    const std::size_t start = written_.fetch_add(text.size());
    if (start < letters_.size()) text.copy(&letters_[start], letters_.size() - start);
  }
  void forget_last_words() { written_ = 0; }

 private:
  std::array<char, 4096> letters_{};
  std::atomic<std::size_t> written_ = 0;
};

struct SearchSettings {
  std::string program = "assay_unit_tests";
  std::uint64_t seed = 1;
  int draws = 100;
  bool strict = false;
  std::optional<Assignment> only_case;
  /// The defects and refusable inputs that have ended a process in the test that runs first. Their
  /// cases are left out of that test.
  std::set<std::string> survived;
  Progress* progress = nullptr;

  /// What the programs of the known defects have shown, in this process and in earlier ones.
  std::shared_ptr<Examinations> examinations = std::make_shared<Examinations>();
  std::function<void(const Examination&)> before_program = [](const Examination&) {};
  std::function<void(const ProgramRun&, bool spoils)> after_program = [](const ProgramRun&, bool) {
  };
  /// Ends this process if another takes over then, because a known defect may have spoiled it.
  void (*leave_spoiled_process)() = [] {};
};

SearchSettings& search_settings();

/// The names under which a property leaves its findings with testing::Test::RecordProperty.
inline constexpr const char* defects_property = "known_defects";
inline constexpr const char* usage_error_property = "usage_error";

}  // namespace assay::test
