#pragma once

// Facts about the GPU behind an execution space. Each vendor's file overloads these functions.

#include <assay/backend/spaces.hpp>

#include <optional>
#include <string>

#include "assay/testing/gpu/facts.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include "assay/testing/gpu/cuda.hpp"
#endif
#ifdef KOKKOS_ENABLE_HIP
#include "assay/testing/gpu/hip.hpp"
#endif
#ifdef KOKKOS_ENABLE_SYCL
#include "assay/testing/gpu/sycl.hpp"
#endif

namespace assay::suite {

template <class Exec>
  requires detail::is_host<Exec>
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
#elif defined(KOKKOS_ENABLE_HIP)
  int count = 0;
  if (const hipError_t status = hipGetDeviceCount(&count); status != hipSuccess) {
    return hipGetErrorString(status);
  }
#elif defined(KOKKOS_ENABLE_SYCL)
  if (sycl::device::get_devices().empty()) return "SYCL lists no device";
#endif
  return std::nullopt;
}

/// Whether a second process could use the device while this one does.
template <class Exec>
bool admits_another_process(const Exec& /*exec*/) {
  return true;
}

/// Why pages of Kokkos::SharedSpace don't move to the side that uses them, if they don't.
template <class Exec>
std::optional<std::string> cannot_migrate(const Exec& /*exec*/) {
  if (detail::is_host<Exec>) {
    return std::string(Exec::name()) + " works in host memory, so there is nowhere to migrate to";
  }
  return std::nullopt;
}

}  // namespace assay::suite
