#pragma once

#include "native/sycl/peers.hpp"

namespace assay::bench::native {

/// A grid in which neighbouring work-items differ in x, which is SYCL's last dimension.
inline sycl::nd_range<3> groups_over(Index nx, Index ny, Index nz, Index group_x, Index group_y) {
  return {sycl::range<3>(nz, detail::round_up(ny, group_y), detail::round_up(nx, group_x)),
          sycl::range<3>(1, group_y, group_x)};
}

template <class Body>
void for_each_point(SyclPeers& peers, int nx, int ny, int nz, const Body& body) {
  const CopiedAsBytes<Body> copied{body};
  peers.queue().parallel_for(groups_over(nx, ny, nz, 64, 4), [=](sycl::nd_item<3> item) {
    const auto x = static_cast<int>(item.get_global_id(2));
    const auto y = static_cast<int>(item.get_global_id(1));
    if (x < nx && y < ny) copied.body(x, y, static_cast<int>(item.get_global_id(0)));
  });
}

inline void transpose(SyclPeers& peers, const double* in, int nx, int ny, double* out) {
  constexpr int edge = 16;
  peers.queue().submit([&](sycl::handler& commands) {
    // The spare column spreads a column over the banks.
    const sycl::local_accessor<double, 2> tile(sycl::range<2>(edge, edge + 1), commands);
    commands.parallel_for(groups_over(nx, ny, 1, edge, edge), [=](sycl::nd_item<3> item) {
      const auto x0 = static_cast<Index>(item.get_group(2)) * edge;
      const auto y0 = static_cast<Index>(item.get_group(1)) * edge;
      const auto fast = static_cast<int>(item.get_local_id(2));
      const auto slow = static_cast<int>(item.get_local_id(1));
      if (x0 + fast < nx && y0 + slow < ny) tile[slow][fast] = in[(y0 + slow) * nx + x0 + fast];
      sycl::group_barrier(item.get_group());
      if (x0 + slow < nx && y0 + fast < ny) out[(x0 + slow) * ny + y0 + fast] = tile[fast][slow];
    });
  });
}

}  // namespace assay::bench::native
