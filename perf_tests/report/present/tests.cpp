#include "present/tests.hpp"

#include <fmt/format.h>

#include <map>

#include "model/group_by.hpp"

namespace assay::report {

void add_known_defects(Report& report) {
  std::map<std::pair<std::string, std::string>, std::pair<KnownDefect, std::set<std::string>>>
      by_id_and_backend;
  for (const NodeVerdict& judged : report.verdict->nodes) {
    for (std::size_t i = 0; judged.node->tests && i < judged.node->tests->defects.size(); ++i) {
      const KnownDefect& defect = judged.node->tests->defects[i];
      auto& [seen, hosts] =
          by_id_and_backend
              .try_emplace({defect.id, defect.backend}, defect, std::set<std::string>())
              .first->second;
      seen.is_unexpected |= defect.is_unexpected;
      hosts.insert(judged.node->host());
    }
  }
  Section section("Known defects of this Kokkos", Tone::warning);
  std::set<std::string> ids, unexpected;
  for (const auto& entry : by_id_and_backend) {
    const auto& [defect, hosts] = entry.second;
    ids.insert(defect.id);
    std::string text = defect.id + (defect.backend.empty() ? "" : " on " + defect.backend);
    text += fmt::format(" ({}): {}", name_some(hosts), as_sentence(defect.summary));
    if (defect.is_unexpected) {
      unexpected.insert(defect.id);
      text += " It was not expected with this Kokkos.";
    }
    if (!defect.avoid.empty()) text += " To avoid it: " + as_sentence(defect.avoid);
    if (!defect.upstream.empty()) text += " Upstream: " + defect.upstream;
    section.notes.push_back(std::move(text));
  }
  if (!ids.empty()) report.clauses.push_back(count_of(ids.size(), "known defect"));
  if (!unexpected.empty())
    report.clauses.push_back(fmt::format("{} of them not expected", unexpected.size()));
  report.add(std::move(section));
}

void add_tests(Report& report, const TestResults& tests) {
  const std::size_t skipped = tests.tally.of(TestStatus::skipped);
  report.clauses.push_back(count_of(tests.tally.of(TestStatus::passed), "test") + " passed");
  if (skipped > 0) report.clauses.push_back(fmt::format("{} skipped", skipped));
  if (const std::string extent = format::extent_of_a_run(
          tests.tally, static_cast<std::size_t>(std::min(tests.context.tests_in_program, 1e9)),
          tests.context.shard);
      !extent.empty())
    report.clauses.push_back(extent);
  add_known_defects(report);

  Section section("Tests", Tone::plain,
                  {{"Area"},
                   {"Passed", Align::right},
                   {"WRONG", Align::right},
                   {"Known defect", Align::right},
                   {"Skipped", Align::right}});
  const auto unless_0 = [](std::size_t count) { return count == 0 ? "" : std::to_string(count); };
  for (const std::vector<TestRecord>& area : group_by(tests.tests, &TestRecord::area)) {
    TestTally tally;
    for (const TestRecord& test : area) tally.add(test.status);
    section.lines.push_back(
        {{area.front().area, std::to_string(tally.of(TestStatus::passed)), unless_0(tally.wrong()),
          unless_0(tally.of(TestStatus::known_defect)), unless_0(tally.of(TestStatus::skipped))},
         tally.wrong() > 0 ? Tone::bad : Tone::plain});
  }
  report.add(std::move(section));
}

}  // namespace assay::report
