#pragma once

// What the peers in native/gpu need, in CUDA's words. native/hip/vendor.hpp has the same names.

#include <assay/backend/cuda/launch.hpp>

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <cub/block/block_reduce.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_reduce.cuh>

#include <cstdint>
#include <memory>

#define ASSAY_CUB_SUMS_ROWS_OF_ONE_WIDTH (CUB_VERSION >= 300100)
#define ASSAY_CUB_SPLITS_ARG_MIN (CUB_VERSION >= 200800)

namespace assay::bench::vendor {

namespace cub = ::cub;
using Exec = Kokkos::Cuda;
using Stream = cudaStream_t;
using backend::cuda::check;
using backend::cuda::launch;

inline Stream stream_of(const Exec& exec) { return exec.cuda_stream(); }
inline void wait_for(Stream stream) { check(cudaStreamSynchronize(stream), "fence"); }
inline void check_launch(const char* label) { check(cudaGetLastError(), label); }

/// An iterator over function(0), function(1) and so on.
template <class Function>
auto generate(const Function& function) {
  return thrust::make_transform_iterator(thrust::counting_iterator<detail::Index>(0), function);
}

/// Every thread of the warp must call it.
template <class T>
__device__ T shuffle_down(T value, int apart, int width) {
  return __shfl_down_sync(~0U, value, apart, width);
}

inline void copy(Stream stream, const void* from, std::size_t bytes, void* to) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "cudaMemcpyAsync");
}

/// The device's usual pool gives all free memory back at each fence, and Kokkos may use it too.
/// This one keeps a little, and lasts as long as the process.
inline cudaMemPool_t pool_that_keeps_memory(int device) {
  static const cudaMemPool_t pool = [device] {
    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = device;
    cudaMemPool_t made = nullptr;
    check(cudaMemPoolCreate(&made, &properties), "cudaMemPoolCreate");
    std::uint64_t kept_bytes = 64 << 20;
    check(cudaMemPoolSetAttribute(made, cudaMemPoolAttrReleaseThreshold, &kept_bytes),
          "cudaMemPoolSetAttribute");
    return made;
  }();
  return pool;
}

inline std::shared_ptr<double[]> allocate(const Exec& exec, std::size_t count) {
  const int device = exec.cuda_device();
  const cudaStream_t stream = exec.cuda_stream();
  static const bool has_pools = [device] {
    int answer = 0;
    check(cudaDeviceGetAttribute(&answer, cudaDevAttrMemoryPoolsSupported, device),
          "cudaDeviceGetAttribute");
    return answer != 0;
  }();
  double* memory = nullptr;
  if (!has_pools) {
    check(cudaMalloc(&memory, count * sizeof(double)), "cudaMalloc");
    return {memory, [](double* used) { cudaFree(used); }};
  }
  check(cudaMallocFromPoolAsync(&memory, count * sizeof(double), pool_that_keeps_memory(device),
                                stream),
        "cudaMallocFromPoolAsync");
  return {memory, [stream](double* used) { cudaFreeAsync(used, stream); }};
}

}  // namespace assay::bench::vendor
