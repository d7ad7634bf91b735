#pragma once

// A host thread's floating-point environment: its rounding mode, whether it flushes subnormal
// numbers to zero, and its traps. Each thread has its own, and a GPU has none to change.

#include <Kokkos_Core.hpp>

#include <cfenv>
#include <cstdint>
#include <limits>

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
// A device's compiler reads the host's functions too, but not the host's assembly language.
#elif defined(__x86_64__)
#define ASSAY_HAS_MXCSR
#elif defined(__aarch64__)
#define ASSAY_HAS_FPCR
#endif

namespace assay::detail {

enum class Environment {
  callers,   ///< Whatever the thread has.
  standard,  ///< Rounding to nearest, with subnormal numbers. Exceptions reach the caller.
  quiet      ///< The same for floats and doubles, but no exception traps or sets a flag.
};

/// Whether this thread rounds to nearest and keeps subnormal numbers. For host code only.
inline bool has_standard_environment() {
#if defined(ASSAY_HAS_MXCSR)
  constexpr std::uint32_t rounding_and_flushing = 0xE040;  // RC, FTZ and DAZ.
  std::uint32_t control = 0;
  asm volatile("stmxcsr %0" : "=m"(control));
  return (control & rounding_and_flushing) == 0;
#elif defined(ASSAY_HAS_FPCR)
  constexpr std::uint64_t rounding_and_flushing = 0x1C00001;  // RMode, FZ and FIZ.
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return (control & rounding_and_flushing) == 0;
#else
  const volatile double smallest = std::numeric_limits<double>::denorm_min();
  return std::fegetround() == FE_TONEAREST && smallest + smallest != 0;
#endif
}

/// The same, asked only after the instructions that compute `result`.
template <class Real>
bool was_computed_as_standard(Real result) {
  asm volatile("" : : "g"(result));
  return has_standard_environment();
}

/// Makes the compiler finish `value`, and all that it points to. It knows nothing of environments,
/// and could otherwise put off the last additions until the environment has changed back.
template <class T>
void finish(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

/// Gives a host thread an environment until the end of the scope.
class EnvironmentScope {
 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit EnvironmentScope([[maybe_unused]] Environment wanted) {
    KOKKOS_IF_ON_HOST((if (is_needed(wanted)) {
      enter(wanted, saved_);
      entered_ = wanted;
    }))
  }
  EnvironmentScope(const EnvironmentScope&) = delete;
  EnvironmentScope& operator=(const EnvironmentScope&) = delete;

  KOKKOS_FORCEINLINE_FUNCTION ~EnvironmentScope() {
    KOKKOS_IF_ON_HOST((if (entered_ != Environment::callers) leave(entered_, saved_);))
  }

  /// Returns a result of the scope, which is then sure to have been computed in it.
  template <class T>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T finished(const T& result) const {
    KOKKOS_IF_ON_HOST((if (entered_ != Environment::callers) finish(T(result));))
    return result;
  }

 private:
  struct Saved {
    std::fenv_t whole;
    std::uint32_t mxcsr;
  };

  static bool is_needed(Environment wanted) {
    return wanted == Environment::quiet ||
           (wanted == Environment::standard && !has_standard_environment());
  }

  // Every exact sum is quiet, so on x86 it sets only the register that floats and doubles obey.
  // fesetenv sets the x87 unit too, which takes as long as a short sum.
  [[gnu::noinline]] static void enter([[maybe_unused]] Environment wanted, Saved& saved) {
#ifdef ASSAY_HAS_MXCSR
    if (wanted == Environment::quiet) {
      const std::uint32_t all_masked = 0x1F80;
      asm volatile("stmxcsr %0" : "=m"(saved.mxcsr));
      asm volatile("ldmxcsr %0" : : "m"(all_masked) : "memory");
      return;
    }
#endif
    std::fegetenv(&saved.whole);
    std::fesetenv(FE_DFL_ENV);
  }

  [[gnu::noinline]] static void leave(Environment entered, const Saved& saved) {
    if (entered == Environment::standard) {
      std::feupdateenv(&saved.whole);
      return;
    }
#ifdef ASSAY_HAS_MXCSR
    asm volatile("ldmxcsr %0" : : "m"(saved.mxcsr) : "memory");
#else
    std::fesetenv(&saved.whole);
#endif
  }

  [[maybe_unused]] Environment entered_ = Environment::callers;
  [[maybe_unused]] Saved saved_;
};

}  // namespace assay::detail

#undef ASSAY_HAS_MXCSR
#undef ASSAY_HAS_FPCR
