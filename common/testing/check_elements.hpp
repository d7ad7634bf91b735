#pragma once

// Spoiling an array before an operation, and checking every element after it.

#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

#include "assay/testing/each_position.hpp"
#include "assay/testing/elements.hpp"
#include "assay/testing/inputs.hpp"
#include "assay/testing/unwritten.hpp"

namespace assay::suite {

/// Gives every index NaN or, for integers, a value that is no end of the type and no bit pattern.
template <class T>
struct Poison {
  static constexpr T unusual() {
    if constexpr (std::is_integral_v<T>) {
      constexpr auto highest = static_cast<std::uint64_t>(std::numeric_limits<T>::max());
      return static_cast<T>(highest - highest / 11 * 3);
    } else {
      return std::numeric_limits<T>::quiet_NaN();
    }
  }

  T value = unusual();

  template <class... Each>
  KOKKOS_FUNCTION T operator()(Each... /*indices*/) const {
    return value;
  }
};

/// For an output whose right values are not known, as those of atomics. Where they are,
/// mark_all_unwritten chooses a mark that differs from each.
template <class Exec = Backend, class View>
void poison(const View& view) {
  fill<Exec>(view, Poison<typename View::value_type>());
}

/// What a kernel tells the host of a wrong element.
struct Evidence {
  SplitNumber value, expected;
  bool is_unwritten = false;
};

/// Holds elements against `expected`, which may read device memory, so that only kernels call it.
template <class Out, class Expected>
struct Comparison {
  using T = typename Out::Value;

  Out out;
  Expected expected;
  Tolerance tolerance;
  /// Whether mark_all_unwritten came before the operation.
  bool was_marked = false;

  [[nodiscard]] KOKKOS_FUNCTION bool is_right(Index position) const {
    const auto indices = out.box[position];
    const T value = out[indices];  // Through a reference, nvcc would load its bits byte by byte.
    const auto wanted = value_at(expected, indices);
    if (is_identical(value, wanted)) [[likely]] {
      return true;
    }
    if constexpr (WholeNumber<T>) {  // A tolerance may be so wide that no integer lies outside it.
      if (was_marked && is_unwritten(value, wanted, tolerance)) return false;
    }
    return is_close(value, wanted, tolerance);
  }

  [[nodiscard]] KOKKOS_FUNCTION Evidence evidence(Index position) const {
    const auto indices = out.box[position];
    const auto wanted = value_at(expected, indices);
    return {split(out[indices]), split(wanted),
            was_marked && is_unwritten(out[indices], wanted, tolerance)};
  }
};

template <class Out>
struct MarkReals {
  Out out;

  KOKKOS_FUNCTION void operator()(Index position) const { mark_unwritten(out[out.box[position]]); }
};

template <class Compare>
struct MarkIntegers {
  Compare compare;

  KOKKOS_FUNCTION void operator()(Index position) const {
    const auto indices = compare.out.box[position];
    compare.out[indices] = unwritten_integer<typename Compare::T>(
        value_at(compare.expected, indices), compare.tolerance);
  }
};

/// Gives every element a value that `compare` does not accept there.
template <class Exec, class Out, class Expected>
void mark_all_unwritten(const Comparison<Out, Expected>& compare) {
  const Index size = compare.out.box.size();
  if constexpr (WholeNumber<typename Out::Value>) {
    for_each_position<Exec>("assay::validate::mark", size,
                            MarkIntegers<Comparison<Out, Expected>>{compare});
  } else {
    for_each_position<Exec>("assay::validate::mark", size, MarkReals<Out>{compare.out});
  }
}

template <class Compare>
struct IsRight {
  Compare compare;

  KOKKOS_FUNCTION bool operator()(Index position) const { return compare.is_right(position); }
};

template <class Compare>
struct FindFirstWrong {
  Compare compare;

  KOKKOS_FUNCTION void operator()(Index position, Index& first) const {
    if (position < first && !compare.is_right(position)) first = position;
  }
};

template <class Compare>
struct FetchEvidence {
  Compare compare;
  Evidence* fetched;

  KOKKOS_FUNCTION void operator()(Index position) const { *fetched = compare.evidence(position); }
};

inline ExactNumber whole_and_rest(const SplitNumber& number) {
  const auto whole = static_cast<ExactNumber>(number.whole);
  return (number.is_negative ? -whole : whole) + number.rest;
}

/// Names the first element of `compare.out` that is not right, in the view that is called `label`.
/// It counts the right elements, not the wrong ones, so that a backend which skips iterations can't
/// pass by skipping them here too.
template <class Exec, class Compare>
Fault first_fault(const Compare& compare, const std::string& label) {
  const Index size = compare.out.box.size();
  const Index right = count_positions<Exec>("assay::validate", size, IsRight<Compare>{compare});
  if (right == size) return std::nullopt;

  Index first = size;
  Kokkos::parallel_reduce("assay::validate::first", detail::Range<Exec>(0, size),
                          FindFirstWrong<Compare>{compare}, Kokkos::Min<Index>(first));
  const std::string tally = std::to_string(right) + " of " + std::to_string(size) +
                            " elements are right" + (label.empty() ? "" : " in " + label);
  if (first >= size) return "the backend's reductions disagree: " + tally + ", yet none is wrong";

  const Kokkos::View<Evidence, typename Exec::memory_space> fetched("assay::validate::evidence");
  Kokkos::parallel_for("assay::validate::fetch", detail::Range<Exec>(first, first + 1),
                       FetchEvidence<Compare>{compare, fetched.data()});
  Evidence evidence;
  Kokkos::deep_copy(evidence, fetched);
  const auto indices = compare.out.box[first];
  return wrong_element(std::vector<Index>(indices.of, indices.of + compare.out.rank),
                       whole_and_rest(evidence.value), whole_and_rest(evidence.expected)) +
         (evidence.is_unwritten ? ": it was never written (" : " (") + tally + ")";
}

/// Compares every element of a view of any rank with what `expected` returns for its indices.
template <class Exec = Backend, class View, class Expected>
Fault check_elements(const View& view, const Expected& expected, const Tolerance& tolerance = {}) {
  auto out = elements_of<Exec>(view);
  return first_fault<Exec>(Comparison<decltype(out), Expected>{out, expected, tolerance},
                           view.label());
}

}  // namespace assay::suite
