#pragma once

// What a scan does about an output whose type can't hold every input, or every sum of them.

#include <assay/detail/elements.hpp>
#include <assay/detail/scan_problem.hpp>
#include <assay/detail/tasks.hpp>
#include <assay/detail/totals.hpp>

#include <concepts>
#include <limits>

namespace assay::detail {

/// Whether a running sum of integers is checked against its output's type. Only between unsigned
/// ones that are alike does it wrap round, as C++ defines for a loop.
template <class To, class From>
inline constexpr bool checks_running_sums = false;
template <Integer To, Integer From>
inline constexpr bool checks_running_sums<To, From> =
    // NOLINTNEXTLINE(misc-redundant-expression): the two types may be one.
    std::numeric_limits<To>::digits != std::numeric_limits<From>::digits || std::is_signed_v<To>;

/// Whether both are signed integers of one size. An overflow then shows in the signs of each step.
template <class To, class From>
inline constexpr bool are_signed_alike = false;
template <std::signed_integral To, std::signed_integral From>
inline constexpr bool are_signed_alike<To, From> =
    // NOLINTNEXTLINE(misc-redundant-expression): the two types may be one.
    Integer<To> && sizeof(To) == sizeof(From);

/// Whether a running sum has overflowed on its way from `before` to `after`, by a term of its type.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool has_wrapped_between(T before, T after) {
  using Bits = std::make_unsigned_t<T>;
  return has_wrapped(before, static_cast<T>(static_cast<Bits>(after) - static_cast<Bits>(before)),
                     after);
}

/// Whether any `count` terms could take a sum that starts at `first` out of the range of `To`.
template <Integer To, Integer From>
KOKKOS_FUNCTION bool may_overflow([[maybe_unused]] Index count, [[maybe_unused]] To first = 0) {
  if constexpr (narrows<To, From>) {
    return true;
  } else {
    // The terms and the start each get half of the range.
    constexpr int bits = std::numeric_limits<To>::digits - 1;
    constexpr int spare_bits = bits - std::numeric_limits<From>::digits;
    constexpr std::uint64_t most_terms = spare_bits < 0 ? 0 : std::uint64_t{1} << (spare_bits & 63);
    const auto magnitude = static_cast<std::uint64_t>(is_negative(first) ? ~first : first);
    return static_cast<std::uint64_t>(count) > most_terms || magnitude >> bits != 0;
  }
}

/// The type in which a scan keeps its results before they are rounded to `To`. If it `Adds`
/// integers that `To` can't all hold, it adds them exactly.
template <class To, class From, bool Adds>
using ScanAccumulator =
    std::conditional_t<Adds && Integer<From> && std::is_floating_point_v<To> && narrows<To, From>,
                       std::conditional_t<sizeof(From) < 8, std::int64_t, WideInteger<2>>,
                       WideEnough<To, From>>;

/// The elements of a view of rank 2, or of rank 1 as one row.
template <class T>
struct Table {
  T* data;
  Index columns, row_stride, column_stride;

  [[nodiscard]] KOKKOS_FUNCTION Index column_of(Index i) const {
    return i < columns ? i : i % columns;
  }

  /// Elements are numbered row by row.
  KOKKOS_FUNCTION T& operator[](Index i) const {
    const Index row = i < columns ? 0 : i / columns;
    return data[row * row_stride + (i - row * columns) * column_stride];
  }
};

template <class View>
Table<typename View::value_type> table_of(const View& view) {
  constexpr std::size_t last = View::rank() - 1;
  return {view.data(), static_cast<Index>(view.extent(last)), static_cast<Index>(view.stride(0)),
          static_cast<Index>(view.stride(last))};
}

/// Before a scan with the user's operator: the output's type must hold each input.
template <class To, class From>
struct CheckInput {
  Table<From> in;
  Misfits misfits;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (!fits<To>(in[i])) misfits.report();
  }
};

/// After a scan with Plus. Integers wrap round, so each running sum is right if the one before is,
/// and the output's type holds that one plus the next term.
template <bool Exclusive, class To, class From>
struct CheckRunningSum {
  Table<From> in;
  Table<To> out;
  Misfits misfits;

  KOKKOS_FUNCTION void operator()(Index i) const {
    const bool is_first = out.column_of(i) == 0;
    if (Exclusive && is_first) return;
    const To before = is_first ? To{0} : out[i - 1];
    // A scan in place has overwritten its term, but then the difference has all of its bits.
    using Bits = std::make_unsigned_t<To>;
    const auto difference =
        static_cast<Bits>(static_cast<Bits>(out[i]) - static_cast<Bits>(before));
    const auto term = sizeof(To) == sizeof(From)
                          ? static_cast<std::remove_const_t<From>>(difference)
                          : in[Exclusive ? i - 1 : i];
    if (!(WideInteger<2>(before) + WideInteger<2>(term)).template fits<To>()) misfits.report();
  }
};

/// After a scan in a wider type.
template <class To, class Wide>
struct RoundResult {
  const Wide* results;
  Table<To> out;
  double init;  ///< Of an exclusive scan in integers, which have no place for its fraction.

  KOKKOS_FUNCTION void operator()(Index i) const {
    if constexpr (Integer<Wide> || is_wide_integer<Wide>) {
      const WideInteger<2> sum(results[i]);
      out[i] = init == 0 ? sum.nearest<To>() : converted<To>(sum.nearest<double>() + init);
    } else {
      out[i] = converted<To>(results[i]);
    }
  }
};

}  // namespace assay::detail
