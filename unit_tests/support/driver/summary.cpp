#include "support/driver/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "assay/format/exit_status.hpp"
#include "assay/format/keys.hpp"
#include "support/property/known_defects.hpp"

namespace assay::test {
namespace {

struct Counts {
  int passed = 0, wrong = 0, known = 0, skipped = 0;

  void add(const TestRecord& test) {
    ++(test.is_wrong()                       ? wrong
       : test.status == status::known_defect ? known
       : test.status == status::skipped      ? skipped
                                             : passed);
  }

  [[nodiscard]] std::string text() const {
    std::vector<std::string> parts;
    if (wrong > 0) parts.push_back(fmt::format("{} WRONG", wrong));
    if (passed > 0) parts.push_back(fmt::format("{} right", passed));
    if (known > 0) parts.push_back(fmt::format("{} known", known));
    if (skipped > 0) parts.push_back(fmt::format("{} skipped", skipped));
    return parts.empty() ? "-" : fmt::format("{}", fmt::join(parts, ", "));
  }
};

std::string table_of(const std::vector<TestRecord>& tests) {
  std::map<std::string, std::map<std::string, Counts>> counts;  // By area, then by backend.
  std::map<std::string, std::size_t> widths;
  for (const TestRecord& test : tests) {
    const std::string backend = test.backend().empty() ? "no backend" : test.backend();
    Counts& cell = counts[test.area()][backend];
    cell.add(test);
    widths[backend] = std::max({widths[backend], backend.size(), cell.text().size()});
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
      text += row(area, [&](const std::string& backend) { return counts[area][backend].text(); });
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
  Counts all;
  std::string wrong_tests;
  for (const TestRecord& test : ledger.tests) {
    all.add(test);
    if (test.is_wrong()) wrong_tests += fmt::format("  {:<8} {}\n", test.status, test.name);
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
  return text +
         fmt::format("\n{}: {}{}{}\n",
                     status == format::exit_ok      ? "PASS"
                     : status == format::exit_wrong ? "FAIL"
                                                    : "INCOMPLETE",
                     version == ledger.context.end() ? "" : "Kokkos " + version->second + ": ",
                     ledger.tests.empty() ? "no test ran" : all.text(), of_defects);
}

}  // namespace assay::test
