#pragma once

// NVIDIA's management library, NVML. It is loaded at run time, so neither the build nor a node
// needs it, and only functions that read are called.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace assay::bench {

/// NVML's answer to one question, or nothing if the GPU, the driver or the user's rights allow
/// none.
using Reading = std::optional<std::uint64_t>;

struct PcieLink {
  std::uint64_t generation = 0;
  std::uint64_t lanes = 0;
};

/// What a GPU is built and set up for.
struct GpuLimits {
  std::string uuid;
  Reading sm_clock_mhz, memory_clock_mhz;
  Reading default_power_milliwatts;
  std::optional<PcieLink> link;
};

/// A GPU at one moment.
struct GpuSample {
  Reading sm_clock_mhz, memory_clock_mhz;
  Reading clock_reasons;  ///< The bits nvmlClocksEventReason* of nvml.h.
  Reading temperature_c;
  Reading power_milliwatts, power_limit_milliwatts;
  std::optional<PcieLink> link;
  Reading other_processes;  ///< Those that NVML lets this process see, less the run's own.
};

struct MemoryErrors {
  /// Since the driver was loaded.
  Reading corrected, uncorrected;
  /// Whether a bad row waits to be replaced by a spare one, and whether that has ever failed.
  Reading remap_pending, remap_failed;
};

/// One GPU, or one MIG slice of a GPU.
class NvmlDevice {
 public:
  /// The device that CUDA knows by the 16 bytes of `uuid`; the two number their devices
  /// differently. Returns nothing if the library is absent, does not start or does not know the
  /// device.
  static std::optional<NvmlDevice> find(const std::string& library,
                                        const std::vector<unsigned char>& uuid);

  [[nodiscard]] GpuLimits limits() const;
  [[nodiscard]] GpuSample sample(unsigned own_processes) const;
  [[nodiscard]] MemoryErrors memory_errors() const;

 private:
  struct Opaque;
  using Handle = Opaque*;

  NvmlDevice() = default;

  template <class Number = unsigned, class... Choices>
  Reading read(const char* function, Choices... choices) const;
  [[nodiscard]] std::optional<PcieLink> read_link(const char* generation, const char* width) const;
  [[nodiscard]] Reading count_other_processes(unsigned own) const;

  std::shared_ptr<void> library_;
  std::string uuid_;
  Handle device_ = nullptr;
  /// The whole GPU, whose clocks and sensors all of its slices share.
  Handle board_ = nullptr;
};

}  // namespace assay::bench
