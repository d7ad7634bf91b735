#pragma once

// Kernels in another file than their callers, with hidden symbols. If Kokkos is made of shared
// libraries, so is this, as in an application whose parts all use Kokkos.

#include <Kokkos_Core.hpp>

#include <string_view>

namespace assay::test {

template <class Exec>
struct OtherLibrary {
  using Counts = Kokkos::View<std::int64_t*, Exec>;

  /// Adds each index below `length` to `counts(index % counts.size())`, through a ScatterView.
  void (*scatter)(const Exec& instance, Counts counts, std::int64_t length);
  /// Adds 1 to the sum `length` times, with atomics that need Kokkos's locks.
  void (*add_under_locks)(const Exec& instance, Kokkos::complex<double>* sum, std::int64_t length);
  Counts (*allocate)(std::size_t size);
  /// The size of a UniqueToken, which comes from Kokkos's own count of threads.
  int (*tokens)();
  /// The program of the known defect that needs hidden symbols.
  bool (*is_right)(bool meets_defect);
};

/// The OtherLibrary of a backend. It is the one symbol that is not hidden: any with a type of
/// Kokkos in its name would be.
__attribute__((visibility("default"))) const void* other_library(std::string_view backend);

template <class Exec>
const OtherLibrary<Exec>& other_library_for() {
  return *static_cast<const OtherLibrary<Exec>*>(other_library(Exec::name()));
}

}  // namespace assay::test
