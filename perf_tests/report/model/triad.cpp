#include "model/triad.hpp"

#include <cstdint>
#include <optional>

#include "model/named_row.hpp"

namespace assay::report {
namespace {

std::optional<double> rate_of_triad(const Results& results) {
  if (!results.context.from_assay() || results.context.peak_bytes_per_second > 0)
    return std::nullopt;
  std::optional<double> rate = results.context.triad_bytes_per_second;
  std::uint64_t largest = 0;
  for (const Row& row : results.rows) {
    if (!row.name.starts_with(format::tuned_triad_rows)) continue;
    const auto named = as_named_row(row);
    if (named && named->size > largest && row.state == RowState::measured &&
        row.unit == Unit::bytes) {
      largest = named->size;
      rate = row.rate.median;
    }
  }
  return rate >= 1 ? rate : std::nullopt;
}

}  // namespace

void hold_against_triad(Results& results) {
  results.triad_rate = rate_of_triad(results);
  if (!results.triad_rate) return;
  for (Row& row : results.rows) {
    if (row.state == RowState::measured && row.unit == Unit::bytes && row.has_peak) {
      row.triad_fraction = row.rate.median / *results.triad_rate;
    }
  }
}

}  // namespace assay::report
