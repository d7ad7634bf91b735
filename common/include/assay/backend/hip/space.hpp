#pragma once

#include <assay/detail/space_facts.hpp>

template <>
struct assay::detail::SpaceFacts<Kokkos::HIP> : UsualSpaceFacts<Kokkos::HIP> {
  static constexpr int warp_size = 64;

  static QueueKey queue_key(const Kokkos::HIP& exec) {
    return {exec.hip_device(), reinterpret_cast<std::uintptr_t>(exec.hip_stream()),
            std::this_thread::get_id()};
  }
};
