#pragma once

// Sums, minima and maxima of a view or of a function over a box. Each returns its result, and so
// fences. Given a view of rank 0 as its last argument, it leaves the result there and does not.

#include <assay/backend/kernels.hpp>
#include <assay/box.hpp>
#include <assay/detail/box_terms.hpp>
#include <assay/detail/overlap.hpp>
#include <assay/detail/results.hpp>
#include <assay/detail/sum_terms.hpp>
#include <assay/detail/tasks.hpp>
#include <assay/detail/totals.hpp>
#include <assay/detail/view_elements.hpp>
#include <assay/exact_sum.hpp>
#include <assay/extremes.hpp>
#include <assay/order.hpp>
#include <assay/pack_views.hpp>

#include <type_traits>

namespace assay {
namespace detail {

/// Adds in the type T, for results of the type `Result`.
template <Order O, class T, class Result = T, Contiguous C = Contiguous::rows, class Exec,
          class Rows, class Out>
void sum_each_row(const Exec& exec, const Rows& rows, const Out& out) {
  require_compiler_keeps<O>();
  const TaskEnvironment environment(environment_for<O, Result>);
  backend::Kernels<Exec>::template row_sums<order_for<O, T>, T, C>(exec, rows, out);
  finish(out);
}

/// The result of a sum or a dot, from its Accumulator.
template <class Result, class Sum>
Result result_of(const Sum& sum) {
  if constexpr (is_wide_integer<Sum>) {
    Result result = 0;
    if (!store_total(result, sum)) {
      refuse("assay: an exact sum of integers must fit 64 bits", ", but this one is about ",
             sum.template nearest<double>());
    }
    return result;
  } else {
    return static_cast<Result>(sum);
  }
}

/// Adds `count` terms in the type T, and returns their `Total`, which may be an ExactSum<T>.
template <Order O, class T, class Total, class Exec, class Term>
Total sum_of_terms(const Exec& exec, const Term& term, Index count) {
  using Sum = std::conditional_t<std::is_same_v<Total, ExactSum<T>>, Total, T>;
  return result_of<Total>(awaited<Sum>("assay::sum", exec, [&](Sum* place) {
    sum_each_row<O, T>(exec, OneRow<Term>{term, count}, place);
  }));
}

/// The same into a view of rank 0.
template <Order O, class T, class Total, class Exec, class Term, class Result>
void sum_of_terms(const Exec& exec, const Term& term, Index count, const Result& result) {
  auto* const place = place_of_result<Exec>(result);
  using To = typename Result::non_const_value_type;
  require_output_for<To, Total>();
  const OneRow<Term> row{term, count};
  if constexpr (std::is_same_v<T, To> && std::is_same_v<T, Total>) {
    sum_each_row<O, T>(exec, row, place);
  } else {
    refuse_misfits<Exec>(result, [&](Misfits misfits) {
      sum_each_row<O, T, To>(exec, row, ConvertingOutput<Total, To*>{place, misfits});
    });
  }
}

template <Order O, class T, class Total, class Exec, class View, class... Result>
auto sum_of_scalars(const Exec& exec, const View& view, const Result&... result) {
  require_accessible<Exec, View>();
  const auto scalars = scalarize(view);
  const auto add_up = [&](auto elements) {
    return sum_of_terms<O, T, Total>(exec, ElementTerm<T, decltype(elements)>{elements},
                                     static_cast<Index>(scalars.size()), result...);
  };
  return with_elements<O, Exec>(add_up, scalars);
}

/// The type in which row_sums adds terms of type `From` for an output of type `To`. It narrows no
/// term, and integers of 64 bits wrap round only in an output like them.
template <Order O, class To, class From>
using RowAccumulator = std::conditional_t<
    Integer<From> && std::is_arithmetic_v<To>,
    Accumulator<(sizeof(From) == 8 && (!Integer<To> || narrows<To, From>)) ? Order::exact : O,
                From>,
    WideEnough<To, From>>;

}  // namespace detail

/// The sum of all scalars in a view of scalars or packs, of any rank and layout. Terms are numbered
/// with the last index fastest. A sum of integers has 64 bits.
template <Order O = Order::fast, class Exec, class View, class... Result>
  requires Kokkos::is_execution_space_v<Exec> &&
           (!detail::Bounds<View>) && detail::AtMostOneView<Result...>
auto sum(const Exec& exec, const View& view, const Result&... result) {
  using T = detail::ScalarOf<typename View::value_type>;
  return detail::sum_of_scalars<O, detail::Accumulator<O, T>, detail::SumOf<T>>(exec, view,
                                                                                result...);
}

/// The sum of `function(i, j, ...)` over a Box, or over the indices below a length or below an
/// array of extents. It has the bits of the sum of a view of those values. The function is called
/// once for each point.
template <Order O = Order::fast, class Exec, detail::Bounds Given, class Function, class... Result>
  requires Kokkos::is_execution_space_v<Exec> && detail::AtMostOneView<Result...>
auto sum(const Exec& exec, const Given& bounds, const Function& function, const Result&... result) {
  const auto box = detail::as_box(bounds);
  using Value = detail::ValueOf<Function, decltype(box)::rank>;
  using T = detail::Accumulator<O, Value>;
  const detail::Index count = detail::points_in(box);
  return detail::with_terms<O, T, Exec>(box, count, function, [&](const auto& term) {
    return detail::sum_of_terms<O, T, detail::SumOf<Value>>(exec, term, count, result...);
  });
}

/// The same with the extents in braces.
template <Order O = Order::fast, class Exec, std::size_t Rank, class Function, class... Result>
  requires Kokkos::is_execution_space_v<Exec> && detail::AtMostOneView<Result...>
auto sum(const Exec& exec, const detail::Bound (&extents)[Rank], const Function& function,
         const Result&... result) {
  return sum<O>(exec, detail::box_with_extents<Rank>(extents), function, result...);
}

/// The sum of a view before it is rounded, to be merged with the sums of other ranks.
template <class Exec, class View>
  requires Kokkos::is_execution_space_v<Exec>
auto exact_sum(const Exec& exec, const View& view) {
  using T = detail::ScalarOf<typename View::value_type>;
  return detail::sum_of_scalars<Order::exact, T, ExactSum<T>>(exec, view);
}

/// The sum of the products of two views of one shape. Each product is rounded before it is added.
template <Order O = Order::fast, class Exec, class A, class B, class... Result>
  requires Kokkos::is_execution_space_v<Exec> && detail::AtMostOneView<Result...>
auto dot(const Exec& exec, const A& a, const B& b, const Result&... result) {
  static_assert(A::rank() == B::rank(), "assay::dot takes views of the same rank.");
  detail::require_accessible<Exec, A>();
  detail::require_accessible<Exec, B>();
  using Left = detail::ScalarOf<typename A::value_type>;
  using Right = detail::ScalarOf<typename B::value_type>;
  using Total = detail::SumOfProducts<Left, Right>;
  using T = detail::Accumulator<O, Total, sizeof(Left) == 8 || sizeof(Right) == 8 ? 3 : 2>;
  const auto left = scalarize(a);
  const auto right = scalarize(b);
  detail::require_same_shape("assay::dot", left, right);
  const auto add_up = [&](auto x, auto y) {
    return detail::sum_of_terms<O, T, Total>(exec,
                                             detail::ProductTerm<T, decltype(x), decltype(y)>{x, y},
                                             static_cast<detail::Index>(left.size()), result...);
  };
  return detail::with_elements<O, Exec>(add_up, left, right);
}

/// Sets out(r) to the sum of row r. No term is narrowed, and an integer sum that the output can't
/// hold is refused. Does not fence.
template <Order O = Order::fast, class Exec, class Matrix, class Out>
  requires Kokkos::is_execution_space_v<Exec>
void row_sums(const Exec& exec, const Matrix& matrix, const Out& out) {
  static_assert(Matrix::rank() == 2 && Out::rank() == 1,
                "assay::row_sums takes views of rank 2 and rank 1.");
  static_assert(!std::is_const_v<typename Out::value_type>,
                "assay::row_sums' output must not be const.");
  detail::require_accessible<Exec, Matrix>();
  detail::require_accessible<Exec, Out>();
  if (matrix.extent(0) != out.extent(0)) {
    detail::refuse("assay::row_sums needs an output element for each row", ", but '",
                   matrix.label(), "' has ", matrix.extent(0), " rows and '", out.label(), "' has ",
                   out.extent(0), " elements");
  }
  if (detail::overlap(detail::Footprint(matrix), detail::Footprint(out))) {
    detail::refuse("assay::row_sums' output must lie apart from the matrix", ", but '",
                   matrix.label(), "' and '", out.label(), "' overlap");
  }
  using From = detail::ScalarOf<typename Matrix::value_type>;
  using To = typename Out::value_type;
  static_assert(!is_pack<To>, "assay::row_sums' output holds scalars. Pass scalarize(out).");
  detail::require_output_for<To, From>();
  using T = detail::RowAccumulator<O, To, From>;
  using detail::Contiguous;
  using detail::Index;
  const auto scalars = scalarize(matrix);
  auto first_row = detail::first_row<typename decltype(scalars)::const_value_type>(scalars);
  const detail::MatrixRows<T, decltype(first_row)> rows{
      {first_row, static_cast<Index>(scalars.stride(0))},
      static_cast<Index>(scalars.extent(1)),
      static_cast<Index>(scalars.extent(0))};
  constexpr Contiguous contiguous =
      detail::has_layout<Matrix, Kokkos::LayoutRight>  ? Contiguous::rows
      : detail::has_layout<Matrix, Kokkos::LayoutLeft> ? Contiguous::columns
                                                       : Contiguous::unknown;
  auto elements = detail::elements<To>(out);
  if constexpr (std::is_same_v<T, To> && !detail::Integer<From>) {
    detail::sum_each_row<O, T, To, contiguous>(exec, rows, elements);
  } else {
    using Output = detail::ConvertingOutput<detail::SumOf<From>, decltype(elements)>;
    detail::refuse_misfits<Exec>(out, [&](detail::Misfits misfits) {
      detail::sum_each_row<O, T, To, contiguous>(exec, rows, Output{elements, misfits});
    });
  }
}

}  // namespace assay
