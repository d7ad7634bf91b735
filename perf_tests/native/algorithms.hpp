#pragma once

// Sorting, selecting, searching, counting and sparse products, without Kokkos.

#include "native/host/algorithms.hpp"
#include "native/native.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include "native/cuda/algorithms.hpp"
#endif
