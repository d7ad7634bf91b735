#include "judge/run_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace assay::report {

std::string describe_run(const Context& context) {
  std::vector<std::string> facts;
  const auto mention = [&](std::string_view label, std::string_view key) {
    const std::string value = setting(context, key);
    if (!value.empty()) facts.push_back(fmt::format("{}{}", label, value));
  };
  mention("", key::host_name);
  mention("", key::device);
  mention("", key::backend);
  mention("Kokkos ", key::kokkos_version);
  if (context.contains(key::driver)) {
    mention("driver ", key::driver);
  } else {
    mention("threads: ", key::threads);
  }
  mention("", key::date);
  return joined(facts, ", ");
}

bool affects_speed(std::string_view key) {
  // What was read from a GPU's gauges differs in every run; gpu_ailments judges that.
  constexpr std::array<std::string_view, 3> gpu_settings{
      key::gpu_power_limit_w, key::gpu_max_sm_clock_mhz, key::gpu_max_memory_clock_mhz};
  if (key.starts_with("gpu_")) return std::ranges::find(gpu_settings, key) != gpu_settings.end();
  constexpr std::array<std::string_view, 10> incidental{
      key::date,      "executable", key::host_name, "mhz_per_cpu",   key::rank,
      key::device_id, key::format,  key::warnings,  key::incomplete, key::triad_bytes_per_second};
  return std::ranges::find(incidental, key) == incidental.end();
}

std::string describe_range(const Rate& rate, Unit unit) {
  const auto at = [&](double offset) { return format_rate(rate.median * std::exp(offset), unit); };
  return fmt::format("repetitions from {} to {}", at(rate.offsets.front()),
                     at(rate.offsets.back()));
}

std::string name_some(const std::set<std::string>& names) {
  constexpr std::size_t most_named = 3;
  std::string text;
  std::size_t named = 0;
  for (const std::string& name : names) {
    if (named == most_named) return fmt::format("{} and {} more", text, names.size() - named);
    text += (named++ == 0 ? "" : ", ") + name;
  }
  return text;
}

void check_complete(Report& report, const std::string& source, const Context& context,
                    std::string_view what) {
  if (!is_incomplete(context)) return;
  const std::string stated = setting(context, key::incomplete);
  const std::string reason =
      stated == "true" ? "the run was stopped, so later rows are missing" : stated;
  report.conclude(exit_slower, fmt::format("the {} is incomplete", what));
  Section section(fmt::format("Incomplete {}", what), Tone::bad);
  section.notes = {fmt::format("{}: {}. Run it again.", source, reason)};
  report.add(std::move(section));
  report.checks.push_back({"assay", fmt::format("complete {}", what), Outcome::failed, reason});
}

void report_unreadable(Report& report, const std::vector<std::string>& messages) {
  if (messages.empty()) return;
  Section section("Unreadable files", Tone::bad, {{"File and cause"}});
  for (const std::string& message : messages) {
    section.lines.push_back({{message}});
    report.checks.push_back({"unreadable", message, Outcome::error, message});
  }
  report.conclude(exit_usage, count_of(messages.size(), "file") + " unreadable");
  report.add(std::move(section));
}

}  // namespace assay::report
