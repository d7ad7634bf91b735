#include "judge/run_facts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>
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
  return fmt::format("{}", fmt::join(facts, ", "));
}

bool affects_speed(std::string_view key) {
  constexpr std::array<std::string_view, 9> incidental{
      key::date,      "executable", key::host_name, "mhz_per_cpu",  key::rank,
      key::device_id, key::format,  key::warnings,  key::incomplete};
  return std::ranges::find(incidental, key) == incidental.end();
}

std::vector<std::string> lines_of(const std::string& value) {
  std::vector<std::string> lines;
  std::istringstream stream(value);
  for (std::string line; std::getline(stream >> std::ws, line);) lines.push_back(line);
  return lines;
}

void add_warnings(Section& section, const Context& context, std::string_view prefix) {
  for (const std::string& warning : lines_of(setting(context, key::warnings))) {
    section.notes.push_back(fmt::format("{}{}", prefix, warning));
  }
}

void check_complete(Report& report, const Results& results, std::string_view what) {
  if (!results.incomplete()) return;
  report.conclude(exit_slower, fmt::format("the {} is incomplete", what));
  Section section(fmt::format("Incomplete {}", what), Tone::bad);
  section.notes = {
      fmt::format("{}: {}. Run it again, with more time.", results.source, incomplete_message)};
  report.add(std::move(section));
  report.checks.push_back({"assay", fmt::format("complete {}", what), Outcome::failed,
                           std::string(incomplete_message)});
}

}  // namespace assay::report
