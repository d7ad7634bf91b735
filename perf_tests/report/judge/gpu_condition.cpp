#include "judge/gpu_condition.hpp"

#include <algorithm>

#include "judge/thresholds.hpp"

namespace assay::report {

std::vector<Finding> findings_of(const GpuCondition& gpu) {
  using enum Reason;
  std::vector<Finding> findings;
  findings.reserve(1);  // Or g++ 13 warns that the first one is written to a null pointer.
  const auto find_if = [&](bool holds, Reason reason, double value = 0, double reference = 0,
                           std::string_view detail = {}) {
    if (holds) findings.push_back({reason, Subject::gpu, gpu.uuid, value, reference, detail});
  };
  find_if(gpu.uncorrected_errors > 0, uncorrected_errors, gpu.uncorrected_errors);
  find_if(gpu.has_remap_failed, remap_failed);
  find_if(gpu.is_remap_pending, remap_pending);
  for (const std::string& reason : gpu.throttle_reasons) {
    // The caps on power and on voltage are usual. Where they bite hard, the SM clock shows it.
    const bool is_usual = reason == "none" || reason == "sw_power_cap" || reason == "reliability";
    find_if(!is_usual, reason.starts_with("hw_") ? hardware_slowdown : throttled, gpu.temperature,
            0, reason);
  }
  find_if(gpu.link_lanes.seen < gpu.link_lanes.full ||
              gpu.link_generation.seen < gpu.link_generation.full,
          narrow_link);
  find_if(gpu.other_processes > 0, gpu_shared, gpu.other_processes);
  for (const auto& [reason, gauge, least_share] :
       {std::tuple(low_power_limit, gpu.power_limit, least_share_of_power_limit),
        std::tuple(low_sm_clock, gpu.sm_clock, least_share_of_sm_clock),
        std::tuple(low_memory_clock, gpu.memory_clock, least_share_of_memory_clock)}) {
    find_if(gauge.seen < least_share * gauge.full, reason, gauge.seen, gauge.full);
  }
  find_if(gpu.corrected_errors > 0, corrected_errors, gpu.corrected_errors);
  for (Finding& finding : findings)
    finding.cause = finding.reason == gpu_shared ? Cause::interference : Cause::machine;
  return findings;
}

bool is_held_back(const GpuCondition& gpu) {
  return std::ranges::any_of(findings_of(gpu), [](const Finding& finding) {
    return finding.reason == Reason::hardware_slowdown ||
           (finding.reason >= Reason::throttled && finding.reason <= Reason::low_memory_clock);
  });
}

}  // namespace assay::report
