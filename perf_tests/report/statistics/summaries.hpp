#pragma once

// Summaries of a list of numbers, which must not be empty.

#include <algorithm>
#include <vector>

namespace assay::report {

double mean(const std::vector<double>& values);

/// The middle value, or the mean of the middle two.
double median(std::vector<double> values);

template <class Items, class Figure>
double median_of(const Items& items, const Figure& figure_of) {
  std::vector<double> figures(items.size());
  std::ranges::transform(items, figures.begin(), figure_of);
  return median(std::move(figures));
}

/// It is 0 for a single value.
double standard_deviation(const std::vector<double>& values);

/// The standard deviation that normal `values` would have, from their median absolute deviation.
double robust_deviation(std::vector<double> values);

/// `values` less the `count` that lie farthest from their median.
std::vector<double> without_farthest(std::vector<double> values, std::size_t count);

/// How far their mean may be from the truth, 19 times in 20. One value in seven is left out as an
/// outlier; fewer can't tell one from noise. It is 0 for a single value.
double margin_of_error(const std::vector<double>& values);

}  // namespace assay::report
