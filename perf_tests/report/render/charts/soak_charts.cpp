#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"
#include "render/charts/line_chart.hpp"

namespace assay::report {
namespace {

void add_points(const Row& row, double Moment::* figure, LineChart::Series& series) {
  for (const Moment& at : row.course)
    series.points.push_back({at.seconds, format_duration(at.seconds), at.*figure});
}

std::string soak_panel(std::string_view title, LineChart chart) {
  const std::string markup = draw(std::move(chart));
  return markup.empty() ? "" : panel(title, "", markup);
}

}  // namespace

std::string soak_charts(const Results& results) {
  std::string panels;
  for (const Row& row : results.rows) {
    LineChart::Series rates{"rate", "kokkos", {}};
    add_points(row, &Moment::rate, rates);
    panels += soak_panel(row.name, {.series = {rates}, .unit = row.unit});
  }
  const auto of_all_rows = [&](const char* label, std::string_view colour,
                               double Moment::* figure) {
    LineChart::Series series{label, colour, {}};
    for (const Row& row : results.rows) add_points(row, figure, series);
    return series;
  };
  panels +=
      soak_panel("Clocks", {.series = {of_all_rows("cores", "tuned", &Moment::clock_mhz),
                                       of_all_rows("memory", "native", &Moment::memory_clock_mhz)},
                            .plain_unit = "MHz"});
  panels += soak_panel(
      "Power", {.series = {of_all_rows("power", "violet", &Moment::power_w)}, .plain_unit = "W"});
  panels += soak_panel(
      "Temperature",
      {.series = {of_all_rows("temperature", "sky", &Moment::temperature_c)}, .plain_unit = "C"});
  return chart_section("The soak over time",
                       "A rate fails if a later quarter sinks below the first.",
                       panel_grid(panels));
}

}  // namespace assay::report
