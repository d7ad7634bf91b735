#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "present/units.hpp"

namespace assay::report {

/// Rates against a quantity, one line per variant.
struct LineChart {
  struct Point {
    double x;
    std::string x_label;
    double rate;
  };
  struct Series {
    std::string label;
    std::string_view colour;
    std::vector<Point> points;
  };
  enum class Scale : std::uint8_t { linear, logarithmic };

  std::vector<Series> series;
  Unit unit = Unit::bytes;
  Scale scale = Scale::linear;
  /// Drawn as a dashed line, unless 0.
  double peak = 0;
  /// If not empty, the points are no rates, but plain amounts of this.
  std::string_view plain_unit = {};
};

/// Nothing unless some series has two points.
std::string draw(LineChart chart);

}  // namespace assay::report
