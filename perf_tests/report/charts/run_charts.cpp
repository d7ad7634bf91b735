#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "report/charts/charts.hpp"
#include "report/charts/drawing.hpp"
#include "report/charts/line_chart.hpp"
#include "report/group_by.hpp"
#include "report/row_name.hpp"
#include "report/verdict/operations.hpp"

namespace assay::report {
namespace {

using NamedRows = std::vector<NamedRow>;

std::string_view variant_colour(std::string_view variant) {
  if (role_of(variant) == Role::tuned) return "tuned";
  if (role_of(variant) == Role::plain) return "kokkos";
  if (role_of(variant) == Role::native) return "native";
  if (variant == "reproducible" || variant == "unguarded") return "sky";
  return variant == "serial" ? "grey" : "violet";
}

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
  for (const NamedRow& named : siblings) {
    std::string value = format_rate(rate_of(named), named.row->unit);
    if (named.row->peak_fraction) value += " · " + format_share(*named.row->peak_fraction);
    all.push_back({std::string(named.variant), variant_colour(named.variant),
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
  for (const NamedRows& variant : group_by(rows, &NamedRow::variant)) {
    const std::string_view name = variant.front().variant;
    chart.series.push_back({std::string(name), variant_colour(name), {}});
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

/// "atomic/add" of "atomic/add_32".
std::string_view atomic_kind(const NamedRow& row) {
  return row.operation.substr(0, row.operation.rfind('_'));
}

LineChart::Point contention_point(const NamedRow& row) {
  const std::string_view suffix = row.operation.substr(row.operation.rfind('_') + 1);
  std::uint64_t addresses = row.size;  // Which "n" leaves as it is.
  std::from_chars(suffix.data(), suffix.data() + suffix.size(), addresses);
  return {std::log1p(static_cast<double>(addresses)), format_size(addresses), rate_of(row)};
}

std::string contention_panels(NamedRows rows) {
  std::erase_if(rows, [](const NamedRow& row) { return family_of(row.operation) != "atomic"; });
  std::string panels;
  for (const NamedRows& kind :
       group_by(rows, [](const NamedRow& row) { return std::pair(atomic_kind(row), row.type); })) {
    panels += lines_panel(atomic_kind(kind.front()), kind,
                          {.series = {}, .scale = LineChart::Scale::logarithmic}, contention_point);
  }
  return panels;
}

}  // namespace

std::string run_charts(const Results& results) {
  NamedRows rows = named_rows(results);
  std::erase_if(rows, [](const NamedRow& row) { return row.row->state != RowState::measured; });
  std::string variants;
  std::string sizes;
  for (const NamedRows& operation : group_by(rows, &NamedRow::operation)) {
    variants += variants_panel(operation);
    sizes += sizes_panel(operation);
  }
  const bool has_peak = std::ranges::any_of(rows, [](const auto& row) { return peak_of(row) > 0; });
  return chart_section(has_peak ? "Variants against the peak" : "Variants",
                       has_peak ? "Where a share is given, a full bar is the device's peak "
                                  "bandwidth. Elsewhere it is the fastest variant."
                                : "A full bar is the fastest variant of its operation.",
                       panel_grid(variants)) +
         chart_section("Bandwidth against size",
                       "By number of elements. Launch latency limits small arrays, and caches help "
                       "middling ones.",
                       panel_grid(sizes)) +
         chart_section("Atomics by contention",
                       "Operations per second, by the number of addresses that they share. Both "
                       "scales are logarithmic.",
                       panel_grid(contention_panels(rows)));
}

}  // namespace assay::report
