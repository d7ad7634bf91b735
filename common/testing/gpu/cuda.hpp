#pragma once

#include <assay/backend/cuda/launch.hpp>

#include <array>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "assay/testing/gpu/facts.hpp"

namespace assay::suite {

inline int attribute(const Kokkos::Cuda& exec, cudaDeviceAttr which) {
  int value = 0;
  backend::cuda::check(cudaDeviceGetAttribute(&value, which, exec.cuda_device()),
                       "cudaDeviceGetAttribute");
  return value;
}

/// The runtime knows only which CUDA the driver supports; the kernel module knows its release.
inline std::string cuda_driver() {
  int supported = 0;
  backend::cuda::check(cudaDriverGetVersion(&supported), "cudaDriverGetVersion");
  std::ifstream module("/proc/driver/nvidia/version");
  std::string release;
  for (std::string word; release.empty() && module >> word;) {
    if (word.find_first_not_of("0123456789.") == std::string::npos) release = word + " ";
  }
  return release + "for CUDA " + std::to_string(supported / 1000) + "." +
         std::to_string(supported % 1000 / 10);
}

inline std::optional<Gpu> describe_gpu(const Kokkos::Cuda& exec) {
  std::array<char, 32> bus_id{};
  backend::cuda::check(cudaDeviceGetPCIBusId(bus_id.data(), bus_id.size(), exec.cuda_device()),
                       "cudaDeviceGetPCIBusId");
  std::size_t free = 0;
  std::size_t total = 0;
  backend::cuda::check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
  const bool is_integrated = attribute(exec, cudaDevAttrIntegrated) != 0;
  const cudaUUID_t uuid = exec.cuda_device_prop().uuid;
  return Gpu{exec.cuda_device_prop().name,
             bus_id.data(),
             cuda_driver(),
             nvidia_peak(attribute(exec, cudaDevAttrMemoryClockRate),
                         attribute(exec, cudaDevAttrGlobalMemoryBusWidth), is_integrated),
             static_cast<double>(attribute(exec, cudaDevAttrL2CacheSize)),
             static_cast<double>(free),
             std::vector<unsigned char>(std::begin(uuid.bytes), std::end(uuid.bytes)),
             is_integrated};
}

inline bool admits_another_process(const Kokkos::Cuda& exec) {
  return attribute(exec, cudaDevAttrComputeMode) == cudaComputeModeDefault;
}

inline std::optional<std::string> cannot_migrate(const Kokkos::Cuda& exec) {
  if (attribute(exec, cudaDevAttrConcurrentManagedAccess) != 0) return std::nullopt;
  return "this GPU or its operating system has no on-demand page migration";
}

}  // namespace assay::suite
