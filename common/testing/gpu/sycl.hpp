#pragma once

#include <Kokkos_Core.hpp>

#include <optional>
#include <string>

#include "assay/testing/gpu/facts.hpp"

namespace assay::suite {

inline std::optional<Gpu> describe_gpu(const Kokkos::SYCL& exec) {
  namespace info = sycl::info::device;
  const sycl::device device = exec.sycl_queue().get_device();
  return Gpu{device.get_info<info::name>(),
             "",
             device.get_info<info::driver_version>(),
             0,
             static_cast<double>(device.get_info<info::global_mem_cache_size>()),
             static_cast<double>(device.get_info<info::global_mem_size>()),
             {},
             device.is_cpu() || device.has(sycl::aspect::usm_system_allocations)};
}

}  // namespace assay::suite
