#pragma once

// Values in a CPU's vector registers. For host code only.

#include <cstring>

namespace assay::detail {

/// Sixteen bytes: the width that every x86-64 and 64-bit Arm has.
template <class T>
struct VectorOf {};
template <>
struct VectorOf<float> {
  using type = float __attribute__((vector_size(16)));
};
template <>
struct VectorOf<double> {
  using type = double __attribute__((vector_size(16)));
};

template <class T>
using CpuVector = typename VectorOf<T>::type;

template <class T>
inline constexpr bool has_vector = requires { typename VectorOf<T>::type; };

template <class T>
inline constexpr int vector_lanes = 16 / sizeof(T);

template <class T>
[[gnu::always_inline]] inline CpuVector<T> load_vector(const T* first) {
  CpuVector<T> values;
  std::memcpy(&values, first, sizeof(values));
  return values;
}

/// Adds the upper half of `Count` vectors to the lower half until one is left.
template <int Count, int Stride = 1, class V>
[[gnu::always_inline]] inline V fold_vectors(const V* vectors) {
  if constexpr (Stride == Count) {
    return *vectors;
  } else {
    return fold_vectors<Count, 2 * Stride>(vectors) +
           fold_vectors<Count, 2 * Stride>(vectors + Stride);
  }
}

/// Products that can't be fused with a later addition.
template <class T>
[[gnu::always_inline]] inline CpuVector<T> rounded_products(const T* a, const T* b) {
  CpuVector<T> products = load_vector(a) * load_vector(b);
#if defined(__x86_64__)
  asm("" : "+x"(products));
#else
  asm("" : "+m"(products));
#endif
  return products;
}

}  // namespace assay::detail
