#include "harness/gpu/gpu_watch.hpp"

#include <algorithm>

#include "assay/format/keys.hpp"
#include "harness/gpu/condition.hpp"

namespace assay::bench {

GpuWatch::GpuWatch(const Machine& machine, unsigned own_processes)
    : device_(NvmlDevice::find(machine.nvml_library, machine.nvidia_uuid)),
      own_processes_(own_processes) {
  if (device_) limits_ = device_->limits();
}

void GpuWatch::sample() {
  if (!device_) return;
  latest_ = device_->sample(own_processes_);
  const std::lock_guard lock(mutex_);
  const auto before = describe_condition(limits_, samples_, errors_);
  samples_.push_back(latest_);
  if (describe_condition(limits_, samples_, errors_) == before) samples_.pop_back();
}

std::map<std::string, double> GpuWatch::readings() const {
  namespace counter = format::counter;
  std::map<std::string, double> readings;
  const auto add = [&](const char* name, Reading reading, double in_a_unit = 1) {
    if (reading) readings[name] = static_cast<double>(*reading) / in_a_unit;
  };
  add(counter::clock_mhz, latest_.sm_clock_mhz);
  add(counter::memory_clock_mhz, latest_.memory_clock_mhz);
  add(counter::power_w, latest_.power_milliwatts, 1000);
  add(counter::temperature_c, latest_.temperature_c);
  return readings;
}

void GpuWatch::sample_if_due() {
  const Clock::time_point start = Clock::now();
  if (start < next_sample_) return;
  sample();
  const Clock::duration cost = Clock::now() - start;
  next_sample_ = start + std::max<Clock::duration>(std::chrono::milliseconds(100), 20 * cost);
}

void GpuWatch::count_memory_errors() {
  if (!device_) return;
  const MemoryErrors now = device_->memory_errors();
  const std::lock_guard lock(mutex_);
  errors_ = now;
}

std::map<std::string, std::string> GpuWatch::context() const {
  if (!device_) return {};
  const std::lock_guard lock(mutex_);
  return describe_condition(limits_, samples_, errors_);
}

}  // namespace assay::bench
