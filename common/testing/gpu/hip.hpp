#pragma once

#include <Kokkos_Core.hpp>

#include <array>
#include <optional>
#include <stdexcept>
#include <string>

#include "assay/testing/gpu/amd_memory.hpp"
#include "assay/testing/gpu/facts.hpp"

namespace assay::suite {

inline void check_hip(hipError_t status, const char* call) {
  if (status != hipSuccess) {
    throw std::runtime_error(std::string(call) + ": " + hipGetErrorString(status));
  }
}

inline std::string hip_driver() {
  int version = 0;
  check_hip(hipDriverGetVersion(&version), "hipDriverGetVersion");
  return "for HIP " + std::to_string(version / 10'000'000) + "." +
         std::to_string(version / 100'000 % 100);
}

inline std::optional<Gpu> describe_gpu(const Kokkos::HIP& exec) {
  const hipDeviceProp_t& device = exec.hip_device_prop();
  std::array<char, 32> bus_id{};
  check_hip(hipDeviceGetPCIBusId(bus_id.data(), bus_id.size(), exec.hip_device()),
            "hipDeviceGetPCIBusId");
  std::size_t free = 0;
  std::size_t total = 0;
  check_hip(hipMemGetInfo(&free, &total), "hipMemGetInfo");
  const AmdMemory memory =
      amd_memory(device.gcnArchName, device.multiProcessorCount, device.memoryClockRate,
                 device.memoryBusWidth, device.l2CacheSize);
  return Gpu{device.name,
             bus_id.data(),
             hip_driver(),
             memory.peak_bytes_per_second,
             memory.cache_bytes,
             static_cast<double>(free),
             {},
             device.integrated != 0};
}

inline std::optional<std::string> cannot_migrate(const Kokkos::HIP& exec) {
  if (exec.hip_device_prop().pageableMemoryAccess != 0) return std::nullopt;
  return "page migration is off; it needs HSA_XNACK=1 and a GPU and kernel that support it";
}

}  // namespace assay::suite
