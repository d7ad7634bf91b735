#pragma once

#include <memory>
#include <new>

#include "native/sycl/peers.hpp"

namespace assay::bench::native {

inline std::shared_ptr<double[]> allocate(SyclPeers& peers, Index count) {
  double* const memory = sycl::malloc_device<double>(count, peers.queue());
  if (memory == nullptr) throw std::bad_alloc();
  return {memory, [queue = peers.queue()](double* used) mutable {
            queue.wait();  // sycl::free does not wait for the kernels that use the memory.
            sycl::free(used, queue);
          }};
}

template <class T>
void copy(SyclPeers& peers, const T* from, Index count, T* to) {
  peers.queue().copy(from, to, count);
}

}  // namespace assay::bench::native
