#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/histogram_problem.hpp>
#include <assay/detail/totals.hpp>
#include <assay/detail/view_elements.hpp>

namespace assay {
namespace detail {

/// The function of samples that are their own bins.
struct OwnBin {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(const T& sample) const {
    return sample;
  }
};

/// `Sum` is the type that a bin's total is read as.
template <class Sum, class Exec, class Samples, class Counts, class BinOf, class Weights>
void fill_bins(const Exec& exec, const Samples& samples, std::size_t size, const Counts& counts,
               const BinOf& bin_of, const Weights& weights) {
  using To = typename Counts::non_const_value_type;
  static_assert(Counts::rank == 1 && !std::is_const_v<typename Counts::value_type> &&
                    std::is_arithmetic_v<To>,
                "assay::histogram's counts are a view of numbers, of rank 1, that is not const.");
  require_output_for<To, Sum>();
  require_accessible<Exec, Counts>();
  if (!fits<int>(counts.extent(0))) {
    refuse("assay::histogram takes fewer than 2^31 bins", ", but '", counts.label(), "' has ",
           counts.extent(0));
  }
  if (counts.extent(0) == 0) return;
  const HistogramProblem<Samples, BinOf, Weights> problem{
      samples, bin_of, weights, static_cast<Index>(size),
      static_cast<std::uint32_t>(counts.extent(0))};
  auto to = elements<To>(counts);
  refuse_misfits<Exec>(counts, [&](Misfits misfits) {
    backend::Kernels<Exec>::histogram(exec, problem,
                                      ConvertingOutput<Sum, decltype(to)>{to, misfits});
  });
}

}  // namespace detail

/// Sets counts(b) to the number of samples for which `bin_of(sample)` is b. The samples may have
/// any rank and layout, and those in no bin are not counted. Integers need no function if each is
/// its own bin. A count that a type of integers can't hold is refused. Does not fence.
template <class Exec, class Samples, class Counts, class BinOf = detail::OwnBin>
  requires Kokkos::is_execution_space_v<Exec>
void histogram(const Exec& exec, const Samples& samples, const Counts& counts,
               const BinOf& bin_of = {}) {
  static_assert(
      !requires { typename BinOf::memory_space; },
      "assay::histogram takes weights after the function. For samples that are their own "
      "bins, write histogram(exec, samples, counts, {}, weights).");
  detail::require_accessible<Exec, Samples>();
  const auto count = [&](auto elements) {
    detail::fill_bins<std::uint64_t>(exec, elements, samples.size(), counts, bin_of,
                                     detail::Ones());
  };
  detail::with_elements<Order::fast, Exec>(count, samples);
}

/// The same with the sum of those samples' weights, which have the shape of the samples. Integers
/// are added in 64 bits as `sum` adds them, and reals as doubles, in any order.
template <class Exec, class Samples, class Counts, class BinOf = detail::OwnBin, class Weights>
  requires Kokkos::is_execution_space_v<Exec>
void histogram(const Exec& exec, const Samples& samples, const Counts& counts, const BinOf& bin_of,
               const Weights& weights) {
  using Weight = typename Weights::non_const_value_type;
  static_assert(Samples::rank() == Weights::rank(),
                "assay::histogram takes samples and weights of the same rank.");
  static_assert(std::is_arithmetic_v<Weight> && sizeof(Weight) <= 8,
                "assay::histogram's weights are integers, floats or doubles.");
  detail::require_accessible<Exec, Samples>();
  detail::require_accessible<Exec, Weights>();
  detail::require_same_shape("assay::histogram", samples, weights);
  using Sum = std::conditional_t<detail::Integer<Weight>, detail::SumOf<Weight>, double>;
  const auto count = [&](auto elements, auto their_weights) {
    detail::fill_bins<Sum>(exec, elements, samples.size(), counts, bin_of, their_weights);
  };
  detail::with_elements<Order::fast, Exec>(count, samples, weights);
}

}  // namespace assay
