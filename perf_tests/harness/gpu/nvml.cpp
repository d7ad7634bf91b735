#include "harness/gpu/nvml.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::bench {
namespace {

/// The values of nvml.h's enumerations, whose names these have without "NVML_".
namespace nvml {
constexpr int success = 0;
constexpr int error_insufficient_size = 7;
constexpr int error_function_not_found = 13;
constexpr int clock_sm = 1;
constexpr int clock_mem = 2;
constexpr int temperature_gpu = 0;
constexpr int memory_error_type_corrected = 0;
constexpr int memory_error_type_uncorrected = 1;
constexpr int volatile_ecc = 0;
}  // namespace nvml

/// The arguments must have the very types of the function's parameters.
template <class... Arguments>
int call_nvml(void* library, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  return function != nullptr ? function(arguments...) : nvml::error_function_not_found;
}

/// As in "6a96c3f4-0b1d-2e3f-4a5b-6c7d8e9f0a1b".
std::string uuid_text(const std::vector<unsigned char>& uuid) {
  std::string text = fmt::format("{:02x}", fmt::join(uuid, ""));
  for (const std::size_t dash : {8, 13, 18, 23}) text.insert(dash, 1, '-');
  return text;
}

}  // namespace

std::optional<NvmlDevice> NvmlDevice::find(const std::string& library,
                                           const std::vector<unsigned char>& uuid) {
  if (uuid.empty()) return std::nullopt;
  // It is never unloaded, since it may have threads of its own.
  void* const loaded = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (loaded == nullptr || call_nvml(loaded, "nvmlInit_v2") != nvml::success) return std::nullopt;

  NvmlDevice found;
  found.library_.reset(loaded, [](void* started) { call_nvml(started, "nvmlShutdown"); });
  const auto is_known_as = [&](const char* kind) {
    found.uuid_ = std::string(kind).append(uuid_text(uuid));
    return call_nvml(loaded, "nvmlDeviceGetHandleByUUID", found.uuid_.c_str(), &found.device_) ==
           nvml::success;
  };
  const bool is_whole = is_known_as("GPU-");
  if (!is_whole && !is_known_as("MIG-")) return std::nullopt;
  // A slice whose board is hidden gives what answers it can.
  if (is_whole || call_nvml(loaded, "nvmlDeviceGetDeviceHandleFromMigDeviceHandle", found.device_,
                            &found.board_) != nvml::success) {
    found.board_ = found.device_;
  }
  return found;
}

template <class Number, class... Choices>
Reading NvmlDevice::read(const char* function, Choices... choices) const {
  Number number = 0;
  if (call_nvml(library_.get(), function, board_, choices..., &number) != nvml::success) {
    return std::nullopt;
  }
  return number;
}

std::optional<PcieLink> NvmlDevice::read_link(const char* generation, const char* width) const {
  const PcieLink link{read(generation).value_or(0), read(width).value_or(0)};
  if (link.generation == 0 || link.lanes == 0) return std::nullopt;
  return link;
}

// Asked for a list with room for none, NVML says how long the list is. Its ids could not tell
// which processes are our own: in a container, they may be those that the host uses.
Reading NvmlDevice::count_other_processes(unsigned own) const {
  unsigned count = 0;
  const int status = call_nvml(library_.get(), "nvmlDeviceGetComputeRunningProcesses_v3", device_,
                               &count, static_cast<void*>(nullptr));
  if (status != nvml::success && status != nvml::error_insufficient_size) return std::nullopt;
  // If it lists none at all, it is hiding them.
  return count > 0 ? Reading(count - std::min(count, own)) : std::nullopt;
}

GpuLimits NvmlDevice::limits() const {
  return {.uuid = uuid_,
          .sm_clock_mhz = read("nvmlDeviceGetMaxClockInfo", nvml::clock_sm),
          .memory_clock_mhz = read("nvmlDeviceGetMaxClockInfo", nvml::clock_mem),
          .default_power_milliwatts = read("nvmlDeviceGetPowerManagementDefaultLimit"),
          .link = read_link("nvmlDeviceGetMaxPcieLinkGeneration", "nvmlDeviceGetMaxPcieLinkWidth")};
}

// What changes soonest after the load has ended is read first.
GpuSample NvmlDevice::sample(unsigned own_processes) const {
  Reading reasons = read<unsigned long long>("nvmlDeviceGetCurrentClocksEventReasons");
  // Older drivers have only this name, which CUDA 13 deprecates.
  if (!reasons) reasons = read<unsigned long long>("nvmlDeviceGetCurrentClocksThrottleReasons");
  return {
      .sm_clock_mhz = read("nvmlDeviceGetClockInfo", nvml::clock_sm),
      .memory_clock_mhz = read("nvmlDeviceGetClockInfo", nvml::clock_mem),
      .clock_reasons = reasons,
      .temperature_c = read("nvmlDeviceGetTemperature", nvml::temperature_gpu),
      .power_milliwatts = read("nvmlDeviceGetPowerUsage"),
      .power_limit_milliwatts = read("nvmlDeviceGetEnforcedPowerLimit"),
      .link = read_link("nvmlDeviceGetCurrPcieLinkGeneration", "nvmlDeviceGetCurrPcieLinkWidth"),
      .other_processes = count_other_processes(own_processes)};
}

MemoryErrors NvmlDevice::memory_errors() const {
  const auto count = [&](int type) {
    return read<unsigned long long>("nvmlDeviceGetTotalEccErrors", type, nvml::volatile_ecc);
  };
  // The call gives two counts of rows, then whether one is pending, and last whether one failed.
  unsigned rows = 0;
  unsigned pending = 0;
  const Reading failed = read("nvmlDeviceGetRemappedRows", &rows, &rows, &pending);
  return {count(nvml::memory_error_type_corrected), count(nvml::memory_error_type_uncorrected),
          failed ? Reading(pending) : std::nullopt, failed};
}

}  // namespace assay::bench
