#pragma once

#include <Kokkos_Core.hpp>

#include <cstdint>
#include <ostream>
#include <vector>

#include "support/views.hpp"

namespace assay::test {

/// The map x -> ax + b. Composing maps is associative, even as they wrap, but does not commute.
struct Affine {
  std::uint32_t a;
  std::uint32_t b;

  friend bool operator==(const Affine&, const Affine&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Affine& map) {
    return out << "(" << map.a << "," << map.b << ")";
  }
};

struct Compose {
  KOKKOS_FUNCTION Affine operator()(const Affine& first, const Affine& then) const {
    return {then.a * first.a, then.a * first.b + then.b};
  }
};

/// With odd factors, so that no map forgets those before it.
inline std::vector<Affine> affine_maps(std::int64_t count, unsigned seed = 1) {
  std::minstd_rand random(seed);
  return tabulate<Affine>(count, [&](std::int64_t /*i*/) {
    return Affine{static_cast<std::uint32_t>(random() | 1), static_cast<std::uint32_t>(random())};
  });
}

/// An affine map in the halves of an unsigned number: numbers take paths of their own.
struct ComposeHalves {
  template <class T>
  KOKKOS_FUNCTION T operator()(T first, T then) const {
    constexpr int half = 4 * sizeof(T);
    const T factor = then >> half;
    return (factor * (first >> half)) << half | ((factor * first + then) & ~T{0} >> half);
  }
};

template <class T>
std::vector<T> maps_in_halves(std::int64_t count) {
  constexpr int half = 4 * sizeof(T);
  const std::vector<Affine> maps = affine_maps(count);
  return tabulate<T>(
      count, [&](std::int64_t i) { return T{maps[i].a} << half | (maps[i].b & ~T{0} >> half); });
}

template <class T, class Op>
std::vector<T> scanned(std::vector<T> values, const Op& op) {
  for (std::size_t i = 1; i < values.size(); ++i) values[i] = op(values[i - 1], values[i]);
  return values;
}

}  // namespace assay::test
