#pragma once

// The benchmarks' peers: code that does a row's job without Kokkos, on the same hardware. This is
// the one place where an execution space gets them.

#include <Kokkos_Core.hpp>

#include "native/host/peers.hpp"

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#include "native/gpu/peers.hpp"
#endif
#ifdef KOKKOS_ENABLE_SYCL
#include "native/sycl/peers.hpp"
#endif

namespace assay::bench {

/// For a backend that has no native rows.
struct NoPeers {
  static constexpr bool exists = false;
  static constexpr bool has_scan = false;

  template <class Exec>
  explicit NoPeers(const Exec& /*exec*/) {}
};

template <class Exec>
struct PeersOf {
  static_assert(sizeof(Exec) == 0,
                "assay has chosen no peers for this execution space. Add it to native/native.hpp, "
                "where NoPeers is a valid choice.");
};

#ifdef KOKKOS_ENABLE_CUDA
template <>
struct PeersOf<Kokkos::Cuda> : std::type_identity<GpuPeers> {};
#endif
#ifdef KOKKOS_ENABLE_HIP
template <>
struct PeersOf<Kokkos::HIP> : std::type_identity<GpuPeers> {};
#endif
#ifdef KOKKOS_ENABLE_SYCL
template <>
struct PeersOf<Kokkos::SYCL> : std::type_identity<SyclPeers> {};
#endif
#ifdef KOKKOS_ENABLE_OPENMP
template <>
struct PeersOf<Kokkos::OpenMP> : std::type_identity<HostPeers> {};
#endif
#ifdef KOKKOS_ENABLE_THREADS
template <>
struct PeersOf<Kokkos::Threads> : std::type_identity<StandardLibraryPeers> {};
#endif
#ifdef KOKKOS_ENABLE_SERIAL
template <>
struct PeersOf<Kokkos::Serial> : std::type_identity<HostPeers> {};
#endif

/// With `has_scan`, it has inclusive_scan. With `exists`, it has all that HostPeers has, and the
/// other headers of this folder have functions that take it.
template <class Exec>
using Native = typename PeersOf<Exec>::type;

}  // namespace assay::bench
