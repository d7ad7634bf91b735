#pragma once

// Multiply-adds in the widest vectors that this CPU has, whichever CPU the program was built for.

namespace assay::bench::native {

/// Twelve vectors of 64 bytes: enough chains to keep any core's multipliers busy.
template <class T>
inline constexpr int fma_block = 12 * 64 / static_cast<int>(sizeof(T));

/// One round takes x to (x * up + shift) * down + shift.
template <class T>
struct FmaRounds {
  int count;
  T up, down, shift;
};

/// Takes each of the `fma_block<T>` values at `in` through all rounds, to `out`.
void fma_on_this_cpu(const FmaRounds<double>& rounds, const double* in, double* out);
void fma_on_this_cpu(const FmaRounds<float>& rounds, const float* in, float* out);

}  // namespace assay::bench::native
