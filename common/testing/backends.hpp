#pragma once

// The backends that are on, and the highest-ranked of them, on which the benchmarks run.

#include <assay/backend/spaces.hpp>

#include <tuple>
#include <type_traits>

namespace assay::suite {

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

/// Another project's build switches no backend on or off, and gets Kokkos's default.
using Backend =
    std::conditional_t<std::tuple_size_v<BackendList> == 1, Kokkos::DefaultExecutionSpace,
                       std::tuple_element_t<0, BackendList>>;

/// The threads that run on the host beside `Backend`, or `Backend` itself.
using HostBackend =
    std::conditional_t<detail::is_host<Backend>, Backend, Kokkos::DefaultHostExecutionSpace>;

}  // namespace assay::suite
