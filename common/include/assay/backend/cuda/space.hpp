#pragma once

#include <assay/detail/space_facts.hpp>

template <>
struct assay::detail::SpaceFacts<Kokkos::Cuda> : UsualSpaceFacts<Kokkos::Cuda> {
  static QueueKey queue_key(const Kokkos::Cuda& exec) {
    // This one handle stands for another stream in every thread.
    const bool per_thread = exec.cuda_stream() == cudaStreamPerThread;
    return {exec.cuda_device(), reinterpret_cast<std::uintptr_t>(exec.cuda_stream()),
            per_thread ? std::this_thread::get_id() : std::thread::id()};
  }

#ifndef ASSAY_PORTABLE
  KOKKOS_FUNCTION static std::uint64_t team_identity(int league_rank) {
    std::uint64_t launch = 0;
#ifdef __CUDA_ARCH__
    asm("mov.u64 %0, %%gridid;" : "=l"(launch));
#endif
    return launch << 32 | (league_rank + std::uint64_t{1});
  }

  static int resident_teams(const Kokkos::Cuda& exec, int team_size) {
    const cudaDeviceProp& device = exec.cuda_device_prop();
    const int warps = (team_size + device.warpSize - 1) / device.warpSize;
    return device.multiProcessorCount *
           std::clamp(device.maxThreadsPerMultiProcessor / (warps * device.warpSize), 1,
                      device.maxBlocksPerMultiProcessor);
  }
#endif
};
