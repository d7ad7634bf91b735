#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/group_by.hpp"
#include "model/named_row.hpp"
#include "present/operations.hpp"
#include "present/units.hpp"
#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"
#include "render/charts/line_chart.hpp"

namespace assay::report {
namespace {

using NamedRows = std::vector<NamedRow>;

/// Each role has its colour. The variants that have no role take the spare colours in turn, so an
/// object of this class serves one panel.
class Palette {
 public:
  std::string_view colour_of(Role role) {
    constexpr std::array<std::string_view, 3> spare{"sky", "grey", "violet"};
    if (role == Role::tuned) return "tuned";
    if (role == Role::plain) return "kokkos";
    return role == Role::native ? "native" : spare[spares_taken_++ % spare.size()];
  }

 private:
  std::size_t spares_taken_ = 0;
};

double rate_of(const NamedRow& row) { return row.row->rate.median; }

/// The device's peak bandwidth, or 0 if it does not apply to this row.
double peak_of(const NamedRow& row) {
  const double share = row.row->peak_fraction.value_or(0);
  return share > 0 && std::isnormal(rate_of(row) / share) ? rate_of(row) / share : 0;
}

std::string variants_panel(const NamedRows& operation) {
  const NamedRows siblings = leading_rows(operation);
  const double fastest = rate_of(*std::ranges::max_element(siblings, {}, rate_of));
  const double full_track = std::max(fastest, peak_of(siblings.front()));
  std::vector<Bar> all;
  Palette palette;
  for (const NamedRow& named : siblings) {
    std::string value = format_rate(rate_of(named), named.row->unit);
    if (named.row->peak_fraction) value += " · " + format_share(*named.row->peak_fraction);
    all.push_back({std::string(named.variant), palette.colour_of(named.role()),
                   rate_of(named) / full_track, value});
  }
  const NamedRow& first = siblings.front();
  return panel(first.operation, fmt::format("{}, {}", first.type, format_size(first.size)),
               bars(all));
}

template <class PointOf>
std::string lines_panel(std::string_view title, const NamedRows& rows, LineChart chart,
                        PointOf point_of) {
  chart.unit = rows.front().row->unit;
  Palette palette;
  for (const NamedRows& variant : group_by(rows, &NamedRow::variant)) {
    const std::string_view name = variant.front().variant;
    chart.series.push_back({std::string(name), palette.colour_of(variant.front().role()), {}});
    for (const NamedRow& row : variant) chart.series.back().points.push_back(point_of(row));
  }
  const std::string markup = draw(std::move(chart));
  return markup.empty() ? "" : panel(title, rows.front().type, markup);
}

std::string sizes_panel(NamedRows operation) {
  const NamedRow lead = leading_rows(operation).front();
  if (lead.row->unit != Unit::bytes) return "";
  std::erase_if(operation, [&](const NamedRow& row) { return row.type != lead.type; });
  return lines_panel(lead.operation, operation, {.series = {}, .peak = peak_of(lead)},
                     [](const NamedRow& row) {
                       return LineChart::Point{std::log1p(static_cast<double>(row.size)),
                                               format_size(row.size), rate_of(row)};
                     });
}

/// The curve that a row lies on, with its family's name in front.
std::string curve_of(const NamedRow& row) {
  return fmt::format("{}/{}", family_of(row.operation), row.row->point->curve);
}

LineChart::Point curve_point(const NamedRow& row) {
  const std::uint64_t at = row.row->point->at;
  return {std::log1p(static_cast<double>(at)), format_size(at), rate_of(row)};
}

/// A section for each axis that rows declare, with a panel for each curve and type.
std::string curve_sections(NamedRows rows) {
  std::erase_if(rows, [](const NamedRow& row) { return !row.row->point; });
  const auto axis_of = [](const NamedRow& row) { return row.row->point->axis; };
  const auto panel_of = [](const NamedRow& row) { return std::pair(curve_of(row), row.type); };
  std::string sections;
  for (const NamedRows& axis : group_by(rows, axis_of)) {
    std::string panels;
    for (const NamedRows& curve : group_by(axis, panel_of)) {
      panels += lines_panel(curve_of(curve.front()), curve,
                            {.series = {}, .scale = LineChart::Scale::logarithmic}, curve_point);
    }
    sections += chart_section("Rate against the number of " + axis_of(axis.front()),
                              "Both scales are logarithmic.", panel_grid(panels));
  }
  return sections;
}

}  // namespace

std::string run_charts(const Results& results) {
  if (results.context.is_soak()) return soak_charts(results);
  NamedRows rows = named_rows(results);
  std::erase_if(rows, [](const NamedRow& row) { return row.row->state != RowState::measured; });
  std::string variants;
  std::string sizes;
  for (const NamedRows& operation : group_by(rows, &NamedRow::operation)) {
    variants += variants_panel(operation);
    sizes += sizes_panel(operation);
  }
  const bool has_peak = std::ranges::any_of(rows, [](const auto& row) { return peak_of(row) > 0; });
  return roofline(rows, results.context) +
         chart_section(has_peak ? "Variants against the peak" : "Variants",
                       has_peak ? "Where a share is given, a full bar is the device's peak "
                                  "bandwidth. Elsewhere it is the fastest variant."
                                : "A full bar is the fastest variant of its operation.",
                       panel_grid(variants)) +
         chart_section("Bandwidth against size",
                       "By number of elements. Launch latency limits small arrays, and caches help "
                       "middling ones.",
                       panel_grid(sizes)) +
         curve_sections(rows);
}

}  // namespace assay::report
