#pragma once

#include <assay/detail/stop.hpp>

#include <sstream>
#include <stdexcept>
#include <string>

namespace assay::detail {

template <class... Parts>
[[gnu::cold]] std::string message_of(const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  return message.str();
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void abort_on_host(Parts... parts) {
  Kokkos::abort(message_of(parts...).c_str());
}

/// Refuses misuse of a call that only the host makes.
template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void refuse(const Parts&... parts) {
  throw std::invalid_argument(message_of(parts...));
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void throw_unless_threads_would_hang(Parts... parts) {
  if (may_be_in_threads_kernel()) abort_on_host(parts...);
  refuse(parts...);
}

/// Refuses misuse of a call that kernels may make too: throws the whole message on the host, and
/// aborts with its start on a device.
template <class... Parts>
KOKKOS_FORCEINLINE_FUNCTION void refuse_anywhere(const char* start,
                                                 [[maybe_unused]] Parts... parts) {
  KOKKOS_IF_ON_HOST((throw_unless_threads_would_hang(start, parts...);))
  KOKKOS_IF_ON_DEVICE((stop(start);))
}

/// Refuses misuse of a call that only kernels make. It aborts on the host too, since nobody can
/// catch what a kernel throws, and the Threads backend hangs after it.
template <class... Parts>
KOKKOS_FORCEINLINE_FUNCTION void refuse_in_kernel(const char* start,
                                                  [[maybe_unused]] Parts... parts) {
  KOKKOS_IF_ON_HOST((abort_on_host(start, parts...);))
  KOKKOS_IF_ON_DEVICE((stop(start);))
}

/// Always on the host; on a device, only if Kokkos checks its own indices.
KOKKOS_FORCEINLINE_FUNCTION constexpr bool checks_indices() {
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
  return true;
#else
  KOKKOS_IF_ON_HOST((return true;))
  KOKKOS_IF_ON_DEVICE((return false;))
#endif
}

template <class Exec, class View>
constexpr void require_accessible() {
  static_assert(Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible,
                "assay: the execution space cannot reach this view's memory.");
}

}  // namespace assay::detail
