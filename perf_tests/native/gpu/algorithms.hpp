#pragma once

#include <Kokkos_Macros.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#else
#include <hipcub/device/device_histogram.hpp>
#include <hipcub/device/device_radix_sort.hpp>
#include <hipcub/device/device_select.hpp>
#endif

#include <cstdint>

#include "native/gpu/memory.hpp"
#include "native/sparse_matrix.hpp"

namespace assay::bench::native {

/// A radix sort ends in either of its two buffers.
template <class T>
void bring_back(GpuPeers& peers, vendor::cub::DoubleBuffer<T>& buffers, T* home, Index count) {
  if (buffers.Current() != home) copy(peers, buffers.Current(), count, home);
}

// The counts of this file's rows all fit an int, for which CUB is fastest.

template <class Key>
void sort(GpuPeers& peers, Key* keys, Key* spare_keys, Index count) {
  vendor::cub::DoubleBuffer<Key> key_buffers(keys, spare_keys);
  peers.call_cub([&](void* memory, std::size_t& bytes) {
    return vendor::cub::DeviceRadixSort::SortKeys(
        memory, bytes, key_buffers, static_cast<int>(count), 0, 8 * sizeof(Key), peers.stream());
  });
  bring_back(peers, key_buffers, keys, count);
}

template <class Key>
void sort_by_key(GpuPeers& peers, Key* keys, Key* spare_keys, int* values, int* spare_values,
                 Index count) {
  vendor::cub::DoubleBuffer<Key> key_buffers(keys, spare_keys);
  vendor::cub::DoubleBuffer<int> value_buffers(values, spare_values);
  peers.call_cub([&](void* memory, std::size_t& bytes) {
    return vendor::cub::DeviceRadixSort::SortPairs(memory, bytes, key_buffers, value_buffers,
                                                   static_cast<int>(count), 0, 8 * sizeof(Key),
                                                   peers.stream());
  });
  bring_back(peers, key_buffers, keys, count);
  bring_back(peers, value_buffers, values, count);
}

template <class T, class Predicate>
Index copy_if(GpuPeers& peers, const T* in, Index count, T* out, Predicate keeps) {
  Index* const kept = peers.pinned_result<Index>();
  peers.call_cub([&](void* memory, std::size_t& bytes) {
    return vendor::cub::DeviceSelect::If(memory, bytes, in, out, kept, static_cast<int>(count),
                                         keeps, peers.stream());
  });
  peers.fence();
  return *kept;
}

template <class T>
Index min_element(GpuPeers& peers, const T* values, Index count) {
#if ASSAY_CUB_SPLITS_ARG_MIN
  struct Least {
    T value;
    Index key;
  };
#else
  using Least = vendor::cub::KeyValuePair<int, T>;
#endif
  Least* const least = peers.pinned_result<Least>();
  peers.call_cub([&](void* memory, std::size_t& bytes) {
#if ASSAY_CUB_SPLITS_ARG_MIN
    return vendor::cub::DeviceReduce::ArgMin(memory, bytes, values, &least->value, &least->key,
                                             count, peers.stream());
#else
    return vendor::cub::DeviceReduce::ArgMin(memory, bytes, values, least, static_cast<int>(count),
                                             peers.stream());
#endif
  });
  peers.fence();
  return least->key;
}

template <class T>
T minimum(GpuPeers& peers, const T* values, Index count) {
  T* const least = peers.pinned_result<T>();
  peers.call_cub([&](void* memory, std::size_t& bytes) {
    return vendor::cub::DeviceReduce::Min(memory, bytes, values, least, static_cast<int>(count),
                                          peers.stream());
  });
  peers.fence();
  return *least;
}

template <class T>
void sum_into(GpuPeers& peers, const T* values, Index count, T* total) {
  peers.call_cub([&](void* memory, std::size_t& bytes) {
    return vendor::cub::DeviceReduce::Sum(memory, bytes, values, total, static_cast<int>(count),
                                          peers.stream());
  });
}

/// `counts` has an element to spare.
template <class T>
void offsets(GpuPeers& peers, const T* counts, Index count, T* out) {
  peers.call_cub([&](void* memory, std::size_t& bytes) {
    return vendor::cub::DeviceScan::ExclusiveSum(memory, bytes, counts, out,
                                                 static_cast<int>(count + 1), peers.stream());
  });
}

template <class T>
void histogram(GpuPeers& peers, const T* samples, Index count, int* bins, int bin_count) {
  peers.call_cub([&](void* memory, std::size_t& bytes) {
    return vendor::cub::DeviceHistogram::HistogramEven(memory, bytes, samples, bins, bin_count + 1,
                                                       0, bin_count, static_cast<int>(count),
                                                       peers.stream());
  });
}

/// So many neighbouring threads share a row of a few dozen entries.
inline constexpr int lanes_per_row = 8;

template <class T>
__global__ void multiply_kernel(const SparseMatrix matrix, const T* __restrict__ x,
                                T* __restrict__ y) {
  const Index row = (Index{blockIdx.x} * native_threads + threadIdx.x) / lanes_per_row;
  const int lane = threadIdx.x % lanes_per_row;
  T sum = 0;
  if (row < matrix.rows) {
    const Index end = matrix.starts[row + 1];
    for (Index k = matrix.starts[row] + lane; k < end; k += lanes_per_row) {
      sum += matrix.values[k] * x[matrix.columns[k]];
    }
  }
  for (int apart = lanes_per_row / 2; apart > 0; apart /= 2) {
    sum += vendor::shuffle_down(sum, apart, lanes_per_row);
  }
  if (row < matrix.rows && lane == 0) y[row] = sum;
}

template <class T>
void multiply(GpuPeers& peers, const SparseMatrix& matrix, const T* x, T* y) {
  vendor::launch("assay::native", peers.exec(), multiply_kernel<T>,
                 detail::ceil_div(matrix.rows * lanes_per_row, native_threads), native_threads,
                 matrix, x, y);
}

}  // namespace assay::bench::native
