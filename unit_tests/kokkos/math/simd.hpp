#pragma once

#include <Kokkos_SIMD.hpp>

#include "kokkos/math/closeness.hpp"

namespace assay::test::math {

namespace vectors = Kokkos::Experimental;

#if KOKKOS_VERSION >= 40600
template <class T>
using Simd = vectors::simd<T>;
#else
template <class T>
using Simd = vectors::native_simd<T>;
#endif

template <class T>
struct Generator {
  const T* values;
  KOKKOS_FUNCTION T operator()(std::size_t lane) const { return values[lane]; }
};

template <class T, class V = Simd<T>>
V vector_of(const std::vector<T>& values) {
  return V(Generator<T>{values.data()});
}

template <class V>
std::vector<typename V::value_type> lanes_of(const V& vector) {
  std::vector<typename V::value_type> lanes(V::size());
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] = vector[lane];
  return lanes;
}

}  // namespace assay::test::math
