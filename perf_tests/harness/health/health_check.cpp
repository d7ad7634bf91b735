#include "harness/health/health_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "judge/gpu_condition.hpp"
#include "model/pattern.hpp"
#include "model/units.hpp"

namespace assay::bench {
namespace {

/// The host and the device, which is all that a log needs to find the fault.
std::string place_of(const report::Context& context) {
  std::vector<std::string> facts;
  for (const char* key : {format::key::host_name, format::key::device, format::key::device_id}) {
    if (std::string fact = report::setting(context, key); !fact.empty()) facts.push_back(fact);
  }
  return fmt::format("{}", fmt::join(facts, ", "));
}

}  // namespace

HealthCheck::HealthCheck(const Options& options, const Machine& machine, const Rows& rows)
    : machine_(machine), rows_(rows) {
  for (const Row& row : rows) {
    if (options.size || !row.should_exceed_cache || is_memory_sized(row)) continue;
    throw UsageError(fmt::format(
        "--assay_health needs arrays well beyond the {:.0f} MB of cache, but only {:.0f} MB of "
        "memory are available",
        machine.cache_bytes / 1e6, machine.available_bytes / 1e6));
  }
  for (const std::string& argument : options.floors) {
    try {
      take_site_floor(argument);
    } catch (const UsageError& error) {
      // The message starts with the report's name for the flag, --require.
      throw UsageError(std::string(error.what()).replace(0, 2, "--assay_"));
    }
  }
}

// As in the report, the cache may hold a quarter of the bytes.
bool HealthCheck::is_memory_sized(const Row& row) const {
  return row.touched_bytes() >= 4 * machine_.cache_bytes;
}

bool HealthCheck::has_peak(const Row& row) const {
  return machine_.peak_bytes_per_second > 0 && row.traits.has_peak &&
         row.traits.unit == format::Unit::bytes;
}

void HealthCheck::take_site_floor(const std::string& argument) {
  const report::Floor& floor = site_floors_.emplace_back(argument);
  bool matched = false;
  for (const Row& row : rows_) {
    if (!report::matches(floor.pattern(), row.name)) continue;
    matched = true;
    // Any rate will do to learn whether the floor can be applied to this row.
    static_cast<void>(floor.shortfall(row.name, row.traits.unit, 1,
                                      has_peak(row) ? std::optional(1.0) : std::nullopt));
  }
  if (!matched) report::refuse_unmatched("--require", floor.pattern());
}

// The site's floors for a row take the place of the share that the row declares.
std::vector<report::Floor> HealthCheck::floors_of(const Row& row) const {
  std::vector<report::Floor> floors = site_floors_;
  std::erase_if(floors, [&](const auto& one) { return !report::matches(one.pattern(), row.name); });
  if (floors.empty() && row.traits.healthy_share > 0 && has_peak(row) && is_memory_sized(row)) {
    floors.emplace_back(fmt::format("{}={:.6g}%", row.name, 100 * row.traits.healthy_share));
  }
  return floors;
}

std::string HealthCheck::why_no_floor(const Row& row) const {
  if (row.traits.healthy_share == 0) return "it has no default floor";
  return has_peak(row) ? "its arrays are too small" : "no peak is known";
}

HealthCheck::Finding HealthCheck::judge_row(const report::Row& measured) const {
  if (measured.state != report::RowState::measured) {
    return {format::exit_wrong, fmt::format("{} is WRONG: {}", measured.name, measured.message)};
  }
  std::string text = fmt::format("{} validated at {}", measured.name,
                                 report::format_rate(measured.rate.median, measured.unit));
  if (measured.peak_fraction) {
    text += fmt::format(", {} of the peak", report::format_share(*measured.peak_fraction));
  }
  const auto row = std::ranges::find(rows_, measured.name, &Row::name);
  if (row == rows_.end()) return {format::exit_ok, text};  // The program has registered it itself.

  const std::vector<report::Floor> floors = floors_of(*row);
  for (const report::Floor& floor : floors) {
    const auto shortfall =
        floor.shortfall(measured.name, measured.unit, measured.rate.median, measured.peak_fraction);
    if (shortfall) return {format::exit_slower, fmt::format("{}: {}", measured.name, *shortfall)};
  }
  if (floors.empty()) {
    text += fmt::format(" (speed not judged: {}; see --assay_require)", why_no_floor(*row));
  }
  return {format::exit_ok, text};
}

int HealthCheck::judge(const report::Results& results, std::ostream& out) const {
  std::vector<Finding> findings;
  int status = format::exit_ok;
  for (const report::Row& row : results.rows) {
    status = format::graver(status, findings.emplace_back(judge_row(row)).status);
  }
  std::vector<std::string> clauses;
  for (const Finding& finding : findings) {
    if (finding.status == status) clauses.push_back(finding.text);
  }
  for (const report::Ailment& ailment : report::gpu_ailments(results.context)) {
    clauses.push_back(ailment.text);
  }
  // A warning's first sentence is its cause, and the rest its remedy.
  for (const std::string& warning : machine_.warnings) {
    clauses.push_back(warning.substr(0, warning.find(". ")));
  }
  std::string line = fmt::format("{}: {} [{}]", status == format::exit_ok ? "PASS" : "FAIL",
                                 fmt::join(clauses, "; "), place_of(results.context));
  std::ranges::replace(line, '\n', ' ');
  out << line << '\n';
  return status;
}

}  // namespace assay::bench
