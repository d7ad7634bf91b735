#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "model/group_by.hpp"
#include "present/operations.hpp"
#include "present/units.hpp"
#include "render/charts/charts.hpp"
#include "render/charts/drawing.hpp"

namespace assay::report {
namespace {

/// A type's highest rate of floating-point operations.
struct Roof {
  std::string_view type;
  double flops;
};

/// An operation under the roofs, in plain Kokkos and at its fastest.
struct RoofedOperation {
  NamedRow plain;
  NamedRow fastest;
};

double intensity_of(const NamedRow& named) { return named.row->intensity; }
double speed_of(const NamedRow& named) { return named.row->rate.median; }
double flops_of(const NamedRow& named) { return speed_of(named) * intensity_of(named); }

/// A logarithmic axis over whole powers of ten.
struct Decades {
  int first, last;
  double start, end;

  Decades(double least, double most, double first_pixel, double last_pixel)
      : first(static_cast<int>(std::floor(std::log10(least)))),
        last(std::max(first + 1, static_cast<int>(std::ceil(std::log10(most))))),
        start(first_pixel),
        end(last_pixel) {}

  double operator()(double value) const {
    return std::lerp(start, end, (std::log10(value) - first) / (last - first));
  }
};

std::vector<Roof> find_roofs(std::vector<NamedRow> rows) {
  std::erase_if(rows, [](const NamedRow& named) { return named.row->unit != Unit::flops; });
  std::vector<Roof> roofs;
  for (const auto& type : group_by(rows, &NamedRow::type)) {
    roofs.push_back({type.front().type, speed_of(std::ranges::max(type, {}, speed_of))});
  }
  return roofs;
}

std::vector<RoofedOperation> find_operations(std::vector<NamedRow> rows) {
  std::erase_if(rows, [](const NamedRow& named) {
    return named.row->unit != Unit::bytes || intensity_of(named) == 0;
  });
  std::vector<RoofedOperation> operations;
  for (const auto& operation : group_by(rows, &NamedRow::operation)) {
    const std::vector<NamedRow> siblings = leading_rows(operation);
    const NamedRow fastest = std::ranges::max(siblings, {}, speed_of);
    const auto plain = std::ranges::find(siblings, Role::plain, &NamedRow::role);
    operations.push_back({plain == siblings.end() ? fastest : *plain, fastest});
  }
  return operations;
}

std::string draw_decades(const Decades& x, const Decades& y) {
  std::string markup;
  for (int power = y.first; power <= y.last; ++power) {
    const double flops = std::pow(10, power);
    markup += svg_line(x.start, y(flops), x.end, y(flops));
    markup += svg_text(x.start - 7, y(flops), Anchor::end, format_rate(flops, Unit::flops));
  }
  for (int power = x.first; power <= x.last; ++power) {
    const double intensity = std::pow(10, power);
    markup += svg_line(x(intensity), y.start, x(intensity), y.end);
    markup += svg_text(x(intensity), y.start + 12, Anchor::middle, fmt::format("{:g}", intensity));
  }
  return markup + svg_text((x.start + x.end) / 2, y.start + 28, Anchor::middle, "flops per byte");
}

std::string draw_roof(const Roof& roof, double bandwidth, const Decades& x, const Decades& y) {
  const double first = std::max(std::pow(10, x.first), std::pow(10, y.first) / bandwidth);
  return fmt::format(
             R"(<polyline class="grey" points="{:.1f},{:.1f} {:.1f},{:.1f} {:.1f},{:.1f}"/>)",
             x(first), y(first * bandwidth), x(roof.flops / bandwidth), y(roof.flops), x.end,
             y(roof.flops)) +
         svg_text(
             x.end + 6, y(roof.flops), Anchor::start,
             fmt::format("{}: {}", shortened(roof.type, 12), format_rate(roof.flops, Unit::flops)));
}

/// The names stand in a column beside the dots, which may lie close together.
std::string draw_operations(const std::vector<RoofedOperation>& operations, const Decades& x,
                            const Decades& y) {
  std::vector<NamedRow> fastest;
  std::string dots;
  for (const RoofedOperation& operation : operations) {
    fastest.push_back(operation.fastest);
    for (const auto& [named, colour] :
         {std::pair(operation.plain, "kokkos"), std::pair(operation.fastest, "tuned")}) {
      dots += svg_dot(
          x(intensity_of(named)), y(flops_of(named)), colour,
          fmt::format("{}: {}", named.row->name, format_rate(flops_of(named), Unit::flops)));
    }
  }
  if (fastest.empty()) return "";
  std::ranges::sort(fastest, std::greater(), flops_of);
  const double column = x(intensity_of(std::ranges::max(fastest, {}, intensity_of))) + 60;
  std::string names;
  double line = 0;
  for (const NamedRow& named : fastest) {
    line = std::max(line + 13, y(flops_of(named)) + 8);
    if (line > y.start) break;  // The dots still tell their names to the pointer.
    names += svg_line(x(intensity_of(named)), y(flops_of(named)), column - 4, line, true);
    names += svg_text(column, line, Anchor::start, shortened(named.operation, 40));
  }
  return names + dots;
}

}  // namespace

std::string roofline(const std::vector<NamedRow>& rows, const Context& context) {
  std::vector<NamedRow> drawable = rows;
  std::erase_if(drawable, [](const NamedRow& named) {
    return speed_of(named) < 1 || speed_of(named) > 1e20;
  });
  const std::vector<Roof> roofs = find_roofs(drawable);
  const std::vector<RoofedOperation> operations = find_operations(drawable);

  double bandwidth = context.peak_bytes_per_second;
  const bool has_peak = bandwidth >= 1 && bandwidth <= 1e20;
  if (roofs.empty() || (!has_peak && operations.empty())) return "";
  if (!has_peak) bandwidth = 0;
  std::vector<double> intensities;
  std::vector<double> heights;
  for (const auto& [plain, fastest] : operations) {
    if (!has_peak) bandwidth = std::max(bandwidth, speed_of(fastest));
    intensities.push_back(intensity_of(plain));
    heights.insert(heights.end(), {flops_of(plain), flops_of(fastest)});
  }
  for (const Roof& roof : roofs) {
    intensities.insert(intensities.end(),
                       {roof.flops / bandwidth / 10, 2 * roof.flops / bandwidth});
    heights.insert(heights.end(), {roof.flops / 10, roof.flops});
  }

  const Decades x(std::ranges::min(intensities), std::ranges::max(intensities), 86, 860);
  const Decades y(std::ranges::min(heights), std::ranges::max(heights), 290, 10);
  std::string markup = draw_decades(x, y);
  for (const Roof& roof : roofs) markup += draw_roof(roof, bandwidth, x, y);
  markup += draw_operations(operations, x, y);
  return chart_section(
      "Roofline",
      fmt::format("The slope is {}, {}. Each roof is the best measured rate of its type.",
                  has_peak ? "the device's peak bandwidth" : "the best bandwidth of the dots",
                  format_rate(bandwidth, Unit::bytes)),
      svg(1020, 326, "Roofline", markup) +
          legend({{"plain Kokkos", "kokkos"}, {"the fastest variant", "tuned"}}));
}

}  // namespace assay::report
