#pragma once

// Runs the portable jobs of teams as bare blocks. Those have bounds that the compiler knows, all of
// a multiprocessor's shared memory, and its own atomics.

#include <assay/backend/cuda/launch.hpp>

#include <algorithm>
#include <cstdint>

namespace assay::backend::cuda {

/// The part of a Kokkos team's interface that the jobs use.
template <class Job>
class BlockTeam {
 public:
  __device__ int team_rank() const { return threadIdx.x; }
  __device__ int team_size() const {
    return requires { Job::always_has_most_threads; } ? Job::most_threads
                                                      : static_cast<int>(blockDim.x);
  }
  __device__ int league_rank() const { return blockIdx.x; }
  __device__ int league_size() const { return gridDim.x; }
  __device__ void team_barrier() const { __syncthreads(); }

  __device__ const BlockTeam& team_scratch(int /*level*/) const { return *this; }
  __device__ void* get_shmem_aligned(unsigned bytes, unsigned alignment) const {
    extern __shared__ uint4 shared_memory[];
    const unsigned start = (used_ + alignment - 1) / alignment * alignment;
    used_ = start + bytes;
    return reinterpret_cast<char*>(shared_memory) + start;
  }

  template <class T>
  __device__ void add(T* to, T amount) const {
    if constexpr (std::is_same_v<T, std::uint64_t>) {
      atomicAdd(reinterpret_cast<unsigned long long*>(to), amount);
    } else {
      atomicAdd(to, amount);
    }
  }

  template <class T>
  __device__ T read(const T* from) const {
    return *static_cast<const volatile T*>(from);
  }

  /// Reads from global memory, and has the 256 bytes around it fetched for other blocks. The memory
  /// gives shorter pieces at half of its rate.
  template <class T>
    requires std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)
  __device__ T read_with_neighbours(const T* from) const {
#if __CUDA_ARCH__ >= 800
    std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits;
    if constexpr (sizeof(T) == 4) {
      asm("ld.global.L2::256B.b32 %0, [%1];" : "=r"(bits) : "l"(from));
    } else {
      asm("ld.global.L2::256B.b64 %0, [%1];" : "=l"(bits) : "l"(from));
    }
    return Kokkos::bit_cast<T>(bits);
#else
    return *from;
#endif
  }

 private:
  mutable unsigned used_ = 0;
};

template <class Job>
__global__ void __launch_bounds__(Job::most_threads, Job::teams_per_multiprocessor)
    job_kernel(const Job job) {
  job(BlockTeam<Job>());
}

/// Has the members of detail::KokkosTeams.
struct BlockTeams {
  static std::size_t most_scratch_bytes(const Kokkos::Cuda& exec) {
    return most_shared_bytes(exec);
  }

  template <class Job>
  static detail::Index resident(const Kokkos::Cuda& exec, const Job& job) {
    const cudaDeviceProp& device = exec.cuda_device_prop();
    const std::size_t with_room = device.sharedMemPerMultiprocessor /
                                  (job.scratch_bytes() + device.reservedSharedMemPerBlock);
    return device.multiProcessorCount *
           std::clamp<detail::Index>(with_room, 1, Job::teams_per_multiprocessor);
  }

  template <class Job>
  static void run(const char* label, const Kokkos::Cuda& exec, detail::Index teams,
                  const Job& job) {
    launch_with_shared_memory(job.scratch_bytes(), label, exec, job_kernel<Job>, teams,
                              job.threads(), job);
  }
};

}  // namespace assay::backend::cuda
