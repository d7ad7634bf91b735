#include "judge/requirements.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "model/pattern.hpp"

namespace assay::report {
namespace {

struct LimitUnit {
  std::string_view name;
  double factor;
};

// clang-format off
constexpr std::array<LimitUnit, 14> limit_units{{
    {"%", 0.01},
    {"B/s", 1}, {"kB/s", 1e3}, {"MB/s", 1e6}, {"GB/s", 1e9}, {"TB/s", 1e12},
    {"MiB/s", 0x1p20}, {"GiB/s", 0x1p30}, {"TiB/s", 0x1p40},
    {"/s", 1}, {"k/s", 1e3}, {"M/s", 1e6}, {"G/s", 1e9}, {"T/s", 1e12}}};
// clang-format on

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
                    "share of the peak or a rate, as in 85%, 2500GB/s or 1.2G/s",
                    argument));
  }
  least_ *= unit->factor;
  is_share_ = unit->name == "%";
  counts_bytes_ = unit->name.ends_with("B/s");
}

std::optional<std::string> Floor::shortfall(const std::string& row_name, Unit unit, double rate,
                                            std::optional<double> peak_fraction) const {
  const auto refuse = [&](std::string_view cause) {
    throw InputError(fmt::format("--require '{}={}': {} {}", pattern_, limit_, row_name, cause));
  };
  if (is_share_ && !peak_fraction) refuse("has no known peak; give a rate, or a narrower pattern");
  if (!is_share_ && counts_bytes_ != (unit == Unit::bytes)) {
    refuse(fmt::format("counts {}, so its limit is a rate such as {}", unit_name(unit),
                       unit == Unit::bytes ? "2500GB/s" : "1.2G/s"));
  }
  if ((is_share_ ? *peak_fraction : rate) >= least_ * (1 - rounding_slack)) return std::nullopt;
  const std::string share =
      is_share_ ? fmt::format(" {} of the peak,", format_spread(*peak_fraction)) : "";
  return fmt::format("{} is{} below the required {}",
                     format_rate(rate, unit == Unit::bytes ? Unit::bytes : Unit::items), share,
                     limit_);
}

std::vector<Shortfall> Requirements::shortfalls(const Results& results) const {
  std::vector<Shortfall> found;
  for (const Floor& floor : floors_) {
    bool matched = false;
    for (const Row& row : results.rows) {
      if (!matches(floor.pattern(), row.name)) continue;
      matched = true;
      if (row.state == RowState::skipped) found.push_back({row.name, "skipped: " + row.message});
      if (row.state != RowState::measured) continue;
      if (auto message = floor.shortfall(row.name, row.unit, row.rate.median, row.peak_fraction)) {
        found.push_back({row.name, std::move(*message)});
      }
    }
    if (matched) continue;
    if (!results.incomplete()) refuse_unmatched("--require", floor.pattern());
    found.push_back({floor.pattern(), "the run stopped before any such row"});
  }
  return found;
}

}  // namespace assay::report
