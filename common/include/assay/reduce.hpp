#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/overlap.hpp>
#include <assay/detail/refuse.hpp>
#include <assay/detail/scratch.hpp>
#include <assay/detail/sum_terms.hpp>
#include <assay/detail/tasks.hpp>
#include <assay/detail/totals.hpp>
#include <assay/exact_sum.hpp>
#include <assay/order.hpp>
#include <assay/pack_views.hpp>

#include <algorithm>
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

struct SumResult;

/// `Result` is T, or ExactSum<T>.
template <Order O, class T, class Result = T, class Exec, class Term>
Result sum_of_terms(const Exec& exec, const Term& term, std::size_t count) {
  const OneRow<Term> row{term, static_cast<Index>(count)};
  if constexpr (detail::is_synchronous<Exec>) {
    Result result = Result();
    sum_each_row<O, T>(exec, row, &result);
    return result;
  } else {
    // The last kernel writes straight to the host, which saves a copy.
    const Scratch<SumResult, Exec, Kokkos::SharedHostPinnedSpace> result(exec, sizeof(Result));
    sum_each_row<O, T>(exec, row, result.template as<Result>());
    exec.fence("assay::sum");
    return *result.template as<Result>();
  }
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

/// Calls `use` with the elements of each view in index order or, where that changes nothing that is
/// promised, in the order of the first one's memory.
template <Order O, class Exec, class Use, class First, class... Others>
auto with_elements(const Use& use, const First& first, const Others&... others) {
  if constexpr (rank_of<First> <= 1) {
    return use(elements<typename First::const_value_type>(first),
               elements<typename Others::const_value_type>(others)...);
  } else {
    const bool reverses =
        (O == Order::fast || O == Order::exact) && shape_of(first).runs_along_first();
    const auto shape = [&](const auto& view) {
      return reverses ? shape_of(view).reversed() : shape_of(view);
    };
    if (shape(first).is_dense() && (shape(others).is_dense() && ...)) {
      return use(static_cast<typename First::const_value_type*>(first.data()),
                 static_cast<typename Others::const_value_type*>(others.data())...);
    }
    if constexpr (!is_host<Exec>) {
      if (has_narrow_offsets(shape(first)) && (has_narrow_offsets(shape(others)) && ...)) {
        return use(unravel<std::uint32_t>(first, shape(first)),
                   unravel<std::uint32_t>(others, shape(others))...);
      }
    }
    return use(unravel<std::uint64_t>(first, shape(first)),
               unravel<std::uint64_t>(others, shape(others))...);
  }
}

template <Order O, class T, class Result = T, class Exec, class View>
Result sum_of_scalars(const Exec& exec, const View& view) {
  require_accessible<Exec, View>();
  const auto scalars = scalarize(view);
  const auto add_up = [&](auto elements) {
    return sum_of_terms<O, T, Result>(exec, ElementTerm<T, decltype(elements)>{elements},
                                      scalars.size());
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
/// with the last index fastest. A sum of integers has 64 bits. Fences `exec`.
template <Order O = Order::fast, class Exec, class View>
  requires Kokkos::is_execution_space_v<Exec>
auto sum(const Exec& exec, const View& view) {
  using T = detail::ScalarOf<typename View::value_type>;
  return detail::result_of<detail::SumOf<T>>(
      detail::sum_of_scalars<O, detail::Accumulator<O, T>>(exec, view));
}

/// The same before it is rounded, to be merged with the sums of other ranks.
template <class Exec, class View>
  requires Kokkos::is_execution_space_v<Exec>
auto exact_sum(const Exec& exec, const View& view) {
  using T = detail::ScalarOf<typename View::value_type>;
  return detail::sum_of_scalars<Order::exact, T, ExactSum<T>>(exec, view);
}

/// The same for the products of two views of one shape. Each product is rounded before it is added.
template <Order O = Order::fast, class Exec, class A, class B>
  requires Kokkos::is_execution_space_v<Exec>
auto dot(const Exec& exec, const A& a, const B& b) {
  static_assert(A::rank() == B::rank(), "assay::dot takes views of the same rank.");
  detail::require_accessible<Exec, A>();
  detail::require_accessible<Exec, B>();
  using Left = detail::ScalarOf<typename A::value_type>;
  using Right = detail::ScalarOf<typename B::value_type>;
  using Result = detail::SumOfProducts<Left, Right>;
  using T = detail::Accumulator<O, Result, sizeof(Left) == 8 || sizeof(Right) == 8 ? 3 : 2>;
  const auto left = scalarize(a);
  const auto right = scalarize(b);
  const auto left_shape = detail::shape_of(left);
  const auto right_shape = detail::shape_of(right);
  if (!std::ranges::equal(left_shape.extent, right_shape.extent)) {
    detail::refuse("assay::dot needs views of the same shape", ", but '", a.label(), "' is ",
                   left_shape, " and '", b.label(), "' is ", right_shape);
  }
  const auto add_up = [&](auto x, auto y) {
    return detail::sum_of_terms<O, T>(exec, detail::ProductTerm<T, decltype(x), decltype(y)>{x, y},
                                      left.size());
  };
  return detail::result_of<Result>(detail::with_elements<O, Exec>(add_up, left, right));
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
