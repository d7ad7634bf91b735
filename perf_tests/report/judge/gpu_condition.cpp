#include "judge/gpu_condition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assay::report {
namespace {

using Explains = Ailment::Explains;

/// A figure of the run that ought to be near what the GPU can do.
struct Gauge {
  std::string_view name;
  std::string_view unit;
  const char* key;
  const char* full_key;
  double least_share;
};

// A healthy GPU under full load gives up some of its SM clock to stay within its power.
// clang-format off
constexpr Gauge gauges[]{
    {"power limit",  "W",   key::gpu_power_limit_w,    key::gpu_default_power_limit_w, 0.98},
    {"SM clock",     "MHz", key::gpu_sm_clock_mhz,     key::gpu_max_sm_clock_mhz,      0.8},
    {"memory clock", "MHz", key::gpu_memory_clock_mhz, key::gpu_max_memory_clock_mhz,  0.95}};
// clang-format on

void add_throttling(std::vector<Ailment>& ailments, const Context& context) {
  const std::string reasons = setting(context, key::gpu_throttle_reasons);
  // The caps on power and on voltage are usual. Where they bite hard, the SM clock shows it.
  constexpr std::array<std::string_view, 5> usual{"", "none", "sw_power_cap", "reliability",
                                                  "sw_power_cap,reliability"};
  if (std::ranges::count(usual, reasons) > 0) return;
  const auto degrees = number_setting(context, key::gpu_temperature_c);
  ailments.push_back(
      {Explains::slow_rows, fmt::format("the GPU was throttled ({}){}", reasons,
                                        degrees ? fmt::format(" at {:g} C", *degrees) : "")});
}

}  // namespace

std::vector<Ailment> gpu_ailments(const Context& context) {
  std::vector<Ailment> ailments;
  const auto count = [&](const char* key, Explains explains, std::string_view what) {
    if (const double number = number_setting(context, key).value_or(0); number > 0) {
      ailments.push_back({explains, fmt::format("{}: {:.0f}", what, number)});
    }
  };
  count(key::gpu_other_processes, Explains::slow_rows, "other processes used the GPU");
  add_throttling(ailments, context);
  for (const Gauge& gauge : gauges) {
    const auto seen = number_setting(context, gauge.key);
    const auto full = number_setting(context, gauge.full_key);
    if (!seen || !full || *seen >= gauge.least_share * *full) continue;
    ailments.push_back({Explains::slow_rows, fmt::format("the GPU's {} was {:g} of {:g} {}",
                                                         gauge.name, *seen, *full, gauge.unit)});
  }
  const std::string link = setting(context, key::gpu_pcie_link);
  const std::string best_link = setting(context, key::gpu_max_pcie_link);
  if (!link.empty() && !best_link.empty() && link != best_link) {
    ailments.push_back({Explains::slow_transfers,
                        fmt::format("the GPU's PCIe link was {}, not {}", link, best_link)});
  }
  count(key::gpu_ecc_uncorrected, Explains::wrong_results, "the GPU has uncorrected ECC errors");
  count(key::gpu_ecc_corrected, Explains::nothing, "the GPU has corrected ECC errors");
  return ailments;
}

void Symptoms::note(RowVerdict verdict, Unit unit, bool has_peak) {
  wrong = wrong || verdict == RowVerdict::wrong;
  if (verdict == RowVerdict::wrong || verdict == RowVerdict::missing) return;
  slow = true;
  slow_transfer = slow_transfer || (unit == Unit::bytes && !has_peak);
}

bool Symptoms::explained_by(const Ailment& ailment) const {
  if (ailment.explains == Explains::slow_rows) return slow;
  if (ailment.explains == Explains::slow_transfers) return slow_transfer;
  return ailment.explains == Explains::wrong_results && wrong;
}

}  // namespace assay::report
