#include "model/peak.hpp"

#include <fmt/format.h>

#include <set>

#include "model/named_row.hpp"

namespace assay::report {
namespace {

/// For a file that does not state its device's cache.
constexpr double usual_cache_bytes = 64 << 20;

/// A row is memory-sized if the cache holds at most this share of the bytes that it moves.
constexpr double largest_cached_share = 0.25;

double cached_share(const Row& row, const Context& context) {
  const double cache = number_setting(context, key::cache_bytes).value_or(usual_cache_bytes);
  if (row.seconds > 0 && row.rate.median > 0) return cache / (row.seconds * row.rate.median);
  // Without a time, all that is known is that an element has at least four bytes.
  const auto name = format::parse_row_name(row.name);
  return name && name->size > 0 ? cache / (4 * static_cast<double>(name->size)) : 1;
}

bool has_share(const Row& row) {
  return row.state == RowState::measured && row.unit == Unit::bytes && row.peak_fraction;
}

}  // namespace

void hold_against_peak(Results& results) {
  if (!results.from_assay()) return;
  const double peak = number_setting(results.context, key::peak_bytes_per_second).value_or(0);
  for (Row& row : results.rows) {
    if (!has_share(row)) continue;
    // The share is taken from the rate that is judged, so that the two cannot disagree.
    if (peak > 0) row.peak_fraction = row.rate.median / peak;
    if (*row.peak_fraction <= 1) continue;
    const double cached = cached_share(row, results.context);
    if (cached > largest_cached_share || *row.peak_fraction * (1 - cached) <= 1) continue;
    row.state = RowState::wrong;
    row.message = fmt::format(
        "{} is {} of the peak on memory-sized arrays, so the work, its time or the peak is wrong",
        format_rate(row.rate.median, row.unit), format_share(*row.peak_fraction));
  }
}

std::vector<std::string> run_warnings(const Results& results) {
  std::vector<std::string> warnings = lines_of(setting(results.context, key::warnings));
  std::set<std::string_view> operations;
  for (const Row& row : results.rows) {
    if (!has_share(row) || *row.peak_fraction >= row.healthy_share) continue;
    if (cached_share(row, results.context) > largest_cached_share) continue;
    if (!operations.insert(operation_of(row.name)).second) continue;
    warnings.push_back(
        fmt::format("{} reaches only {} of the peak, and a healthy device {} or more. --require "
                    "makes that a failure.",
                    row.name, format_share(*row.peak_fraction), format_share(row.healthy_share)));
  }
  return warnings;
}

}  // namespace assay::report
