#pragma once

#include <assay/detail/space_facts.hpp>

template <>
struct assay::detail::SpaceFacts<Kokkos::SYCL> : UsualSpaceFacts<Kokkos::SYCL> {
  static QueueKey queue_key(const Kokkos::SYCL& exec) {
    return {0, reinterpret_cast<std::uintptr_t>(&exec.sycl_queue()), std::thread::id()};
  }
};
