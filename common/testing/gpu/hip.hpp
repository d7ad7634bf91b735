#pragma once

#include <Kokkos_Core.hpp>

#include <optional>
#include <string>

#include "assay/testing/gpu/facts.hpp"

namespace assay::suite {

inline std::optional<Gpu> describe_gpu(const Kokkos::HIP& exec) {
  const hipDeviceProp_t& device = exec.hip_device_prop();
  std::size_t free = 0;
  std::size_t total = 0;
  if (hipMemGetInfo(&free, &total) != hipSuccess) free = device.totalGlobalMem;
  return Gpu{device.name,
             std::to_string(exec.hip_device()),
             "",
             0,
             static_cast<double>(device.l2CacheSize),
             static_cast<double>(free),
             {},
             device.integrated != 0};
}

inline std::optional<std::string> cannot_migrate(const Kokkos::HIP& exec) {
  if (exec.hip_device_prop().pageableMemoryAccess != 0) return std::nullopt;
  return "page migration is off; it needs HSA_XNACK=1 and a GPU and kernel that support it";
}

}  // namespace assay::suite
