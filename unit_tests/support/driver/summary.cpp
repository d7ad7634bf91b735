#include "support/driver/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "assay/format/exit_status.hpp"
#include "assay/format/keys.hpp"
#include "support/driver/selection.hpp"
#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

std::string text_of(const format::TestTally& tally) {
  std::vector<std::string> parts;
  for (const auto& [count, word] : {std::pair(tally.wrong(), "WRONG"),
                                    {tally.of(TestStatus::passed), "right"},
                                    {tally.of(TestStatus::known_defect), "known"},
                                    {tally.of(TestStatus::skipped), "skipped"}}) {
    if (count > 0) parts.push_back(fmt::format("{} {}", count, word));
  }
  return parts.empty() ? "-" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string table_of(const std::vector<TestRun>& tests) {
  std::map<std::string, std::map<std::string, format::TestTally>>
      counts;  // By area, then by backend.
  std::map<std::string, std::size_t> widths;
  for (const TestRun& test : tests) {
    const std::string backend = test.backend().empty() ? "no backend" : test.backend();
    format::TestTally& cell = counts[test.area][backend];
    cell.add(test.status);
    widths[backend] = std::max({widths[backend], backend.size(), text_of(cell).size()});
  }
  const auto row = [&](const std::string& title, const auto& cell_of) {
    std::string line = fmt::format("{:<11}", title);
    for (const auto& [backend, width] : widths)
      line += fmt::format("   {:<{}}", cell_of(backend), width);
    return line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  };
  std::string text = row("Area", [](const std::string& backend) { return backend; });
  for (const std::string& area : areas()) {
    if (counts.contains(area))
      text += row(area, [&](const std::string& backend) { return text_of(counts[area][backend]); });
  }
  return text;
}

std::string defects_of(const Ledger& ledger) {
  std::string text;
  for (const auto& [id, backends] : ledger.defects_shown()) {
    const KnownDefect& defect = known_defect(id);
    text += fmt::format("  {} on {} ({}{}{})\n    {}\n    What to do: {}\n", id,
                        fmt::join(backends, ", "), defect.versions(),
                        defect.upstream.empty() ? "" : "; Kokkos issue ", defect.upstream,
                        defect.summary, defect.avoid);
  }
  return text.empty() ? text : "\nKnown defects of this Kokkos, and not of this node:\n" + text;
}

/// Where the programs of the defects disagree with the table.
std::string surprises_of(const Ledger& ledger) {
  const auto section = [&](Standing standing, std::string_view title) {
    std::string lines;
    for (const auto& [id, backends] : ledger.defects_with({standing}))
      lines += fmt::format("  {} on {}\n", id, fmt::join(backends, ", "));
    return lines.empty() ? lines : fmt::format("\n{}:\n{}", title, lines);
  };
  return section(Standing::unexpected,
                 "Not expected with this version and backend, but shown by their programs") +
         section(Standing::not_shown,
                 "Expected, but not shown: fixed here, or in need of other hardware or threads");
}

}  // namespace

std::string summary_of(const Ledger& ledger) {
  std::string wrong_tests;
  for (const TestRun& test : ledger.tests) {
    if (test.is_wrong())
      wrong_tests += fmt::format("  {:<8} {}\n", name_of(test.status), test.name);
  }
  std::string text = "\n" + table_of(ledger.tests) + defects_of(ledger) + surprises_of(ledger);
  if (!wrong_tests.empty()) text += "\nWrong:\n" + wrong_tests;
  if (ledger.incomplete) text += "\nIncomplete: " + *ledger.incomplete + ".\n";

  const int status = ledger.exit_status();
  const auto version = ledger.context.find(format::key::kokkos_version);
  const std::size_t defects = ledger.defects_shown().size();
  const std::size_t unexpected = ledger.defects_with({Standing::unexpected}).size();
  std::string of_defects = defects == 0 ? "" : fmt::format("; known defects: {}", defects);
  if (unexpected > 0) of_defects += fmt::format("; not expected here: {}", unexpected);
  const auto stated = [&](const char* key) {
    return ledger.context.contains(key) ? ledger.context.at(key) : "";
  };
  const std::string extent = format::extent_of_a_run(ledger.tally(), registered_tests().size(),
                                                     stated(format::key::shard));
  return text +
         fmt::format("\n{}: {}{}{}{}{}\n", format::word_for(status),
                     version == ledger.context.end() ? "" : "Kokkos " + version->second + ": ",
                     ledger.tests.empty() ? "no test ran" : text_of(ledger.tally()), of_defects,
                     extent.empty() ? "" : "; " + extent,
                     status == format::exit_unsure
                         ? ". Most were skipped: mend the causes above, or select others."
                         : "");
}

}  // namespace assay::test
