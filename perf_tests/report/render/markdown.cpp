#include <ostream>

#include "assay/format/escape.hpp"
#include "render/table.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

// GitHub drops a job summary of more than 1 MiB.
constexpr std::size_t most_markdown_lines = 300;

void write_markdown_table(const Section& section, std::ostream& out) {
  const std::vector<std::size_t> columns = used_columns(section);
  for (const std::size_t c : columns)
    out << "| " << format::escape_markdown(section.columns[c].title) << ' ';
  out << "|\n";
  for (const std::size_t c : columns) {
    out << (section.columns[c].align == Align::right ? "|--:" : "|---");
  }
  out << "|\n";
  for (const Line& line : first_lines(section, most_markdown_lines)) {
    for (const std::size_t c : columns)
      out << "| " << format::escape_markdown(line.cells[c]) << ' ';
    out << "|\n";
  }
}

}  // namespace

void write_markdown(const Report& report, std::ostream& out) {
  out << "## " << format::escape_markdown(report.banner()) << "\n\n"
      << format::escape_markdown(report.title) << '\n';
  if (!report.subtitle.empty()) out << '\n' << format::escape_markdown(report.subtitle) << '\n';
  for (const Section& section : report.sections) {
    out << "\n### " << format::escape_markdown(section.title) << '\n';
    if (!section.lines.empty()) write_markdown_table(section, out << '\n');
    for (const std::string& note : notes_with_cut(section, most_markdown_lines)) {
      out << '\n' << format::escape_markdown(note) << '\n';
    }
  }
}

}  // namespace assay::report
