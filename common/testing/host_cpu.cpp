#include "assay/testing/host_cpu.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>

#include "assay/testing/proc_file.hpp"

namespace assay::suite {

std::string host_name() { return benchmark::SystemInfo::Get().name; }

std::string cpu_model() {
  const std::string model = proc_field("/proc/cpuinfo", "model name");
  return model.empty() ? "unknown CPU" : model;
}

double host_cache_bytes() {
  const auto& cpu = benchmark::CPUInfo::Get();
  const auto last = std::ranges::max_element(cpu.caches, {}, &benchmark::CPUInfo::CacheInfo::level);
  if (last == cpu.caches.end()) return 0;
  const int copies = std::max(1, cpu.num_cpus / std::max(1, last->num_sharing));
  return static_cast<double>(last->size) * copies;
}

}  // namespace assay::suite
