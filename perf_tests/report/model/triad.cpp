#include "model/triad.hpp"

#include <cstdint>

#include "model/named_row.hpp"

namespace assay::report {

std::optional<double> triad_rate(const Results& results) {
  if (results.context.contains(key::peak_bytes_per_second)) return std::nullopt;
  std::optional<double> rate = number_setting(results.context, key::triad_bytes_per_second);
  std::uint64_t largest = 0;
  for (const Row& row : results.rows) {
    if (!results.from_assay() || !row.name.starts_with(format::tuned_triad_rows)) continue;
    const auto named = as_named_row(row);
    if (named && named->size > largest && row.state == RowState::measured &&
        row.unit == Unit::bytes) {
      largest = named->size;
      rate = row.rate.median;
    }
  }
  return rate >= 1 ? rate : std::nullopt;
}

void hold_against_triad(Results& results) {
  const std::optional<double> triad = triad_rate(results);
  if (!triad) return;
  for (Row& row : results.rows) {
    if (row.state == RowState::measured && row.unit == Unit::bytes && row.has_peak) {
      row.triad_fraction = row.rate.median / *triad;
    }
  }
}

}  // namespace assay::report
