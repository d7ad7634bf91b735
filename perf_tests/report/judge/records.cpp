#include "judge/records.hpp"

#include <array>
#include <utility>

namespace assay::report {

std::string_view name_of(RowVerdict verdict) {
  constexpr std::array<std::string_view, 13> names{
      "wrong",   "wrong_baseline", "unstable",  "below_floor", "slower",    "missing", "too_noisy",
      "drifted", "faster",         "unchanged", "shown_only",  "validated", "skipped"};
  return names.at(static_cast<std::size_t>(verdict));
}

RowVerdict verdict_of(Speed speed) {
  using enum RowVerdict;
  // In the order of Speed.
  constexpr std::array verdicts{validated, shown_only, unchanged, faster,
                                drifted,   too_noisy,  slower,    unstable};
  return verdicts.at(static_cast<std::size_t>(speed));
}

bool fails_node(RowVerdict verdict, bool strict) {
  if (verdict == RowVerdict::too_noisy) return strict;
  return verdict <= RowVerdict::missing && verdict != RowVerdict::wrong_baseline;
}

RowRecord record_of(const Row& row) {
  if (row.state == RowState::wrong) return {row.name, RowVerdict::wrong};
  if (row.state == RowState::skipped) return {row.name, RowVerdict::skipped};
  return {row.name, RowVerdict::validated, row.unit, row.rate.median, row.peak_fraction};
}

NodeRecord::NodeRecord(const Context& context, std::string source)
    : host(setting(context, key::host_name)),
      rank(setting(context, key::rank)),
      gpu(setting(context, key::device_id)),
      file(std::move(source)) {}

}  // namespace assay::report
