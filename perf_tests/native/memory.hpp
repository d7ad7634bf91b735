#pragma once

// Allocating and copying, without Kokkos.

#include "native/host/memory.hpp"
#include "native/native.hpp"

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#include "native/gpu/memory.hpp"
#endif
#ifdef KOKKOS_ENABLE_SYCL
#include "native/sycl/memory.hpp"
#endif
