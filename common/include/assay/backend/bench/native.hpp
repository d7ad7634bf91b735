#pragma once

#include <assay/backend/bench/native_host.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <assay/backend/cuda/bench_native.hpp>
#endif
