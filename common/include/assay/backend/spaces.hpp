#pragma once

// Facts about execution spaces that Kokkos has no portable call for.

#include <Kokkos_Core.hpp>

#include <algorithm>
#include <cstdint>
#include <thread>
#include <type_traits>
#include <utility>

namespace assay::backend {

template <class Exec>
inline constexpr bool is_host = Kokkos::SpaceAccessibility<Exec, Kokkos::HostSpace>::accessible;

/// Host spaces whose launches return only when done, so that the caller may work in their place.
template <class Exec>
inline constexpr bool is_synchronous = is_host<Exec>;

template <class Exec>
inline constexpr bool is_cuda = false;

template <class Exec>
inline constexpr int warp_size = 32;

/// Work that shares a key never overlaps in time, so it may share scratch memory.
using QueueKey = std::pair<std::uintptr_t, std::thread::id>;

template <class Exec>
QueueKey queue_key(const Exec& /*exec*/) {
  return {0, std::this_thread::get_id()};
}

/// An upper bound on the teams of `team_size` threads that run at once.
template <class Exec>
int resident_teams(const Exec& exec, int team_size) {
  return std::max(1, exec.concurrency() / team_size);
}

#ifdef KOKKOS_ENABLE_CUDA
template <>
inline constexpr bool is_cuda<Kokkos::Cuda> = true;

inline QueueKey queue_key(const Kokkos::Cuda& exec) {
  // This one handle stands for another stream in every thread.
  const bool per_thread = exec.cuda_stream() == cudaStreamPerThread;
  return {reinterpret_cast<std::uintptr_t>(exec.cuda_stream()),
          per_thread ? std::this_thread::get_id() : std::thread::id()};
}

inline int resident_teams(const Kokkos::Cuda& exec, int team_size) {
  const cudaDeviceProp& device = exec.cuda_device_prop();
  const int warps = (team_size + device.warpSize - 1) / device.warpSize;
  return device.multiProcessorCount *
         std::clamp(device.maxThreadsPerMultiProcessor / (warps * device.warpSize), 1,
                    device.maxBlocksPerMultiProcessor);
}
#endif

#ifdef KOKKOS_ENABLE_HIP
template <>
inline constexpr int warp_size<Kokkos::HIP> = 64;

inline QueueKey queue_key(const Kokkos::HIP& exec) {
  return {reinterpret_cast<std::uintptr_t>(exec.hip_stream()), std::this_thread::get_id()};
}
#endif

#ifdef KOKKOS_ENABLE_SYCL
inline QueueKey queue_key(const Kokkos::SYCL& exec) {
  return {reinterpret_cast<std::uintptr_t>(&exec.sycl_queue()), std::thread::id()};
}
#endif

#ifdef KOKKOS_ENABLE_HPX
template <>
inline constexpr bool is_synchronous<Kokkos::Experimental::HPX> = false;
#endif

}  // namespace assay::backend
