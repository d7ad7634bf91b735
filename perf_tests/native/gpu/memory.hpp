#pragma once

#include <memory>

#include "native/gpu/peers.hpp"

namespace assay::bench::native {

inline std::shared_ptr<double[]> allocate(GpuPeers& peers, Index count) {
  return vendor::allocate(peers.exec(), count);
}

template <class T>
void copy(GpuPeers& peers, const T* from, Index count, T* to) {
  vendor::copy(peers.stream(), from, count * sizeof(T), to);
}

}  // namespace assay::bench::native
