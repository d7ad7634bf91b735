#pragma once

// The backends that are on, and the highest-ranked of them, on which the benchmarks run.

#include <Kokkos_Core.hpp>

#include <tuple>

namespace assay::perf {

/// In Kokkos's order. The closing void lets every line end with a comma.
using BackendList = std::tuple<
#ifdef ASSAY_ENABLE_CUDA
    Kokkos::Cuda,
#endif
#ifdef ASSAY_ENABLE_HIP
    Kokkos::HIP,
#endif
#ifdef ASSAY_ENABLE_SYCL
    Kokkos::SYCL,
#endif
#ifdef ASSAY_ENABLE_OPENMP
    Kokkos::OpenMP,
#endif
#ifdef ASSAY_ENABLE_THREADS
    Kokkos::Threads,
#endif
#ifdef ASSAY_ENABLE_SERIAL
    Kokkos::Serial,
#endif
    void>;

using Backend = std::tuple_element_t<0, BackendList>;

}  // namespace assay::perf
