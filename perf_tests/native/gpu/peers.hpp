#pragma once

// The benchmarks' peers on CUDA and HIP: bare kernels and CUB or hipCUB, each at its best.
// Temporary memory is sized in the warm-up, counts are 32-bit where they fit, and results go
// straight to pinned memory.

#include <limits>

#ifdef KOKKOS_ENABLE_CUDA
#include "native/cuda/vendor.hpp"
#else
#include "native/hip/vendor.hpp"
#endif

namespace assay::bench {

using detail::Index;

inline constexpr int native_threads = 256;
inline constexpr int native_team_threads = 128;

template <class Body>
__global__ void native_kernel(Index count, const Body body) {
  const Index i = Index{blockIdx.x} * native_threads + threadIdx.x;
  if (i < count) body(i);
}

template <class T>
__global__ void native_team_kernel(const T* matrix, Index length, T* out) {
  using Reduce = vendor::cub::BlockReduce<T, native_team_threads>;
  __shared__ typename Reduce::TempStorage storage;
  T total = 0;
  for (Index k = threadIdx.x; k < length; k += native_team_threads)
    total += matrix[blockIdx.x * length + k];
  total = Reduce(storage).Sum(total);
  if (threadIdx.x == 0) out[blockIdx.x] = total;
}

template <class T>
struct ProductAt {
  const T* a;
  const T* b;
  __host__ __device__ T operator()(Index i) const { return a[i] * b[i]; }
};

template <class Offset>
struct RowStart {
  Offset length;
  __host__ __device__ Offset operator()(Index row) const {
    return static_cast<Offset>(row) * length;
  }
};

struct RowNumber {
  int length;
  __host__ __device__ int operator()(Index i) const { return static_cast<int>(i) / length; }
};

struct SameRow {
  __host__ __device__ bool operator()(int a, int b) const { return a == b; }
};

/// One object serves one operation at one size.
class GpuPeers {
 public:
  static constexpr bool exists = true;
  static constexpr bool has_scan = true;

  explicit GpuPeers(const vendor::Exec& exec) : exec_(exec) {}

  [[nodiscard]] const vendor::Exec& exec() const { return exec_; }

  [[nodiscard]] vendor::Stream stream() const { return vendor::stream_of(exec_); }

  void fence() { vendor::wait_for(stream()); }

  template <class Body>
  void for_each(Index count, const Body& body) {
    vendor::launch("assay::native", exec_, native_kernel<Body>,
                   detail::ceil_div(count, native_threads), native_threads, count, body);
  }

  template <class T>
  T sum(const T* values, Index count) {
    return reduce<T>(values, count);
  }

  template <class T>
  T dot(const T* a, const T* b, Index count) {
    return reduce<T>(vendor::generate(ProductAt<T>{a, b}), count);
  }

  template <class T>
  void row_sums(const T* matrix, Index rows, Index length, T* out) {
    call_cub_counting(rows * length, [&](void* memory, std::size_t& bytes, auto items) {
#if ASSAY_CUB_SUMS_ROWS_OF_ONE_WIDTH
      static_cast<void>(items);
      return vendor::cub::DeviceSegmentedReduce::Sum(memory, bytes, matrix, out, rows,
                                                     static_cast<int>(length), stream());
#else
      using Offset = decltype(items);
      const auto starts = vendor::generate(RowStart<Offset>{static_cast<Offset>(length)});
      return vendor::cub::DeviceSegmentedReduce::Sum(memory, bytes, matrix, out, rows, starts, starts + 1, stream());
#endif
    });
  }

  /// Its rows have fewer than 2^31 elements together.
  template <class T>
  void row_scans(const T* in, Index rows, Index length, T* out) {
    const auto keys = vendor::generate(RowNumber{static_cast<int>(length)});
    call_cub([&](void* memory, std::size_t& bytes) {
      return vendor::cub::DeviceScan::InclusiveSumByKey(
          memory, bytes, keys, in, out, static_cast<int>(rows * length), SameRow(), stream());
    });
  }

  template <class T>
  void team_sums(const T* matrix, Index rows, Index length, T* out) {
    vendor::launch("assay::native", exec_, native_team_kernel<T>, rows, native_team_threads, matrix,
                   length, out);
  }

  template <class T, class... Op>
  void inclusive_scan(const T* in, T* out, Index count, Op... op) {
    call_cub_counting(count, [&](void* memory, std::size_t& bytes, auto items) {
      if constexpr (sizeof...(Op) == 0) {
        return vendor::cub::DeviceScan::InclusiveSum(memory, bytes, in, out, items, stream());
      } else {
        return vendor::cub::DeviceScan::InclusiveScan(memory, bytes, in, out, op..., items,
                                                      stream());
      }
    });
  }

  /// Where a kernel can leave a result of up to 16 bytes, for the host to read after a fence.
  template <class T>
  [[nodiscard]] T* pinned_result() {
    static_assert(sizeof(T) <= 2 * sizeof(double));
    if (!result_.is_allocated()) result_ = decltype(result_)("assay::native::result");
    return reinterpret_cast<T*>(result_.data());
  }

  /// `call(memory, bytes)` passes these two to an algorithm of CUB.
  template <class Call>
  void call_cub(const Call& call) {
    std::size_t bytes = temporary_.size();
    if (bytes == 0) {
      vendor::check(call(nullptr, bytes), "CUB");
      temporary_ = decltype(temporary_)("assay::native::temporary", bytes);
    }
    vendor::check(call(temporary_.data(), bytes), "CUB");
  }

  /// The same with `count` as a third argument, in the narrowest type that holds it.
  template <class Call>
  void call_cub_counting(Index count, const Call& call) {
    call_cub([&](void* memory, std::size_t& bytes) {
      return count <= std::numeric_limits<int>::max() ? call(memory, bytes, static_cast<int>(count))
                                                      : call(memory, bytes, count);
    });
  }

 private:
  template <class T, class Values>
  T reduce(const Values& values, Index count) {
    T* const result = pinned_result<T>();
    call_cub_counting(count, [&](void* memory, std::size_t& bytes, auto items) {
      return vendor::cub::DeviceReduce::Sum(memory, bytes, values, result, items, stream());
    });
    exec_.fence("assay::native");
    return *result;
  }

  vendor::Exec exec_;
  Kokkos::View<char*, vendor::Exec::memory_space> temporary_;
  Kokkos::View<double[2], Kokkos::SharedHostPinnedSpace> result_;
};

}  // namespace assay::bench
