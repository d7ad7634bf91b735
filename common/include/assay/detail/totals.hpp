#pragma once

// The types in which sums are accumulated, and the way from those into a result of another type.

#include <assay/detail/exact_sum.hpp>
#include <assay/detail/index.hpp>
#include <assay/detail/operations.hpp>
#include <assay/detail/order.hpp>
#include <assay/detail/refuse.hpp>
#include <assay/detail/space_facts.hpp>
#include <assay/detail/wide_integer.hpp>

namespace assay::detail {

/// What terms of type T are added in. Integers are added without a sign, which makes a partial sum
/// that overflows harmless. An exact sum of them must also tell whether its total does.
template <Order O, class T, int Words = 2>
using Accumulator =
    std::conditional_t<Integer<T>,
                       std::conditional_t<O == Order::exact, WideInteger<Words>, std::uint64_t>, T>;

/// The order in which an Accumulator is filled. Integers are exact in any.
template <Order O, class T>
inline constexpr Order order_for =
    O == Order::exact && (std::is_integral_v<T> || is_wide_integer<T>) ? Order::reproducible : O;

/// Sets `to` to a total, rounded once. Returns false if it is an integer type that is too narrow.
template <class To, class Total>
[[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION bool store_total(To& to, const Total& total) {
  if constexpr (is_wide_integer<Total> && Integer<To>) {
    to = static_cast<To>(total.words[0]);
    return total.template fits<To>();
  } else if constexpr (is_wide_integer<Total>) {
    to = total.template nearest<To>();
    return true;
  } else if constexpr (Integer<Total> && Integer<To>) {
    to = static_cast<To>(total);
    return fits<To>(total);
  } else {
    to = converted<To>(total);
    return true;
  }
}

template <class To, class T>
[[nodiscard]] KOKKOS_FUNCTION bool store_total(To& to, const ExactSum<T>& total) {
  static_assert(std::is_same_v<PartOf<To>, float> || std::is_same_v<PartOf<To>, double>,
                "assay: an exact sum of reals is rounded to a float or a double.");
  to = To(rounded_value<PartOf<To>>(total.words));
  return true;
}

/// Lets a kernel refuse a value that does not fit its type.
struct Misfits {
  int* found = nullptr;  ///< Without it, a misfit ends the kernel.

  KOKKOS_FUNCTION void report() const {
    KOKKOS_IF_ON_HOST((if (found != nullptr) return __atomic_store_n(found, 1, __ATOMIC_RELAXED);))
    refuse_in_kernel(message());
  }

  KOKKOS_FUNCTION static const char* message() {
    return "assay: an integer does not fit the type of the result. Give the result a wider or a "
           "signed type";
  }
};

/// Calls `launch(misfits)`, whose kernels write to `out`. Where they are done by then, a misfit
/// throws. Elsewhere nobody waits for them, so it aborts.
template <class Exec, class Out, class Launch>
void refuse_misfits([[maybe_unused]] const Out& out, const Launch& launch) {
  int found = 0;
  launch(Misfits{is_synchronous<Exec> ? &found : nullptr});
  if constexpr (Integer<typename Out::non_const_value_type>) {
    if (found != 0) refuse(Misfits::message(), " than that of '", out.label(), "'");
  }
}

/// An output of sums that have another type than its elements. They are read as a `Total`.
template <class Total, class Elements>
struct ConvertingOutput {
  struct Element {
    decltype(std::declval<Elements>()[0]) to;
    Misfits misfits;

    template <class Sum>
    KOKKOS_FUNCTION const Element& operator=(const Sum& sum) const {
      using Read = std::conditional_t<Integer<Sum>, Total, const Sum&>;
      if (!store_total(to, static_cast<Read>(sum))) misfits.report();
      return *this;
    }
  };

  Elements elements;
  Misfits misfits;

  KOKKOS_FUNCTION Element operator[](Index i) const { return {elements[i], misfits}; }
};

}  // namespace assay::detail
