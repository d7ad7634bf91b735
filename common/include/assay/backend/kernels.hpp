#pragma once

// The one place where an execution space gets its kernels.

#include <assay/backend/cpu/kernels.hpp>
#include <assay/backend/spaces.hpp>
#include <assay/detail/gpu_kernels.hpp>
#include <assay/detail/portable_kernels.hpp>

#if defined(KOKKOS_ENABLE_CUDA) && !defined(ASSAY_PORTABLE)
#include <assay/backend/cuda/kernels.hpp>
#endif

namespace assay::backend {

/// Has the members of detail::PortableKernels.
template <class Exec>
struct Kernels {
  static_assert(sizeof(Exec) == 0,
                "assay has chosen no kernels for this execution space. Add it to "
                "<assay/backend/kernels.hpp>, where the portable ones are a valid choice.");
};

template <class Exec>
  requires detail::is_synchronous<Exec>
struct Kernels<Exec> : cpu::Kernels {};

#if defined(KOKKOS_ENABLE_CUDA) && defined(ASSAY_PORTABLE)
template <>
struct Kernels<Kokkos::Cuda> : detail::GpuKernels {};
#elif defined(KOKKOS_ENABLE_CUDA)
template <>
struct Kernels<Kokkos::Cuda> : cuda::Kernels {};
#endif

#ifdef KOKKOS_ENABLE_HIP
template <>
struct Kernels<Kokkos::HIP> : detail::GpuKernels {};
#endif

#ifdef KOKKOS_ENABLE_SYCL
template <>
struct Kernels<Kokkos::SYCL> : detail::GpuKernels {};
#endif

#ifdef KOKKOS_ENABLE_HPX
template <>
struct Kernels<Kokkos::Experimental::HPX> : detail::PortableKernels {};
#endif

#ifdef KOKKOS_ENABLE_OPENACC
template <>
struct Kernels<Kokkos::Experimental::OpenACC> : detail::PortableKernels {};
#endif

#ifdef KOKKOS_ENABLE_OPENMPTARGET
template <>
struct Kernels<Kokkos::Experimental::OpenMPTarget> : detail::PortableKernels {};
#endif

}  // namespace assay::backend
