#pragma once

// What the peers in native/gpu need, in HIP's words. hipCUB passes its calls on to rocPRIM.

#include <assay/detail/index.hpp>

#include <hip/hip_runtime.h>
#include <hipcub/block/block_reduce.hpp>
#include <hipcub/device/device_reduce.hpp>
#include <hipcub/device/device_scan.hpp>
#include <hipcub/device/device_segmented_reduce.hpp>
#include <rocprim/iterator/counting_iterator.hpp>
#include <rocprim/iterator/transform_iterator.hpp>

#include <cstdint>
#include <memory>

#include "assay/testing/gpu/hip.hpp"

#define ASSAY_CUB_SUMS_ROWS_OF_ONE_WIDTH 0
#define ASSAY_CUB_SPLITS_ARG_MIN 0

namespace assay::bench::vendor {

namespace cub = ::hipcub;
using Exec = Kokkos::HIP;
using Stream = hipStream_t;
inline constexpr auto& check = suite::check_hip;

inline Stream stream_of(const Exec& exec) { return exec.hip_stream(); }
inline void wait_for(Stream stream) { check(hipStreamSynchronize(stream), "fence"); }
inline void check_launch(const char* label) { check(hipGetLastError(), label); }

template <class Kernel, class... Arguments>
void launch(const char* label, const Exec& exec, Kernel* kernel, detail::Index blocks, dim3 threads,
            const Arguments&... arguments) {
  if (blocks == 0) return;
  kernel<<<dim3(static_cast<unsigned>(blocks)), threads, 0, exec.hip_stream()>>>(arguments...);
  check_launch(label);
}

/// An iterator over function(0), function(1) and so on.
template <class Function>
auto generate(const Function& function) {
  return rocprim::make_transform_iterator(rocprim::counting_iterator<detail::Index>(0), function);
}

template <class T>
__device__ T shuffle_down(T value, int apart, int width) {
  return __shfl_down(value, apart, width);
}

inline void copy(Stream stream, const void* from, std::size_t bytes, void* to) {
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream), "hipMemcpyAsync");
}

/// From the device's own pool if it has one, since hipFree waits for the whole device.
inline std::shared_ptr<double[]> allocate(const Exec& exec, std::size_t count) {
  static const bool has_pools = [&] {
    int answer = 0;
    check(hipDeviceGetAttribute(&answer, hipDeviceAttributeMemoryPoolsSupported, exec.hip_device()),
          "hipDeviceGetAttribute");
    return answer != 0;
  }();
  double* memory = nullptr;
  if (!has_pools) {
    check(hipMalloc(&memory, count * sizeof(double)), "hipMalloc");
    return {memory, [](double* used) { static_cast<void>(hipFree(used)); }};
  }
  const Stream stream = exec.hip_stream();
  check(hipMallocAsync(&memory, count * sizeof(double), stream), "hipMallocAsync");
  return {memory, [stream](double* used) { static_cast<void>(hipFreeAsync(used, stream)); }};
}

}  // namespace assay::bench::vendor
