#include "render/charts/line_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "render/charts/drawing.hpp"

namespace assay::report {
namespace {

constexpr double plot_left = 62;
constexpr double plot_right = 330;
constexpr double plot_top = 8;
constexpr double plot_bottom = 158;
constexpr double least_label_distance = 30;
constexpr std::size_t most_dots = 50;

/// The vertical axis, in rates or their logarithms.
struct RateAxis {
  bool logarithmic;
  double low = 0;
  double step = 1;
  int steps = 1;

  RateAxis(LineChart::Scale scale, double slowest, double fastest)
      : logarithmic(scale == LineChart::Scale::logarithmic) {
    if (logarithmic) {
      low = std::floor(std::log10(slowest));
      step = std::max(1.0, std::ceil((std::log10(fastest) - low) / 7));
    } else {
      step = std::pow(10, std::floor(std::log10(fastest)) - 1);
      for (const double factor : {2.0, 2.5, 2.0, 2.0}) {
        if (fastest / step > 6) step *= factor;
      }
    }
    steps = std::max(1, static_cast<int>(std::ceil((position(fastest) - low) / step)));
  }

  [[nodiscard]] double position(double rate) const { return logarithmic ? std::log10(rate) : rate; }
  [[nodiscard]] double tick(int index) const {
    return logarithmic ? std::pow(10, low + index * step) : index * step;
  }
  [[nodiscard]] double y(double rate) const {
    return std::lerp(plot_bottom, plot_top, (position(rate) - low) / (step * steps));
  }
};

std::string label_of(double value, const LineChart& chart) {
  return chart.plain_unit.empty() ? format_rate(value, chart.unit)
                                  : fmt::format("{:.0f} {}", value, chart.plain_unit);
}

std::string draw_grid(const RateAxis& axis, const LineChart& chart) {
  std::string markup;
  for (int index = 0; index <= axis.steps; ++index) {
    const double rate = axis.tick(index);
    markup += svg_line(plot_left, axis.y(rate), plot_right, axis.y(rate));
    markup +=
        svg_text(plot_left - 7, axis.y(rate), Anchor::end, rate > 0 ? label_of(rate, chart) : "0");
  }
  if (chart.peak > 0) {
    markup += svg_line(plot_left, axis.y(chart.peak), plot_right, axis.y(chart.peak), true);
    markup += svg_text(plot_left + 3, axis.y(chart.peak) + 8, Anchor::start, "peak");
  }
  return markup;
}

}  // namespace

std::string draw(LineChart chart) {
  std::map<double, std::string> ticks;
  std::set<double> rates;
  bool has_line = false;
  for (LineChart::Series& series : chart.series) {
    std::erase_if(series.points, [](const auto& point) { return !std::isnormal(point.rate); });
    std::ranges::sort(series.points, {}, &LineChart::Point::x);
    has_line = has_line || series.points.size() > 1;
    for (const LineChart::Point& point : series.points) {
      ticks.emplace(point.x, point.x_label);
      rates.insert(point.rate);
    }
  }
  if (!has_line || ticks.size() < 2) return "";

  const RateAxis axis(chart.scale, *rates.begin(), std::max(*rates.rbegin(), chart.peak));
  const auto x_of = [first = ticks.begin()->first, last = ticks.rbegin()->first](double x) {
    return std::lerp(plot_left, plot_right, (x - first) / (last - first));
  };
  std::string markup = draw_grid(axis, chart);
  double labelled_up_to = 0;
  for (const auto& [x, label] : ticks) {
    if (x_of(x) < labelled_up_to) continue;
    markup += svg_text(x_of(x), plot_bottom + 12, Anchor::middle, label);
    labelled_up_to =
        x_of(x) + std::max(least_label_distance, 8.0 * static_cast<double>(label.size()));
  }

  std::vector<LegendKey> keys;
  for (const auto& [label, colour, points] : chart.series) {
    keys.push_back({label, colour});
    std::string path;
    for (const LineChart::Point& point : points) {
      path += fmt::format("{:.1f},{:.1f} ", x_of(point.x), axis.y(point.rate));
      if (points.size() > most_dots) continue;
      markup +=
          svg_dot(x_of(point.x), axis.y(point.rate), colour,
                  fmt::format("{} at {}: {}", label, point.x_label, label_of(point.rate, chart)));
    }
    markup += fmt::format(R"(<polyline class="{}" points="{}"/>)", colour, path);
  }
  return svg(plot_right + 14, plot_bottom + 20, "A line for each series", markup) + legend(keys);
}

}  // namespace assay::report
