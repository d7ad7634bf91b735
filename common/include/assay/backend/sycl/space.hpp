#pragma once

#include <assay/detail/space_facts.hpp>

#if KOKKOS_VERSION < 40500
#error "assay needs Kokkos 4.5 or newer for SYCL: older ones have no Kokkos::SYCL."
#endif

template <>
struct assay::detail::SpaceFacts<Kokkos::SYCL> : UsualSpaceFacts<Kokkos::SYCL> {
  static QueueKey queue_key(const Kokkos::SYCL& exec) {
    return {0, reinterpret_cast<std::uintptr_t>(&exec.sycl_queue()), std::thread::id()};
  }
};
