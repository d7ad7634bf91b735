#pragma once

// Numbers of 4 or 8 bytes in AVX2's vectors, whose two halves of 16 bytes shuffle on their own.
// Call these only from a function that is compiled for AVX2.

#include <assay/backend/cpu/widest_vectors.hpp>

#include <cstring>
#include <type_traits>

#ifdef ASSAY_KNOWS_X86_MODELS

#define ASSAY_AVX2_INLINE [[gnu::target("avx2"), gnu::always_inline]] inline

namespace assay::backend::cpu::avx2 {

/// Shuffles move bits, so floats stand for every type of 4 bytes, and doubles for every one of 8.
template <int Bytes, class T>
using Register = std::conditional_t<sizeof(T) == 4, typename VectorsOf<Bytes>::Floats,
                                    typename VectorsOf<Bytes>::Doubles>;

template <class T>
using Half = Register<16, T>;
template <class T>
using Whole = Register<32, T>;

template <class T>
inline constexpr int half_lanes = 16 / sizeof(T);

template <class Vector, class T>
ASSAY_AVX2_INLINE Vector load(const T* first) {
  Vector values;
  std::memcpy(&values, first, sizeof(values));
  return values;
}

/// If it `Streams`, the address must be a multiple of 32, and its cache line is not read first.
template <bool Streams, class T>
ASSAY_AVX2_INLINE void store(T* first, Whole<T> values) {
  if constexpr (Streams) {
    using Stored = T[2 * half_lanes<T>];
    asm("vmovntps %1, %0" : "=m"(*reinterpret_cast<Stored*>(first)) : "x"(values));
  } else {
    std::memcpy(first, &values, sizeof(values));
  }
}

/// The lower half for a `Which` of 0, and the upper for 1.
template <int Which, class T>
ASSAY_AVX2_INLINE Half<T> half_of(Whole<T> v) {
  constexpr int first = Which * half_lanes<T>;
  if constexpr (sizeof(T) == 4) {
    return Half<T>{v[first], v[first + 1], v[first + 2], v[first + 3]};
  } else {
    return Half<T>{v[first], v[first + 1]};
  }
}

template <class T>
ASSAY_AVX2_INLINE Whole<T> from_halves(Half<T> lower, Half<T> upper) {
  if constexpr (sizeof(T) == 4) {
    return Whole<T>{lower[0], lower[1], lower[2], lower[3], upper[0], upper[1], upper[2], upper[3]};
  } else {
    return Whole<T>{lower[0], lower[1], upper[0], upper[1]};
  }
}

ASSAY_AVX2_INLINE void split_evens_from_odds(Whole<float>& first, Whole<float>& second) {
  const Whole<float> a = first, b = second;
  first = Whole<float>{a[0], a[2], b[0], b[2], a[4], a[6], b[4], b[6]};
  second = Whole<float>{a[1], a[3], b[1], b[3], a[5], a[7], b[5], b[7]};
}

/// Transposes the square of values in the vectors' lower halves, and that in their upper halves.
ASSAY_AVX2_INLINE void transpose(Whole<double> (&v)[2]) {
  const Whole<double> a = v[0], b = v[1];
  v[0] = Whole<double>{a[0], b[0], a[2], b[2]};
  v[1] = Whole<double>{a[1], b[1], a[3], b[3]};
}

ASSAY_AVX2_INLINE void transpose(Whole<float> (&v)[4]) {
  split_evens_from_odds(v[0], v[1]);
  split_evens_from_odds(v[2], v[3]);
  split_evens_from_odds(v[0], v[2]);
  split_evens_from_odds(v[1], v[3]);
}

// nvcc does not know GCC's pragma, but hands it on to the host's compiler.
#ifdef __NVCC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress unrecognized_gcc_pragma
#endif

/// Joins each lane of `left` with that of `right`, by the problem's operator.
template <class Problem, class Vector, class T = typename Problem::Value>
ASSAY_AVX2_INLINE Vector join_lanes(const Problem& problem, Vector left, Vector right) {
  constexpr int lanes = sizeof(Vector) / sizeof(T);
  T lefts[lanes], rights[lanes];
  std::memcpy(lefts, &left, sizeof(left));
  std::memcpy(rights, &right, sizeof(right));
  // GCC turns a choice, such as that of a maximum, into vector code only while it is in a loop.
#pragma GCC unroll 1
  for (int lane = 0; lane < lanes; ++lane) lefts[lane] = problem.join(lefts[lane], rights[lane]);
  return load<Vector>(lefts);
}

/// Sets the sign bit in each lane of `marks` where a sum of signed integers has wrapped round on
/// its way from `before` to `after`.
template <class T>
ASSAY_AVX2_INLINE void mark_overflows(Whole<T> before, Whole<T> after, Whole<T>& marks) {
  using Bits = std::make_unsigned_t<T>;
  constexpr int lanes = 2 * half_lanes<T>;
  Bits from[lanes], to[lanes], signs[lanes];
  std::memcpy(from, &before, sizeof(before));
  std::memcpy(to, &after, sizeof(after));
  std::memcpy(signs, &marks, sizeof(marks));
#pragma GCC unroll 1
  for (int lane = 0; lane < lanes; ++lane)
    signs[lane] |= (from[lane] ^ to[lane]) & ((to[lane] - from[lane]) ^ to[lane]);
  marks = load<Whole<T>>(signs);
}

#ifdef __NVCC__
#pragma nv_diagnostic pop
#endif

}  // namespace assay::backend::cpu::avx2

#endif
