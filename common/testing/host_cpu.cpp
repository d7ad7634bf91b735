#include "assay/testing/host_cpu.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "assay/format/escape.hpp"
#include "assay/testing/proc_file.hpp"

namespace assay::suite {

std::string host_name() {
  const char* const given = std::getenv("ASSAY_HOST_NAME");
  return given != nullptr && *given != '\0' ? format::escape_host(given)
                                            : benchmark::SystemInfo::Get().name;
}

std::string cpu_model(const std::filesystem::path& cpuinfo) {
  // An Arm has numbers for its maker and its core, and no name or one that all Arms share.
  if (const std::string part = proc_field(cpuinfo, "CPU part"); !part.empty()) {
    return fmt::format("Arm {} part {} variant {}", proc_field(cpuinfo, "CPU implementer"), part,
                       proc_field(cpuinfo, "CPU variant"));
  }
  const std::string model = proc_field(cpuinfo, "model name");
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
