#pragma once

// Between a test's vectors and a backend's views.

#include <Kokkos_Core.hpp>

#include <cmath>
#include <cstdint>
#include <random>
#include <vector>

namespace assay::test {

template <class Data, class Exec, class Layout = Kokkos::LayoutRight>
using ViewOn = Kokkos::View<Data, Layout, Exec>;

template <class T>
using HostSpan = Kokkos::View<T*, Kokkos::LayoutRight, Kokkos::HostSpace,
                              Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

template <class Exec, class T>
ViewOn<T*, Exec> to_device(const std::vector<T>& values) {
  const ViewOn<T*, Exec> view(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::test::values"), values.size());
  Kokkos::deep_copy(view, HostSpan<const T>(values.data(), values.size()));
  return view;
}

/// All the memory that a view spans, in the order of its addresses.
template <class View, class T = typename View::non_const_value_type>
std::vector<T> to_host(const View& view) {
  std::vector<T> values(view.span());
  using Span = Kokkos::View<const T*, Kokkos::LayoutRight, typename View::memory_space,
                            Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  Kokkos::deep_copy(HostSpan<T>(values.data(), values.size()), Span(view.data(), view.span()));
  return values;
}

template <class T, class Function>
std::vector<T> tabulate(std::int64_t count, const Function& of_index) {
  std::vector<T> values;
  values.reserve(count);
  for (std::int64_t i = 0; i < count; ++i) values.push_back(static_cast<T>(of_index(i)));
  return values;
}

/// Of both signs and many magnitudes, so that the bits of their sum show the order of adding.
template <class T>
std::vector<T> rough_values(std::int64_t count, unsigned seed = 1) {
  std::minstd_rand random(seed);
  return tabulate<T>(count, [&](std::int64_t /*i*/) {
    const double fraction = static_cast<double>(random()) / std::minstd_rand::max() - 0.5;
    return std::ldexp(fraction, static_cast<int>(random() % 16));
  });
}

}  // namespace assay::test
