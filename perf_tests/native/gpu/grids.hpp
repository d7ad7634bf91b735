#pragma once

#include "native/gpu/peers.hpp"

namespace assay::bench::native {

/// A block covers so many points of a grid. Each thread has a short column along z.
inline constexpr int block_x = 64;
inline constexpr int block_y = 4;
inline constexpr int block_z = 4;

template <class Body>
__global__ void points_kernel(int nx, int ny, int nz, const Body body) {
  const int x = blockIdx.x * block_x + threadIdx.x;
  const int y = blockIdx.y * block_y + threadIdx.y;
  if (x >= nx || y >= ny) return;
#pragma unroll
  for (int step = 0; step < block_z; ++step) {
    const int z = blockIdx.z * block_z + step;
    if (z < nz) body(x, y, z);
  }
}

template <class Body>
void for_each_point(GpuPeers& peers, int nx, int ny, int nz, const Body& body) {
  const dim3 blocks(detail::ceil_div(nx, block_x), detail::ceil_div(ny, block_y),
                    detail::ceil_div(nz, block_z));
  points_kernel<<<blocks, dim3(block_x, block_y), 0, peers.stream()>>>(nx, ny, nz, body);
  vendor::check_launch("assay::native::points");
}

inline constexpr int tile_edge = 32;
inline constexpr int tile_warps = 8;

template <class T>
__global__ void transpose_kernel(const T* __restrict__ in, int nx, int ny, T* __restrict__ out) {
  __shared__ T tile[tile_edge][tile_edge + 1];  // The spare column spreads a column over the banks.
  const int x0 = blockIdx.x * tile_edge;
  const int y0 = blockIdx.y * tile_edge;
  const int lane = threadIdx.x;
#pragma unroll
  for (int step = 0; step < tile_edge; step += tile_warps) {
    const int y = step + threadIdx.y;
    if (x0 + lane < nx && y0 + y < ny) tile[y][lane] = in[Index{y0 + y} * nx + x0 + lane];
  }
  __syncthreads();
#pragma unroll
  for (int step = 0; step < tile_edge; step += tile_warps) {
    const int x = step + threadIdx.y;
    if (x0 + x < nx && y0 + lane < ny) out[Index{x0 + x} * ny + y0 + lane] = tile[lane][x];
  }
}

inline void transpose(GpuPeers& peers, const double* in, int nx, int ny, double* out) {
  const dim3 blocks(detail::ceil_div(nx, tile_edge), detail::ceil_div(ny, tile_edge));
  transpose_kernel<<<blocks, dim3(tile_edge, tile_warps), 0, peers.stream()>>>(in, nx, ny, out);
  vendor::check_launch("assay::native::transpose");
}

}  // namespace assay::bench::native
