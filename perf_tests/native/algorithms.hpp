#pragma once

// Sorting, selecting, searching, counting and sparse products, without Kokkos.

#include "native/host/algorithms.hpp"
#include "native/native.hpp"

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#include "native/gpu/algorithms.hpp"
#endif
#ifdef KOKKOS_ENABLE_SYCL
#include "native/sycl/algorithms.hpp"
#endif
