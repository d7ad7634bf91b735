#pragma once

#include <Kokkos_Core.hpp>

#include <optional>
#include <string>

#include "assay/testing/gpu/facts.hpp"

namespace assay::suite {

/// The UUID, since the tiles of one Intel GPU are devices of their own but share a PCI address.
/// Ranks may share a CPU, so that has none.
inline std::string sycl_device_id(const sycl::device& device) {
  if (device.is_cpu() || !device.has(sycl::aspect::ext_intel_device_info_uuid)) return {};
  return id_from_uuid(device.get_info<sycl::ext::intel::info::device::uuid>());
}

/// Intel's drivers tell it only with ZES_ENABLE_SYSMAN=1. Otherwise this is all of the memory.
inline double sycl_free_bytes(const sycl::device& device) {
  return static_cast<double>(device.has(sycl::aspect::ext_intel_free_memory)
                                 ? device.get_info<sycl::ext::intel::info::device::free_memory>()
                                 : device.get_info<sycl::info::device::global_mem_size>());
}

/// It has no peak: SYCL doesn't say how many transfers the memory makes in a cycle.
inline std::optional<Gpu> describe_gpu(const Kokkos::SYCL& exec) {
  namespace info = sycl::info::device;
  const sycl::device device = exec.sycl_queue().get_device();
  return Gpu{device.get_info<info::name>(),
             sycl_device_id(device),
             device.get_info<info::driver_version>(),
             0,
             static_cast<double>(device.get_info<info::global_mem_cache_size>()),
             sycl_free_bytes(device),
             {},
             device.is_cpu() || device.has(sycl::aspect::usm_system_allocations)};
}

inline std::optional<std::string> cannot_migrate(const Kokkos::SYCL& exec) {
  if (!exec.sycl_queue().get_device().is_cpu()) return std::nullopt;
  return "this SYCL device is the host's CPU, so there is nowhere to migrate to";
}

}  // namespace assay::suite
