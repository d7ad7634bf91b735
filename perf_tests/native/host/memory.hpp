#pragma once

#include <algorithm>
#include <memory>

#include "native/host/peers.hpp"

namespace assay::bench::native {

/// Memory that is not initialized.
inline std::shared_ptr<double[]> allocate(HostPeers& /*peers*/, Index count) {
  return std::shared_ptr<double[]>(new double[count]);
}

/// Either array may be the host's or the device's.
inline void copy(HostPeers& peers, const double* from, Index count, double* to) {
  peers.for_each_share(count, [=](Index /*thread*/, Index begin, Index end) {
    std::copy(from + begin, from + end, to + begin);
  });
}

}  // namespace assay::bench::native
