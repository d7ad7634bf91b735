#include "present/context_changes.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "assay/format/keys.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

namespace key = format::key;

std::string setting_of(const Context& context, const std::string& name) {
  return context.settings.contains(name) ? context.settings.at(name) : "";
}

// Kokkos's configuration has hundreds of lines, of which an upgrade changes a few.
std::string lines_only_in(const std::string& text, const std::string& other) {
  constexpr std::size_t most_shown = 2;
  const std::vector<std::string> other_lines = parts_of(other);
  const std::set<std::string> shared(other_lines.begin(), other_lines.end());
  std::vector<std::string> own = parts_of(text);
  std::erase_if(own, [&](const std::string& line) { return shared.contains(line); });
  if (own.size() > most_shown) {
    own[most_shown] = count_of(own.size() - most_shown, "more line");
    own.resize(most_shown + 1);
  }
  return own.empty() ? "-" : joined(own, "; ");
}

}  // namespace

bool affects_speed(std::string_view name) {
  // What was read from a GPU's gauges differs in every run, and is judged by itself.
  constexpr std::array gpu_settings{key::gpu_power_limit_w, key::gpu_max_sm_clock_mhz,
                                    key::gpu_max_memory_clock_mhz};
  if (name.starts_with("gpu_")) return std::ranges::count(gpu_settings, name) > 0;
  constexpr std::array incidental{key::date,          "executable",
                                  key::host_name,     "mhz_per_cpu",
                                  key::rank,          key::device_id,
                                  key::format,        key::warnings,
                                  key::incomplete,    key::triad_bytes_per_second,
                                  key::spoiled_share, key::pair};
  return std::ranges::count(incidental, name) == 0;
}

Section context_changes(const Context& baseline, const Context& result) {
  std::vector<std::string> keys{key::device,    key::backend,   key::kokkos_version,
                                key::driver,    key::compiler,  key::threads,
                                key::host_name, key::device_id, key::gpu_uuid};
  std::set<std::string> seen(keys.begin(), keys.end());
  for (const Context* context : {&baseline, &result}) {
    for (const auto& entry : context->settings) {
      if (affects_speed(entry.first) && seen.insert(entry.first).second)
        keys.push_back(entry.first);
    }
  }

  Section section("What differs between the runs", Tone::plain,
                  {{"Setting"}, {"Baseline"}, {"Result"}});
  for (const std::string& key : keys) {
    const std::string before = setting_of(baseline, key);
    const std::string after = setting_of(result, key);
    if (before == after) continue;
    section.lines.push_back({{key, lines_only_in(before, after), lines_only_in(after, before)}});
  }
  if (section.lines.empty()) {
    section.columns.clear();
    section.notes = {"Nothing that they record: the same machine, build and settings."};
  }
  return section;
}

}  // namespace assay::report
