#include <fmt/format.h>

#include <array>
#include <ostream>

#include "assay/format/escape.hpp"
#include "generated/assay_version.hpp"
#include "render/style.hpp"
#include "render/table.hpp"
#include "render/writers.hpp"

namespace assay::report {
namespace {

// A browser labours over many more.
constexpr std::size_t most_html_lines = 5000;

std::string_view class_of(Tone tone) {
  constexpr std::array<std::string_view, 4> classes{"plain", "good", "warning", "bad"};
  return classes.at(static_cast<std::size_t>(tone));
}

void write_html_body(const Section& section, std::ostream& out) {
  const std::vector<std::size_t> columns = used_columns(section);
  const auto write_cell = [&](std::string_view tag, std::size_t c, std::string_view text) {
    out << fmt::format("<{0}{1}>{2}</{0}>", tag,
                       section.columns[c].align == Align::right ? R"( class="number")" : "",
                       format::escape_markup(text));
  };
  if (!section.lines.empty()) {
    out << R"(<div class="table"><table><thead><tr>)";
    for (const std::size_t c : columns) write_cell("th", c, section.columns[c].title);
    out << "</tr></thead><tbody>\n";
    for (const Line& line : first_lines(section, most_html_lines)) {
      out << fmt::format(R"(<tr class="{}">)", class_of(line.tone));
      for (const std::size_t c : columns) write_cell("td", c, line.cells[c]);
      out << "</tr>\n";
    }
    out << "</tbody></table></div>\n";
  }
  for (const std::string& note : notes_with_cut(section, most_html_lines)) {
    out << "<p>" << format::escape_markup(note) << "</p>\n";
  }
}

void write_html_sections(const Report& report, bool long_lists, std::ostream& out) {
  for (const Section& section : report.sections) {
    if (section.is_long_list != long_lists) continue;
    out << fmt::format("<section class=\"{}\"><h2>{}</h2>\n", class_of(section.tone),
                       format::escape_markup(section.title));
    write_html_body(section, out);
    out << "</section>\n";
  }
}

}  // namespace

void write_html(const Report& report, std::string_view charts, std::ostream& out) {
  out << fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style></head>
<body><header class="{tone}"><h1>{verdict}</h1>
<p><b>{actions}</b></p><p>{title}</p><p>{subtitle}</p></header><main>
)",
      fmt::arg("title", format::escape_markup(report.title)), fmt::arg("style", style_sheet),
      fmt::arg("tone", class_of(report.status == format::exit_ok       ? Tone::good
                                : report.status == format::exit_unsure ? Tone::warning
                                                                       : Tone::bad)),
      fmt::arg("verdict", format::escape_markup(report.headline())),
      fmt::arg("actions", format::escape_markup(joined(report.actions, " "))),
      fmt::arg("subtitle", format::escape_markup(report.subtitle)));
  write_html_sections(report, false, out);
  out << charts;
  write_html_sections(report, true, out);
  for (const Section& appendix : report.appendices) {
    out << "<details><summary>" << format::escape_markup(appendix.title) << "</summary>\n";
    write_html_body(appendix, out);
    out << "</details>\n";
  }
  out << "</main><footer>assay_report " ASSAY_VERSION "</footer></body></html>\n";
}

}  // namespace assay::report
