#pragma once

// STREAM's operations and arrays. Inputs are never written, so no number of runs can overflow them.

#include <limits>

#include "assay/bench.hpp"
#include "assay/bench/stream/kernel.hpp"

namespace assay::bench {

inline constexpr int stream_scalar = 3;

struct Set {
  static constexpr const char* name = "set";
  static constexpr int inputs = 0;
  KOKKOS_FUNCTION int operator()() const { return stream_scalar; }
  KOKKOS_FUNCTION static Index expected(Index /*a*/, Index /*b*/) { return 3; }
};

struct Copy {
  static constexpr const char* name = "copy";
  static constexpr int inputs = 1;
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a) const {
    return a;
  }
  KOKKOS_FUNCTION static Index expected(Index a, Index /*b*/) { return a; }
};

struct Scale {
  static constexpr const char* name = "scale";
  static constexpr int inputs = 1;
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a) const {
    return a * stream_scalar;
  }
  KOKKOS_FUNCTION static Index expected(Index a, Index /*b*/) { return a + a + a; }
};

struct Add {
  static constexpr const char* name = "add";
  static constexpr int inputs = 2;
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return a + b;
  }
  KOKKOS_FUNCTION static Index expected(Index a, Index b) { return a + b; }
};

struct Triad {
  static constexpr const char* name = "triad";
  static constexpr int inputs = 2;
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return a + b * stream_scalar;
  }
  KOKKOS_FUNCTION static Index expected(Index a, Index b) { return a + b + b + b; }
};

/// Fills as much of T's mantissa as leaves the triad exact.
template <class T>
struct StreamInput {
  int salt;
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return noise(i, salt, std::numeric_limits<T>::digits - 2);
  }
};

template <class T, class Op>
struct StreamExpected {
  KOKKOS_FUNCTION Index operator()(Index i) const {
    return Op::expected(StreamInput<T>{0}(i), StreamInput<T>{1}(i));
  }
};

template <class T, class Exec>
struct StreamData {
  Array<T, Exec> a, b, out;

  explicit StreamData(Index size)
      : a(make_array<T, Exec>("assay::stream::a", size, StreamInput<T>{0})),
        b(make_array<T, Exec>("assay::stream::b", size, StreamInput<T>{1})),
        out(make_array<T, Exec>("assay::stream::out", size, Poison<T>())) {}

  template <class Op>
  [[nodiscard]] Stream<T, Op> stream() const {
    return {Op(), static_cast<Index>(out.size()), out.data(), {a.data(), b.data()}};
  }
};

}  // namespace assay::bench
