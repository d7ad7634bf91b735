#pragma once

// How the kernels of a soak tell of a wrong value.

#include <sched.h>
#include <Kokkos_Core.hpp>

#include <cstdint>

#include "assay/bench/trial.hpp"

namespace assay::bench::soak {

using Word = std::uint64_t;

enum class Part : std::uint8_t { main_memory, on_chip_memory, doubles, floats, atomics };

/// The multiprocessor or the core that runs the caller, or -1 if the backend can't tell.
KOKKOS_INLINE_FUNCTION int current_unit() {
#if defined(__CUDA_ARCH__)
  int unit = 0;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(unit));
  return unit;
#elif defined(__HIP_DEVICE_COMPILE__)
  return static_cast<int>(__smid());
#elif defined(__SYCL_DEVICE_ONLY__)
  return -1;
#else
  return sched_getcpu();
#endif
}

template <class Exec>
int count_units(const Exec& exec) {
  if constexpr (requires { exec.cuda_device_prop(); }) {
    return exec.cuda_device_prop().multiProcessorCount;
  } else if constexpr (requires { exec.hip_device_prop(); }) {
    return exec.hip_device_prop().multiProcessorCount;
  } else {
    return exec.concurrency();
  }
}

/// How many values of a pass were wrong, and the first that was seen.
struct WrongValues {
  Word count;
  Part part;
  int unit;
  /// The number of the word, the sum or the cell within its part.
  Index place;
  Word got, expected;
};

struct Witness {
  WrongValues* wrong;

  KOKKOS_FORCEINLINE_FUNCTION void check(Part part, Index place, Word got, Word expected) const {
    if (got == expected || Kokkos::atomic_fetch_add(&wrong->count, Word{1}) > 0) return;
    wrong->part = part;
    // All units add to a cell, so the one that reads it is not to blame.
    wrong->unit = part == Part::atomics ? -1 : current_unit();
    wrong->place = place;
    wrong->got = got;
    wrong->expected = expected;
  }
};

/// The kernels offer every value to a saboteur, through which the tests flip bits. This one is that
/// of a real soak.
struct Harmless {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Part /*part*/, Index /*place*/, int /*step*/,
                                              T& /*value*/) const {}
};

}  // namespace assay::bench::soak
