#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "present/reports.hpp"
#include "present/wording.hpp"
#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"

namespace assay::report {
namespace {

constexpr double trend_left = 44;
constexpr double trend_right = 330;
constexpr double trend_top = 8;
constexpr double trend_bottom = 138;
constexpr std::size_t most_trend_panels = 24;
/// Of each kind of hardware, the worst first.
constexpr std::size_t most_nodes_drawn = 8;

/// Past this, one failed night would flatten all the others.
constexpr double widest_trend_change = 0.6;

class TrendPlot {
 public:
  TrendPlot(const Timeline& history, const Trend& trend, bool fails)
      : history_(history),
        fails_(fails),
        trend_(trend),
        first_level_(trend.course.stretches.front().intercept) {
    const auto [least, most] = std::ranges::minmax(trend.values);
    const double low = std::clamp(change_of(least), -widest_trend_change, -0.03);
    const double high = std::clamp(change_of(most), 0.01, widest_trend_change);
    for (const double step : {0.01, 0.02, 0.05, 0.1, 0.2}) {
      tick_ = step;
      if ((high - low) / step <= 6) break;
    }
    lowest_tick_ = static_cast<int>(std::floor(low / tick_));
    highest_tick_ = static_cast<int>(std::ceil(high / tick_));
  }

  [[nodiscard]] std::string draw() const {
    return svg(trend_right + 8, trend_bottom + 22, "Each run against the first level",
               axes() + runs() + levels());
  }

 private:
  [[nodiscard]] double change_of(double value) const { return std::expm1(value - first_level_); }

  [[nodiscard]] double x(std::size_t run) const {
    return std::lerp(
        trend_left, trend_right,
        static_cast<double>(run) / static_cast<double>(history_.benchmarks.size() - 1));
  }

  [[nodiscard]] double y(double change) const {
    const double share = (change / tick_ - lowest_tick_) / (highest_tick_ - lowest_tick_);
    return std::lerp(trend_bottom, trend_top, std::clamp(share, 0.0, 1.0));
  }

  [[nodiscard]] std::string point(std::size_t position, double value) const {
    return fmt::format("{:.1f},{:.1f} ", x(trend_.runs[position]), y(change_of(value)));
  }

  [[nodiscard]] std::string axes() const {
    std::string markup;
    for (int tick = lowest_tick_; tick <= highest_tick_; ++tick) {
      markup += svg_line(trend_left, y(tick * tick_), trend_right, y(tick * tick_), tick == 0);
      markup += svg_text(trend_left - 7, y(tick * tick_), Anchor::end,
                         tick == 0 ? "0" : fmt::format("{:+.0f}%", 100 * tick * tick_));
    }
    const auto day = [](const Node* run) { return run->context.date.substr(0, 10); };
    return markup +
           svg_text(trend_left, trend_bottom + 13, Anchor::start,
                    day(history_.benchmarks.front())) +
           svg_text(trend_right, trend_bottom + 13, Anchor::end, day(history_.benchmarks.back()));
  }

  [[nodiscard]] std::string runs() const {
    std::string path;
    for (std::size_t i = 0; i < trend_.values.size(); ++i) path += point(i, trend_.values[i]);
    return fmt::format(R"(<polyline class="grey thin" points="{}"/>)", path);
  }

  [[nodiscard]] std::string levels() const {
    const std::string_view colour = fails_ ? "slower" : "tuned";
    std::string path;
    std::string dots;
    const Course& levels = trend_.course;
    for (const Course::Stretch& stretch : levels.stretches) {
      const double start = levels.at(stretch, stretch.begin);
      path +=
          point(stretch.begin, start) + point(stretch.end - 1, levels.at(stretch, stretch.end - 1));
      if (stretch.begin == 0) continue;
      const std::size_t run = trend_.runs[stretch.begin];
      dots += svg_dot(x(run), y(change_of(start)), colour, name_of_run(*history_.benchmarks[run]));
    }
    return fmt::format(R"(<polyline class="{}" points="{}"/>{})", colour, path, dots);
  }

  const Timeline& history_;
  bool fails_;
  const Trend& trend_;
  double first_level_;
  double tick_ = 0;
  int lowest_tick_ = 0;
  int highest_tick_ = 0;
};

std::string charts_of(const Timeline& history, const NodeVerdict& node, const Rules& rules,
                      const std::string& of_node) {
  std::vector<const Trend*> scopes, rows;
  for (const Trend& trend : history.trends) {
    if (trend.is_scope) scopes.push_back(&trend);
    const bool has_moved = !trend.steps().empty() || trend.creep() != 0;
    if (!trend.is_scope && trend.runs.size() > 1 && (scopes.empty() || has_moved))
      rows.push_back(&trend);
  }
  std::ranges::sort(rows, {}, [](const Trend* row) { return std::pair(row->loss(), row); });
  const auto panels_of = [&](std::vector<const Trend*> trends) {
    trends.resize(std::min(trends.size(), most_trend_panels));
    std::string panels;
    for (const Trend* trend : trends) {
      const std::string name = name_of(*trend, rules);
      const bool fails = std::ranges::any_of(node.findings, [&](const Finding& finding) {
        return finding.reason == Reason::slower && subject_of(finding) == name;
      });
      panels += panel(name, format_change(trend->loss()), TrendPlot(history, *trend, fails).draw());
    }
    return panel_grid(panels);
  };
  return chart_section(
             "The run and its families over time" + of_node,
             "Grey is the median of the rows in each run, against the first level. The "
             "heavy line is the fitted level, and red if it fails. Point at a dot for the "
             "run at which it stepped.",
             panels_of(scopes)) +
         chart_section("Rows over time" + of_node,
                       fmt::format("Up to {} rows, those farthest below their highest level first.",
                                   most_trend_panels),
                       panels_of(rows));
}

}  // namespace

std::string history_charts(const Verdict& verdict, const Rules& rules,
                           const std::vector<Timeline>& timelines) {
  std::string markup;
  for (const auto& group : verdict.nodes_by_hardware()) {
    for (const NodeVerdict* node :
         std::span(group).first(std::min(group.size(), most_nodes_drawn))) {
      markup += charts_of(timelines[node - verdict.nodes.data()], *node, rules,
                          timelines.size() > 1 ? ": " + node->node->label() : "");
    }
  }
  return markup;
}

}  // namespace assay::report
