#pragma once

// Loops over grids, and transposing, without Kokkos.

#include "native/host/grids.hpp"
#include "native/native.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include "native/cuda/grids.hpp"
#endif
