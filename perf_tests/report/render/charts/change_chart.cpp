#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/group_by.hpp"
#include "model/named_row.hpp"
#include "present/units.hpp"
#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"

namespace assay::report {
namespace {

constexpr double strip_left = 230;
constexpr double strip_right = 1110;
constexpr double strip_height = 18;
constexpr std::size_t longest_strip_label = 36;

// Past this, one huge change would squeeze all the others onto the zero line.
constexpr double widest_change = 0.5;
constexpr double tick_distance = 0.05;

std::string_view change_colour(RowVerdict verdict) {
  if (verdict == RowVerdict::unstable) return "unstable";
  if (verdict == RowVerdict::slower) return "slower";
  if (verdict == RowVerdict::too_noisy) return "noisy";
  if (verdict == RowVerdict::shown_only) return "marginal";
  return verdict == RowVerdict::faster ? "faster" : "same";
}

/// The horizontal axis, from -reach to +reach.
struct ChangeAxis {
  double reach;

  [[nodiscard]] double x(double change) const {
    return std::lerp(strip_left, strip_right, (std::clamp(change / reach, -1.0, 1.0) + 1) / 2);
  }
};

std::string draw_strip(const std::vector<RowRecord>& operation, const Rules& rules,
                       const ChangeAxis& axis, double y) {
  const double tolerance = rules[operation.front().row].tolerance;
  std::string markup = svg_text(
      strip_left - 12, y, Anchor::end,
      shortened(operation_of(rules.kind(operation.front().row).name), longest_strip_label));
  markup += svg_line(strip_left, y, strip_right, y);
  markup += fmt::format(R"(<rect class="healthy" x="{:.1f}" y="{}" width="{:.1f}" height="{}"/>)",
                        axis.x(-tolerance), y - strip_height / 2 + 1,
                        axis.x(tolerance) - axis.x(-tolerance), strip_height - 2);
  for (const RowRecord& row : operation) {
    markup += svg_dot(axis.x(row.change()), y, change_colour(row.verdict),
                      fmt::format("{}: {}", rules.kind(row.row).name, format_change(row.change())));
  }
  return markup + '\n';
}

}  // namespace

std::string change_chart(const NodeVerdict& node, const Rules& rules) {
  std::vector<RowRecord> compared;
  double largest = 0.05;
  for (const RowRecord& row : node.rows) {
    if (!row.is_compared()) continue;
    compared.push_back(row);
    largest = std::max({largest, rules[row.row].tolerance, std::abs(row.change())});
  }
  if (compared.empty()) return "";
  const ChangeAxis axis{std::min(widest_change, std::floor(largest * 10 + 1) / 10)};

  std::string markup;
  double y = strip_height;
  for (const auto& operation : group_by(compared, [&](const RowRecord& row) {
         return operation_of(rules.kind(row.row).name);
       })) {
    y += strip_height;
    markup += draw_strip(operation, rules, axis, y);
  }
  markup += svg_line(axis.x(0), 1.5 * strip_height, axis.x(0), y + strip_height / 2, true);
  const long last_tick = std::lround(axis.reach / tick_distance);
  for (long tick = -last_tick; tick <= last_tick; ++tick) {
    const double change = tick_distance * static_cast<double>(tick);
    markup += svg_text(axis.x(change), strip_height, Anchor::middle,
                       tick == 0 ? "0" : fmt::format("{:+.0f}%", 100 * change));
  }
  return chart_section(
      "Change against the baseline",
      "One dot per row: point at it for its name. The band is the tolerance. A change beyond the "
      "scale is drawn at its end.",
      legend({{"unstable", "unstable"},
              {"slower", "slower"},
              {"too noisy to tell", "noisy"},
              {"unchanged or drifted", "same"},
              {"shown only", "marginal"},
              {"faster", "faster"}}) +
          svg(strip_right + 24, y + strip_height, "Change of each row's rate", markup));
}

}  // namespace assay::report
