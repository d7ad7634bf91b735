#pragma once

// Allocating and copying, without Kokkos.

#include "native/host/memory.hpp"
#include "native/native.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include "native/cuda/memory.hpp"
#endif
