#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/history/events.hpp"
#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"

namespace assay::report {
namespace {

constexpr double trend_left = 44;
constexpr double trend_right = 330;
constexpr double trend_top = 8;
constexpr double trend_bottom = 138;
constexpr std::size_t most_trend_panels = 24;

/// Past this, one failed night would flatten all the others.
constexpr double widest_trend_change = 0.6;

class TrendPlot {
 public:
  TrendPlot(const History& history, const Trend& trend)
      : history_(history), trend_(trend), first_level_(trend.levels.stretches.front().intercept) {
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
    return std::lerp(trend_left, trend_right,
                     static_cast<double>(run) / static_cast<double>(history_.runs.size() - 1));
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
    const auto day = [](const Node& run) { return setting(run.context, key::date).substr(0, 10); };
    return markup +
           svg_text(trend_left, trend_bottom + 13, Anchor::start, day(history_.runs.front())) +
           svg_text(trend_right, trend_bottom + 13, Anchor::end, day(history_.runs.back()));
  }

  [[nodiscard]] std::string runs() const {
    std::string path;
    for (std::size_t i = 0; i < trend_.values.size(); ++i) path += point(i, trend_.values[i]);
    return fmt::format(R"(<polyline class="grey thin" points="{}"/>)", path);
  }

  [[nodiscard]] std::string levels() const {
    const std::string_view colour = trend_.is_slower() ? "slower" : "tuned";
    std::string path;
    std::string dots;
    const Levels& levels = trend_.levels;
    for (const Levels::Stretch& stretch : levels.stretches) {
      const double start = levels.at(stretch, stretch.begin);
      path +=
          point(stretch.begin, start) + point(stretch.end - 1, levels.at(stretch, stretch.end - 1));
      if (stretch.begin == 0) continue;
      const std::size_t run = trend_.runs[stretch.begin];
      dots += svg_dot(x(run), y(change_of(start)), colour, name_of_run(history_.runs[run]));
    }
    return fmt::format(R"(<polyline class="{}" points="{}"/>{})", colour, path, dots);
  }

  const History& history_;
  const Trend& trend_;
  double first_level_;
  double tick_ = 0;
  int lowest_tick_ = 0;
  int highest_tick_ = 0;
};

std::string trend_panels(const History& history, std::vector<const Trend*> trends) {
  trends.resize(std::min(trends.size(), most_trend_panels));
  std::string panels;
  for (const Trend* trend : trends) {
    panels += panel(trend->name, format_change(trend->loss()), TrendPlot(history, *trend).draw());
  }
  return panel_grid(panels);
}

}  // namespace

std::string history_charts(const History& history, const Trends& trends) {
  if (history.runs.size() < 2) return "";
  std::vector<const Trend*> scopes;
  scopes.reserve(trends.scopes.size());
  for (const Trend& scope : trends.scopes) scopes.push_back(&scope);
  std::vector<const Trend*> rows;
  for (const Trend& row : trends.rows) {
    if (row.runs.size() < 2 || !row.is_judged) continue;
    if (scopes.empty() || !row.steps().empty() || row.creep() != 0) rows.push_back(&row);
  }
  std::ranges::sort(rows, {}, [](const Trend* row) { return std::pair(row->loss(), row); });
  return chart_section(
             "The run and its families over time",
             "Grey is the median of the rows in each run, against the first level. The "
             "heavy line is the fitted level, and red if it fails. Point at a dot for the "
             "run at which it stepped.",
             trend_panels(history, scopes)) +
         chart_section("Rows over time",
                       fmt::format("Up to {} rows, those farthest below their highest level first.",
                                   most_trend_panels),
                       trend_panels(history, rows));
}

}  // namespace assay::report
