#include "support/property/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "assay/format/exit_status.hpp"
#include "support/property/examine.hpp"
#include "support/property/known_defects.hpp"
#include "support/property/search.hpp"

namespace assay::test {
namespace {

std::string describe(const Counterexample& example) {
  const std::string arguments = case_text(example.arguments);
  return fmt::format("  Case:   {}\n  Result: {}\n  Replay: {}\n",
                     arguments.empty() ? "its only one" : arguments, example.message,
                     example.replay_command);
}

void report_defect(const KnownDefect& defect, const std::string& evidence,
                   const SearchSettings& settings, const testing::TestInfo& test) {
  const std::string text =
      fmt::format("Known defect {}: {}\n{}", defect.id, defect.summary, evidence);
  if (settings.strict) {
    ADD_FAILURE_AT(test.file(), test.line()) << text;
  } else if (!GTEST_FLAG_GET(brief)) {
    fmt::print("{}", text);
  }
}

/// A defect that ended an earlier process comes without a case: the supervisor has printed that.
void report_defects(const Findings& findings, const SearchSettings& settings,
                    const testing::TestInfo& test) {
  std::vector<std::string_view> ids;
  for (const KnownDefect& defect : known_defects()) {
    const std::string id(defect.id);
    const auto found = findings.defects.find(id);
    if (found == findings.defects.end() && !settings.survived.contains(id)) continue;
    ids.push_back(defect.id);
    std::string evidence;
    if (found != findings.defects.end()) {
      const auto& [smallest, failed, pinned] = found->second;
      evidence = fmt::format("  {} of the {} cases that it covers failed.\n{}", failed, pinned,
                             describe(smallest));
    }
    report_defect(defect, evidence, settings, test);
  }
  if (!ids.empty())
    testing::Test::RecordProperty(defects_property, fmt::format("{}", fmt::join(ids, ",")));
}

}  // namespace

SearchSettings& search_settings() {
  static SearchSettings settings;
  return settings;
}

void check_property(void (*property)(Case&), const Target& target, int sweep_cases) {
  SearchSettings& settings = search_settings();
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const std::string name = fmt::format("{}.{}", test.test_suite_name(), test.name());
  try {
    const Findings findings = search(property, target, sweep_cases, settings, name);
    report_defects(findings, settings, test);
    if (findings.failure) {
      ADD_FAILURE_AT(test.file(), test.line()) << "A wrong result on " << target.backend << ":\n"
                                               << describe(*findings.failure);
    } else if (findings.checked_cases == 0 && settings.survived.empty()) {
      [] { GTEST_SKIP() << "None of its cases can run on this backend and build."; }();
    }
  } catch (const format::UsageError& error) {
    testing::Test::RecordProperty(usage_error_property, error.what());
    [&] { GTEST_SKIP() << error.what(); }();
  }
  settings.survived.clear();
  if (settings.progress != nullptr) {
    settings.progress->replay[0] = '\0';
    settings.progress->harmful_defect[0] = '\0';
    settings.progress->refusable_inputs[0] = '\0';
  }
}

void check_defect(std::string_view id, const Target& target) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  const Examination& examination = examine(id, target, search_settings());
  if (const std::string objection = examination.objection(); !objection.empty()) {
    ADD_FAILURE_AT(test.file(), test.line()) << "A wrong result: " << objection;
  } else if (examination.excuses()) {
    report_defect(known_defect(id), "  Its program: " + examination.runs.back().text + "\n",
                  search_settings(), test);
    testing::Test::RecordProperty(defects_property, std::string(id));
  }
}

}  // namespace assay::test
