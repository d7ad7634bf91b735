#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "assay/format/escape.hpp"
#include "render/table.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

// A longer cell pushes its own line out, and not all the others with it.
constexpr std::size_t widest_column = 72;

void write_table(const Section& section, std::ostream& out) {
  Line heading;
  for (const Column& column : section.columns) heading.cells.push_back(column.title);
  const std::vector<std::size_t> columns = used_columns(section);

  std::vector<std::size_t> widths(section.columns.size());
  const auto widen = [&](const Line& line) {
    for (const std::size_t c : columns) {
      widths[c] = std::clamp(format::printable(line.cells[c]).size(), widths[c], widest_column);
    }
  };
  widen(heading);
  std::ranges::for_each(section.lines, widen);

  const auto write = [&](const Line& line) {
    std::string text;
    for (const std::size_t c : columns) {
      const std::string cell = format::printable(line.cells[c]);
      text += section.columns[c].align == Align::right ? fmt::format("  {:>{}}", cell, widths[c])
                                                       : fmt::format("  {:<{}}", cell, widths[c]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    out << text << '\n';
  };
  write(heading);
  std::ranges::for_each(section.lines, write);
}

void write_section(const Section& section, std::ostream& out) {
  out << '\n' << format::printable(section.title) << '\n';
  if (!section.lines.empty()) write_table(section, out);
  for (const std::string& note : section.notes) out << "  " << format::printable(note) << '\n';
}

}  // namespace

void write_terminal(const Report& report, std::ostream& out) {
  out << format::printable(report.title) << '\n';
  if (!report.subtitle.empty()) out << format::printable(report.subtitle) << '\n';
  for (const Section& section : report.sections) {
    if (section.is_long_list) write_section(section, out);
  }
  for (const Tone tone : {Tone::plain, Tone::good, Tone::warning}) {
    for (const Section& section : report.sections) {
      if (section.tone == tone && !section.is_long_list) write_section(section, out);
    }
  }
  std::for_each(report.sections.rbegin(), report.sections.rend(), [&](const Section& section) {
    if (section.tone == Tone::bad && !section.is_long_list) write_section(section, out);
  });
  out << '\n' << format::printable(report.banner()) << '\n';
}

void write_hosts(const std::set<std::string>& hosts, std::ostream& out) {
  for (const std::string& host : hosts) out << format::escape_host(host) << '\n';
}

}  // namespace assay::report
