#pragma once

#include "native/host/peers.hpp"

namespace assay::bench::native {

/// Calls `body(x, y, z)` for each point of a grid in which x is contiguous.
template <class Body>
void for_each_point(HostPeers& peers, int nx, int ny, int nz, const Body& body) {
  peers.for_each(Index{ny} * nz, [=](Index line) {
    const auto y = static_cast<int>(line % ny);
    const auto z = static_cast<int>(line / ny);
    ASSAY_OMP(omp simd)
    for (int x = 0; x < nx; ++x) body(x, y, z);
  });
}

/// `in` has `ny` lines of `nx` elements, and `out` gets `nx` lines of `ny`.
inline void transpose(HostPeers& peers, const double* in, int nx, int ny, double* out) {
  constexpr Index edge = 64;
  const Index tiles_down = detail::ceil_div(ny, edge);
  peers.for_each(detail::ceil_div(nx, edge) * tiles_down, [=](Index tile) {
    const Index x0 = tile / tiles_down * edge;
    const Index y0 = tile % tiles_down * edge;
    const Index width = detail::lesser(edge, nx - x0);
    const Index height = detail::lesser(edge, ny - y0);
    // Lines that are a power of two apart would evict one another from the cache, but not these.
    double buffer[edge][edge + 1];
    for (Index y = 0; y < height; ++y) {
      for (Index x = 0; x < width; ++x) buffer[y][x] = in[(y0 + y) * nx + x0 + x];
    }
    for (Index x = 0; x < width; ++x) {
      for (Index y = 0; y < height; ++y) out[(x0 + x) * ny + y0 + y] = buffer[y][x];
    }
  });
}

}  // namespace assay::bench::native
