#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The shapes that charts are made of. They escape every text but `markup` and `colour`, which is a
// class of the style sheet.
namespace assay::report {

struct LegendKey {
  std::string label;
  std::string_view colour;
};

std::string legend(const std::vector<LegendKey>& keys);

/// Nothing if `markup` is empty.
std::string chart_section(std::string_view title, std::string_view explanation,
                          std::string_view markup);

/// Lays panels out side by side. Nothing if there are none.
std::string panel_grid(std::string_view markup);

std::string panel(std::string_view title, std::string_view detail, std::string_view markup);

struct Bar {
  std::string label;
  std::string_view colour;
  /// A fraction of the track.
  double length;
  std::string value;
};

std::string bars(const std::vector<Bar>& all);

/// At most about `bytes` long, for a label with little room.
std::string shortened(std::string_view text, std::size_t bytes);

enum class Anchor : char { start, middle, end };

std::string svg_text(double x, double y, Anchor anchor, std::string_view text);

/// The line is dashed if it is a `reference`.
std::string svg_line(double x1, double y1, double x2, double y2, bool reference = false);

std::string svg_dot(double x, double y, std::string_view colour, std::string_view tooltip);

std::string svg(double width, double height, std::string_view description, std::string_view markup);

}  // namespace assay::report
