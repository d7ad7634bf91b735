#include "render/charts/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "assay/format/escape.hpp"

namespace assay::report {

std::string legend(const std::vector<LegendKey>& keys) {
  std::string markup = R"(<div class="legend">)";
  for (const auto& [label, colour] : keys) {
    markup +=
        fmt::format(R"(<span><i class="{}"></i>{}</span>)", colour, format::escape_markup(label));
  }
  return markup + "</div>\n";
}

std::string chart_section(std::string_view title, std::string_view explanation,
                          std::string_view markup) {
  if (markup.empty()) return "";
  return fmt::format("<section><h2>{}</h2><p>{}</p>\n{}</section>\n", format::escape_markup(title),
                     format::escape_markup(explanation), markup);
}

std::string panel_grid(std::string_view markup) {
  return markup.empty() ? "" : fmt::format("<div class=\"panels\">\n{}</div>\n", markup);
}

std::string panel(std::string_view title, std::string_view detail, std::string_view markup) {
  return fmt::format("<div><h3>{} <span>{}</span></h3>{}</div>\n", format::escape_markup(title),
                     format::escape_markup(detail), markup);
}

std::string bars(const std::vector<Bar>& all) {
  std::string markup = R"(<div class="bars">)";
  for (const Bar& bar : all) {
    markup += fmt::format(
        R"(<span>{}</span><div class="track"><i class="{}" style="width:{:.1f}%"></i></div>)"
        R"(<span class="number">{}</span>)",
        format::escape_markup(bar.label), bar.colour,
        bar.length > 0 ? 100 * std::min(bar.length, 1.0) : 0, format::escape_markup(bar.value));
  }
  return markup + "</div>";
}

std::string shortened(std::string_view text, std::size_t bytes) {
  return text.size() <= bytes ? std::string(text) : fmt::format("{:.{}}…", text, bytes - 1);
}

std::string svg_text(double x, double y, Anchor anchor, std::string_view text) {
  constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" dy="4" text-anchor="{}">{}</text>)", x, y,
                     anchors.at(static_cast<std::size_t>(anchor)), format::escape_markup(text));
}

std::string svg_line(double x1, double y1, double x2, double y2, bool reference) {
  return fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"{}/>)", x1, y1, x2, y2,
                     reference ? R"( class="reference")" : "");
}

std::string svg_dot(double x, double y, std::string_view colour, std::string_view tooltip) {
  return fmt::format(
      R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.2" class="{}"><title>{}</title></circle>)", x, y,
      colour, format::escape_markup(tooltip));
}

std::string svg(double width, double height, std::string_view description,
                std::string_view markup) {
  return fmt::format("<svg viewBox=\"0 0 {:.0f} {:.0f}\" role=\"img\" aria-label=\"{}\">{}</svg>\n",
                     width, height, format::escape_markup(description), markup);
}

}  // namespace assay::report
