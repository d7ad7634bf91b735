#pragma once

#include "native/native.hpp"

namespace assay::bench::native {

template <class Peers>
inline constexpr bool has_unordered_sum = false;

/// Peers that have one overload it.
template <class Peers, class T>
T unordered_sum(Peers& peers, const T* values, Index count) = delete;

}  // namespace assay::bench::native

#ifdef KOKKOS_ENABLE_CUDA
#include "native/cuda/unordered_sum.hpp"
#endif
