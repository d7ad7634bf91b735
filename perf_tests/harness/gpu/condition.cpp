#include "harness/gpu/condition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "assay/format/keys.hpp"

namespace assay::bench {
namespace {

using GpuSamples = std::vector<GpuSample>;
using Quantity = Reading GpuSample::*;

/// What each bit of NVML's reasons for the present clocks stands for, from the lowest up.
constexpr std::array reason_names{"idle",
                                  "applications_clocks_setting",
                                  "sw_power_cap",
                                  "hw_slowdown",
                                  "sync_boost",
                                  "sw_thermal_slowdown",
                                  "hw_thermal_slowdown",
                                  "hw_power_brake_slowdown",
                                  "display_clock_setting",
                                  "board_limit",
                                  "reliability"};
constexpr std::uint64_t idle_bit = 1;

Reading highest(const GpuSamples& samples, Quantity quantity) {
  Reading most;
  for (const GpuSample& sample : samples) most = std::max(most, sample.*quantity);
  return most;
}

Reading lowest(const GpuSamples& samples, Quantity quantity) {
  Reading least = highest(samples, quantity);
  for (const GpuSample& sample : samples) {
    if (sample.*quantity) least = std::min(least, sample.*quantity);
  }
  return least;
}

/// An idle GPU lowers its clocks, as during a row that runs on the host, and that slows nothing.
/// If every sample caught it idle, the highest is the nearest to its clock under load.
Reading clock_under_load(GpuSamples samples, Quantity clock) {
  const Reading fastest = highest(samples, clock);
  std::erase_if(samples, [](const GpuSample& sample) { return sample.clock_reasons == idle_bit; });
  const Reading slowest_busy = lowest(samples, clock);
  return slowest_busy ? slowest_busy : fastest;
}

std::optional<std::string> throttle_reasons(const GpuSamples& samples) {
  if (!highest(samples, &GpuSample::clock_reasons)) return std::nullopt;
  std::uint64_t bits = 0;
  for (const GpuSample& sample : samples) bits |= sample.clock_reasons.value_or(0) & ~idle_bit;
  std::vector<const char*> names;
  for (std::size_t bit = 0; bit < reason_names.size(); ++bit) {
    if ((bits >> bit & 1) != 0) names.push_back(reason_names[bit]);
  }
  return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ","));
}

/// A link slows down to save power while it is unused, so the best one tells what it can do.
std::optional<PcieLink> best_link(const GpuSamples& samples) {
  // Each generation doubles the rate of a lane.
  const auto speed = [](const PcieLink& link) { return link.lanes << link.generation; };
  std::optional<PcieLink> best;
  for (const GpuSample& sample : samples) {
    if (sample.link && (!best || speed(*sample.link) > speed(*best))) best = sample.link;
  }
  return best;
}

Reading watts(Reading milliwatts) {
  return milliwatts ? Reading((*milliwatts + 500) / 1000) : std::nullopt;
}

}  // namespace

std::map<std::string, std::string> describe_condition(const GpuLimits& limits,
                                                      const GpuSamples& samples,
                                                      const MemoryErrors& errors) {
  namespace key = format::key;
  std::map<std::string, std::string> context{{key::gpu_uuid, limits.uuid}};
  const auto add = [&](const char* name, const auto& value) {
    if (value) context[name] = fmt::to_string(*value);
  };
  const auto add_link = [&](const char* name, const std::optional<PcieLink>& link) {
    if (link) context[name] = fmt::format("gen{} x{}", link->generation, link->lanes);
  };
  add(key::gpu_sm_clock_mhz, clock_under_load(samples, &GpuSample::sm_clock_mhz));
  add(key::gpu_memory_clock_mhz, clock_under_load(samples, &GpuSample::memory_clock_mhz));
  add(key::gpu_max_sm_clock_mhz, limits.sm_clock_mhz);
  add(key::gpu_max_memory_clock_mhz, limits.memory_clock_mhz);
  add(key::gpu_throttle_reasons, throttle_reasons(samples));
  add(key::gpu_temperature_c, highest(samples, &GpuSample::temperature_c));
  add(key::gpu_power_limit_w, watts(lowest(samples, &GpuSample::power_limit_milliwatts)));
  add(key::gpu_default_power_limit_w, watts(limits.default_power_milliwatts));
  add(key::gpu_ecc_corrected, errors.corrected);
  add(key::gpu_ecc_uncorrected, errors.uncorrected);
  add(key::gpu_remap_pending, errors.remap_pending);
  add(key::gpu_remap_failed, errors.remap_failed);
  add_link(key::gpu_pcie_link, best_link(samples));
  add_link(key::gpu_max_pcie_link, limits.link);
  add(key::gpu_other_processes, highest(samples, &GpuSample::other_processes));
  return context;
}

}  // namespace assay::bench
