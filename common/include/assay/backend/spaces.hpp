#pragma once

// Defines SpaceFacts for every execution space of this Kokkos.

#include <assay/detail/space_facts.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <assay/backend/cuda/space.hpp>
#endif
#ifdef KOKKOS_ENABLE_HIP
#include <assay/backend/hip/space.hpp>
#endif
#ifdef KOKKOS_ENABLE_SYCL
#include <assay/backend/sycl/space.hpp>
#endif

namespace assay::detail {

template <class Exec>
struct SpaceFacts : UsualSpaceFacts<Exec> {};

#ifdef KOKKOS_ENABLE_HPX
template <>
struct SpaceFacts<Kokkos::Experimental::HPX> : UsualSpaceFacts<Kokkos::Experimental::HPX> {
  static constexpr bool is_synchronous = false;
};
#endif

}  // namespace assay::detail
