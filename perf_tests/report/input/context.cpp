#include "input/context.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ctime>

#include "assay/format/keys.hpp"
#include "generated/assay_version.hpp"
#include "model/results.hpp"
#include "model/text.hpp"

namespace assay::report {
namespace {

namespace key = format::key;

struct SettingReader {
  const Settings& settings;

  [[nodiscard]] std::string text(std::string_view key) const {
    const auto found = settings.find(key);
    return found == settings.end() ? std::string() : found->second;
  }
  [[nodiscard]] double number(std::string_view key) const { return amount(text(key)); }
  [[nodiscard]] GpuCondition::Gauge gauge(const char* seen, const char* full) const {
    return text(seen).empty() ? GpuCondition::Gauge()
                              : GpuCondition::Gauge{number(seen), number(full)};
  }
  /// The number after `mark` in a link such as "gen5 x16".
  [[nodiscard]] double of_link(const char* key, std::string_view mark) const {
    for (const std::string& word : parts_of(text(key), ' ')) {
      if (word.starts_with(mark)) return amount(word.substr(mark.size()));
    }
    return 0;
  }

  static double amount(const std::string& text) {
    const double number = whole_text_as<double>(text).value_or(0);
    return std::isfinite(number) && number > 0 ? number : 0;
  }
};

int format_of(const SettingReader& read) {
  if (!read.settings.contains(key::format)) return 0;
  const int stated = whole_text_as<int>(read.text(key::format)).value_or(0);
  if (stated >= 1 && stated <= whole_text_as<int>(format::current_format)) return stated;
  throw InputError(
      fmt::format("result format {}, but Assay {} reads formats 1 to {}; use the assay_report "
                  "that came with the benchmarks",
                  read.text(key::format), ASSAY_VERSION, format::current_format));
}

std::optional<long long> time_of(const std::string& date) {
  std::tm parts{};
  const char* const rest = strptime(date.c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts);
  if (rest == nullptr || *rest != '\0') return std::nullopt;
  const long long ahead_of_utc = parts.tm_gmtoff;
  return timegm(&parts) - ahead_of_utc;
}

GpuCondition gpu_of(const SettingReader& read) {
  const auto of_links = [&](std::string_view mark) -> GpuCondition::Gauge {
    const double seen = read.of_link(key::gpu_pcie_link, mark);
    return {seen, seen > 0 ? read.of_link(key::gpu_max_pcie_link, mark) : 0};
  };
  return {.uuid = read.text(key::gpu_uuid),
          .power_limit = read.gauge(key::gpu_power_limit_w, key::gpu_default_power_limit_w),
          .sm_clock = read.gauge(key::gpu_sm_clock_mhz, key::gpu_max_sm_clock_mhz),
          .memory_clock = read.gauge(key::gpu_memory_clock_mhz, key::gpu_max_memory_clock_mhz),
          .link_generation = of_links("gen"),
          .link_lanes = of_links("x"),
          .throttle_reasons = parts_of(read.text(key::gpu_throttle_reasons), ','),
          .temperature = read.number(key::gpu_temperature_c),
          .corrected_errors = read.number(key::gpu_ecc_corrected),
          .uncorrected_errors = read.number(key::gpu_ecc_uncorrected),
          .is_remap_pending = read.number(key::gpu_remap_pending) > 0,
          .has_remap_failed = read.number(key::gpu_remap_failed) > 0,
          .other_processes = read.number(key::gpu_other_processes)};
}

}  // namespace

Context context_of(Settings settings) {
  const SettingReader read{settings};
  Context context;
  context.format = format_of(read);
  context.host = read.text(key::host_name);
  context.rank = whole_text_as<std::uint32_t>(read.text(key::rank));
  context.device = read.text(key::device);
  if (context.device.empty() && settings.contains("num_cpus"))
    context.device = read.text("num_cpus") + " CPUs";
  context.backend = read.text(key::backend);
  context.bus_id = read.text(key::device_id);
  context.gpu = gpu_of(read);
  context.peak_bytes_per_second = read.number(key::peak_bytes_per_second);
  context.cache_bytes = read.number(key::cache_bytes);
  context.triad_bytes_per_second = read.number(key::triad_bytes_per_second);
  context.kokkos_version = read.text(key::kokkos_version);
  for (const char* part :
       {key::compiler, key::compiler_flags, key::build_type, key::driver, key::cub_version,
        key::threads, key::thread_binding, key::assay_version}) {
    context.toolchain += read.text(part) + '\n';
  }
  context.date = read.text(key::date);
  context.time = time_of(context.date);
  if (read.text(key::incomplete) != "false") context.incomplete = read.text(key::incomplete);
  context.warnings = parts_of(read.text(key::warnings));
  // Formats 1 and 2 tell only by their warning.
  context.is_quick = read.text(key::quick) == "true" ||
                     read.text(key::warnings).find("--assay_quick") != std::string::npos;
  context.pair = read.text(key::pair);
  context.spoiled_share = read.number(key::spoiled_share);
  context.threads = read.number(key::threads);
  context.filter = read.text(key::filter);
  context.shard = read.text(key::shard);
  context.tests_in_program = read.number(key::tests_in_program);
  context.soak_seconds = read.number(key::soak_seconds);
  context.soak_passes = read.number(key::soak_passes);
  context.settings = std::move(settings);
  return context;
}

}  // namespace assay::report
