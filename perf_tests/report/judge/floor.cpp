#include "judge/floor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "judge/thresholds.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

struct LimitUnit {
  std::string_view name;
  double factor;
  Unit unit = Unit::items;
};

// clang-format off
constexpr std::array<LimitUnit, 19> limit_units{{
    {"%", 0.01},
    {"B/s", 1, Unit::bytes}, {"kB/s", 1e3, Unit::bytes}, {"MB/s", 1e6, Unit::bytes},
    {"GB/s", 1e9, Unit::bytes}, {"TB/s", 1e12, Unit::bytes},
    {"MiB/s", 0x1p20, Unit::bytes}, {"GiB/s", 0x1p30, Unit::bytes}, {"TiB/s", 0x1p40, Unit::bytes},
    {"/s", 1}, {"k/s", 1e3}, {"M/s", 1e6}, {"G/s", 1e9}, {"T/s", 1e12},
    {"GFLOP/s", 1e9, Unit::flops}, {"TFLOP/s", 1e12, Unit::flops},
    {"ns", 1e-9, Unit::iterations}, {"us", 1e-6, Unit::iterations}, {"ms", 1e-3, Unit::iterations}}};
// clang-format on

/// In the order of Unit.
constexpr std::array<std::string_view, 4> example_limits{"2500GB/s", "1.2G/s", "10us", "30TFLOP/s"};

}  // namespace

Floor::Floor(const std::string& argument) {
  const std::size_t equals = argument.rfind('=');
  if (equals != std::string::npos) {
    pattern_ = trimmed(std::string_view(argument).substr(0, equals));
    limit_ = trimmed(std::string_view(argument).substr(equals + 1));
  }
  const char* const last = limit_.data() + limit_.size();
  const auto [end, error] = std::from_chars(std::as_const(limit_).data(), last, least_);
  const auto unit = std::ranges::find(limit_units, trimmed({end, last}), &LimitUnit::name);
  if (pattern_.empty() || error != std::errc() || unit == limit_units.end() ||
      !std::isfinite(least_) || least_ <= 0) {
    throw InputError(
        fmt::format("--require '{}': expected PATTERN=LIMIT, where the limit is above 0 and is a "
                    "share of the peak, a rate or a time, as in 85%, 2500GB/s, 1.2G/s or 10us",
                    argument));
  }
  least_ *= unit->factor;
  is_share_ = unit->name == "%";
  unit_ = unit->unit;
  if (unit_ == Unit::iterations) least_ = 1 / least_;
}

bool Floor::is_met(const RowKind& row, const Sample& sample) const {
  const Unit unit = row.unit;
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("--require '{}={}': {} {}", pattern_, limit_, row.name, cause));
  };
  if (is_share_ && !sample.peak_fraction)
    refuse("has no known peak; give a rate, or a narrower pattern");
  // A plain rate such as 1.2G/s serves whatever a row counts, but for bytes.
  if (!is_share_ && unit_ != unit && (unit_ != Unit::items || unit == Unit::bytes)) {
    refuse(fmt::format("counts {}, so its limit is written like {}", unit_name(unit),
                       example_limits.at(static_cast<std::size_t>(unit))));
  }
  return (is_share_ ? *sample.peak_fraction : sample.rate.median) >= least_ * (1 - rounding_slack);
}

void Floor::require_within_reach(const RowKind& row, const Sample& sample) const {
  const double share = sample.peak_fraction.value_or(0);
  if (share > 0 && !is_met(row, {sample.row, {sample.rate.median / share}, 0, 1})) {
    throw InputError(
        fmt::format("--require '{}={}': that is above the peak, so {} could never reach it",
                    pattern_, limit_, row.name));
  }
}

}  // namespace assay::report
