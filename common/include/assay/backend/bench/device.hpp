#pragma once

// What a GPU says about itself. This folder serves the benchmarks; <assay/assay.hpp> leaves it out.

#include <Kokkos_Core.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <assay/backend/cuda/launch.hpp>
#endif

#include <array>
#include <fstream>
#include <optional>
#include <string>

namespace assay::backend::bench {

/// Zero or empty where the device doesn't say.
struct Gpu {
  std::string name;
  std::string id;
  std::string driver;
  double peak_bytes_per_second = 0;
  double cache_bytes = 0;
  double free_bytes = 0;
};

template <class Exec>
std::optional<Gpu> describe_gpu(const Exec& /*exec*/) {
  return std::nullopt;
}

/// Why Kokkos::initialize would find no GPU, if it needs one and wouldn't.
inline std::optional<std::string> missing_gpu() {
#ifdef KOKKOS_ENABLE_CUDA
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    return cudaGetErrorString(status);
  }
#endif
  return std::nullopt;
}

/// Why pages of Kokkos::SharedSpace don't move to the side that uses them, if they don't.
template <class Exec>
std::optional<std::string> cannot_migrate(const Exec& /*exec*/) {
  if (Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible) {
    return std::string(Exec::name()) + " works in host memory, so there is nowhere to migrate to";
  }
  return std::nullopt;
}

#ifdef KOKKOS_ENABLE_CUDA
inline int attribute(const Kokkos::Cuda& exec, cudaDeviceAttr which) {
  int value = 0;
  cuda::check(cudaDeviceGetAttribute(&value, which, exec.cuda_device()), "cudaDeviceGetAttribute");
  return value;
}

/// The runtime knows only which CUDA the driver supports; the kernel module knows its release.
inline std::string cuda_driver() {
  int supported = 0;
  cuda::check(cudaDriverGetVersion(&supported), "cudaDriverGetVersion");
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
  cuda::check(cudaDeviceGetPCIBusId(bus_id.data(), bus_id.size(), exec.cuda_device()),
              "cudaDeviceGetPCIBusId");
  std::size_t free = 0;
  std::size_t total = 0;
  cuda::check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
  const double transfers_per_second = 2 * 1e3 * attribute(exec, cudaDevAttrMemoryClockRate);
  return Gpu{exec.cuda_device_prop().name,
             bus_id.data(),
             cuda_driver(),
             transfers_per_second * attribute(exec, cudaDevAttrGlobalMemoryBusWidth) / 8,
             static_cast<double>(attribute(exec, cudaDevAttrL2CacheSize)),
             static_cast<double>(free)};
}

inline std::optional<std::string> cannot_migrate(const Kokkos::Cuda& exec) {
  if (attribute(exec, cudaDevAttrConcurrentManagedAccess) != 0) return std::nullopt;
  return "this GPU or its operating system has no on-demand page migration";
}
#endif

#ifdef KOKKOS_ENABLE_HIP
inline std::optional<Gpu> describe_gpu(const Kokkos::HIP& exec) {
  const hipDeviceProp_t& device = exec.hip_device_prop();
  std::size_t free = 0;
  std::size_t total = 0;
  if (hipMemGetInfo(&free, &total) != hipSuccess) free = device.totalGlobalMem;
  return Gpu{device.name, std::to_string(exec.hip_device()),       "",
             0,           static_cast<double>(device.l2CacheSize), static_cast<double>(free)};
}

inline std::optional<std::string> cannot_migrate(const Kokkos::HIP& exec) {
  if (exec.hip_device_prop().pageableMemoryAccess != 0) return std::nullopt;
  return "page migration is off; it needs HSA_XNACK=1 and a GPU and kernel that support it";
}
#endif

#ifdef KOKKOS_ENABLE_SYCL
inline std::optional<Gpu> describe_gpu(const Kokkos::SYCL& exec) {
  namespace info = sycl::info::device;
  const sycl::device device = exec.sycl_queue().get_device();
  return Gpu{device.get_info<info::name>(),
             "",
             device.get_info<info::driver_version>(),
             0,
             static_cast<double>(device.get_info<info::global_mem_cache_size>()),
             static_cast<double>(device.get_info<info::global_mem_size>())};
}
#endif

}  // namespace assay::backend::bench
