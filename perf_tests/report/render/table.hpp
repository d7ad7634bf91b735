#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "present/report.hpp"
#include "present/units.hpp"

namespace assay::report {

/// The columns that some line fills: a host, for one, has no share of peak.
inline std::vector<std::size_t> used_columns(const Section& section) {
  std::vector<std::size_t> used;
  for (std::size_t column = 0; column < section.columns.size(); ++column) {
    const auto fills = [&](const Line& line) { return !line.cells[column].empty(); };
    if (std::ranges::any_of(section.lines, fills)) used.push_back(column);
  }
  return used;
}

inline std::span<const Line> first_lines(const Section& section, std::size_t limit) {
  return std::span(section.lines).first(std::min(limit, section.lines.size()));
}

/// The section's notes and, if `limit` cuts its table short, one that says so.
inline std::vector<std::string> notes_with_cut(const Section& section, std::size_t limit) {
  std::vector<std::string> notes = section.notes;
  if (section.lines.size() > limit) {
    notes.push_back("Not shown: " + count_of(section.lines.size() - limit, "more line") + ".");
  }
  return notes;
}

}  // namespace assay::report
