#include "judge/conformance.hpp"

#include <fmt/format.h>

#include "judge/run_facts.hpp"
#include "model/group_by.hpp"

namespace assay::report {
namespace {

Outcome outcome_of(const TestCase& test) {
  if (test.is_wrong()) return Outcome::failed;
  return test.status == TestStatus::passed ? Outcome::passed : Outcome::skipped;
}

Section areas_section(const TestResults& results) {
  Section section("Tests", Tone::plain,
                  {{"Area"},
                   {"Passed", Align::right},
                   {"WRONG", Align::right},
                   {"Known defect", Align::right},
                   {"Skipped", Align::right}});
  const auto unless_0 = [](std::size_t count) { return count == 0 ? "" : std::to_string(count); };
  for (const std::vector<TestCase>& area : group_by(results.tests, &TestCase::area)) {
    TestTally tally;
    for (const TestCase& test : area) tally.add(test.status);
    section.lines.push_back(
        {{area.front().area, std::to_string(tally.of(TestStatus::passed)), unless_0(tally.wrong()),
          unless_0(tally.of(TestStatus::known_defect)), unless_0(tally.of(TestStatus::skipped))},
         tally.wrong() > 0 ? Tone::bad : Tone::plain});
  }
  return section;
}

}  // namespace

std::string describe_failure(const TestCase& test) {
  constexpr std::size_t most_characters = 300;
  std::string text(test.status_name());
  const std::string message = joined(lines_of(test.message), " ");
  if (!message.empty()) text += fmt::format(": {:.{}}", message, most_characters);
  return message.size() > most_characters ? text + "..." : text;
}

void DefectList::add(const TestResults& tests, const std::string& host) {
  for (const KnownDefect& defect : tests.defects) {
    Seen& seen = defects_[{defect.id, defect.backend}];
    if (seen.hosts.empty()) seen.defect = defect;
    seen.defect.is_unexpected |= defect.is_unexpected;
    seen.hosts.insert(host);
  }
}

void DefectList::report_to(Report& report) const {
  if (defects_.empty()) return;
  Section section("Known defects of this Kokkos", Tone::warning);
  std::set<std::string> ids, unexpected;
  for (const auto& [name, seen] : defects_) {
    const KnownDefect& defect = seen.defect;
    ids.insert(defect.id);
    std::string text = defect.id;
    if (!defect.backend.empty()) text += " on " + defect.backend;
    text += fmt::format(" ({}): {}", name_some(seen.hosts), as_sentence(defect.summary));
    if (defect.is_unexpected) {
      unexpected.insert(defect.id);
      text += " It was not expected with this Kokkos: if other nodes lack it, suspect these.";
    }
    if (!defect.avoid.empty()) text += " To avoid it: " + as_sentence(defect.avoid);
    if (!defect.upstream.empty()) text += " Upstream: " + defect.upstream;
    section.notes.push_back(std::move(text));
  }
  report.conclude(exit_ok, count_of(ids.size(), "known defect"));
  if (!unexpected.empty())
    report.conclude(exit_ok, fmt::format("{} of them not expected", unexpected.size()));
  report.add(std::move(section));
}

int report_tests(Report& report, const TestResults& tests) {
  Section wrong("WRONG TESTS", Tone::bad, {{"Test"}, {"Error"}});
  for (const TestCase& test : tests.tests) {
    const std::string message = test.status == TestStatus::passed
                                    ? ""
                                    : fmt::format("{}: {}", test.status_name(), test.message);
    report.checks.push_back({"tests." + test.area, test.name, outcome_of(test), message});
    if (test.is_wrong()) wrong.lines.push_back({{test.name, describe_failure(test)}, Tone::bad});
  }
  if (tests.tally.wrong() > 0) {
    report.conclude(exit_wrong, fmt::format("{} of {} WRONG", tests.tally.wrong(),
                                            count_of(tests.tally.ran(), "test")));
  }
  report.add(std::move(wrong));
  check_complete(report, tests.source, tests.context, "test run");
  report.conclude(exit_ok, count_of(tests.tally.of(TestStatus::passed), "test") + " passed");
  DefectList defects;
  const std::string host = setting(tests.context, key::host_name);
  defects.add(tests, host.empty() ? tests.source : host);
  defects.report_to(report);
  report.add(areas_section(tests));
  if (tests.tally.wrong() > 0) return exit_wrong;
  return is_incomplete(tests.context) ? exit_slower : exit_ok;
}

}  // namespace assay::report
