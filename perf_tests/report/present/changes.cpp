#include "present/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "present/wording.hpp"

namespace assay::report {

void add_changes(Report& report, const NodeVerdict& node, const std::string& reference_title) {
  using enum RowVerdict;
  std::vector<RowRecord> rows = node.rows;
  std::ranges::sort(
      rows, {}, [](const RowRecord& row) { return std::pair(-std::abs(row.change()), row.row); });
  for (const auto& [verdict, words] : {std::pair(unstable, "unstable"),
                                       {below_floor, "below a floor"},
                                       {slower, "slower"},
                                       {too_noisy, "too noisy to tell"},
                                       {drifted, "within the noise"},
                                       {faster, "faster"},
                                       {unchanged, "unchanged"},
                                       {shown_only, "shown only"},
                                       {validated, "not compared"}}) {
    Section section(fmt::format("Rows {}", words), Tone::plain,
                    {{"Cause"},
                     {"Row"},
                     {reference_title, Align::right},
                     {"Result", Align::right},
                     {"Change", Align::right},
                     {"Spread", Align::right}});
    for (const RowRecord& row : rows) {
      if (row.verdict != verdict || row.sample == nullptr) continue;
      const RowKind& kind = report.rules->kind(row.row);
      const Rate& rate = row.sample->rate;
      section.lines.push_back({{std::string(code_of(row.cause)), kind.name,
                                row.is_compared() ? format_rate(row.reference, kind.unit) : "",
                                format_rate(rate.median, kind.unit),
                                row.is_compared() ? format_change(row.change()) : "",
                                rate.repetitions > 1 ? format_spread(rate.spread) : ""}});
    }
    if (section.lines.empty()) continue;
    if (verdict > too_noisy)
      report.clauses.push_back(fmt::format("{} {}", count_of(section.lines.size(), "row"), words));
    if (verdict == shown_only)
      section.notes = {
          "These measure what else the server runs. To judge them, name them in --tolerance "
          "PATTERN=PERCENT."};
    section.is_long_list = true;
    (verdict == unchanged ? report.appendices : report.sections).push_back(std::move(section));
  }
  if (node.resolution > 0 && node.is_judged)
    report.subtitle += fmt::format("; in a typical row, noise can hide a loss of up to {}",
                                   format_share(node.resolution));
}

}  // namespace assay::report
