#pragma once

// Loops over grids, and transposing, without Kokkos.

#include "native/host/grids.hpp"
#include "native/native.hpp"

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#include "native/gpu/grids.hpp"
#endif
#ifdef KOKKOS_ENABLE_SYCL
#include "native/sycl/grids.hpp"
#endif
