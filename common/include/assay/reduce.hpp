#pragma once

#include <assay/backend/kernels.hpp>
#include <assay/detail/refuse.hpp>
#include <assay/detail/scratch.hpp>
#include <assay/detail/sum_terms.hpp>
#include <assay/order.hpp>
#include <assay/pack_views.hpp>

#include <algorithm>
#include <type_traits>

namespace assay {
namespace detail {

template <Order O, class T, Contiguous C = Contiguous::rows, class Exec, class Rows, class Out>
void sum_each_row(const Exec& exec, const Rows& rows, const Out& out) {
  require_compiler_keeps<O>();
  backend::Kernels<Exec>::template row_sums<O, T, C>(exec, rows, out);
}

struct SumResult;

template <Order O, class T, class Exec, class Term>
T sum_of_terms(const Exec& exec, const Term& term, std::size_t count) {
  const OneRow<Term> row{term, static_cast<Index>(count)};
  if constexpr (detail::is_synchronous<Exec>) {
    T result = zero<T>();
    sum_each_row<O, T>(exec, row, &result);
    return result;
  } else {
    // The last kernel writes straight to the host, which saves a copy.
    const Scratch<SumResult, Exec, Kokkos::SharedHostPinnedSpace> result(exec, sizeof(T));
    sum_each_row<O, T>(exec, row, result.template as<T>());
    exec.fence("assay::sum");
    return *result.template as<T>();
  }
}

/// Calls `use` with the elements of each view in index order, or for Order::fast in any one order.
template <Order O, class Use, class... Views>
auto with_elements(const Use& use, const Views&... views) {
  if constexpr (((rank_of<Views> == 1) && ...)) {
    return use(elements<typename Views::const_value_type>(views)...);
  } else {
    if ((shape_of(views).is_dense() && ...) ||
        (O == Order::fast && (shape_of(views).is_dense(true) && ...))) {
      return use(static_cast<typename Views::const_value_type*>(views.data())...);
    }
    return use(Unravelled<typename Views::non_const_value_type, rank_of<Views>>{
        views.data(), shape_of(views)}...);
  }
}

}  // namespace detail

/// The sum of all scalars in a view of scalars or packs, of any rank and layout. Terms are numbered
/// with the last index fastest. Fences `exec`.
template <Order O = Order::fast, class Exec, class View>
  requires Kokkos::is_execution_space_v<Exec>
auto sum(const Exec& exec, const View& view) {
  detail::require_accessible<Exec, View>();
  using T = detail::ScalarOf<typename View::value_type>;
  const auto scalars = scalarize(view);
  const auto add_up = [&](auto elements) {
    return detail::sum_of_terms<O, T>(exec, detail::ElementTerm<T, decltype(elements)>{elements},
                                      scalars.size());
  };
  return detail::with_elements<O>(add_up, scalars);
}

/// The same for the products of two views of one shape. Each product is rounded before it is added.
template <Order O = Order::fast, class Exec, class A, class B>
  requires Kokkos::is_execution_space_v<Exec>
auto dot(const Exec& exec, const A& a, const B& b) {
  static_assert(A::rank() == B::rank(), "assay::dot takes views of the same rank.");
  detail::require_accessible<Exec, A>();
  detail::require_accessible<Exec, B>();
  using T = std::common_type_t<detail::ScalarOf<typename A::value_type>,
                               detail::ScalarOf<typename B::value_type>>;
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
  return detail::with_elements<O>(add_up, left, right);
}

/// Sets out(r) to the sum of row r, computed in the output's type. Does not fence.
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
  using T = typename Out::value_type;
  using detail::Index;
  const auto scalars = scalarize(matrix);
  using Scalar = typename decltype(scalars)::const_value_type;
  const auto rows_from = [&](auto first_row) {
    return detail::MatrixRows<T, decltype(first_row)>{
        first_row, static_cast<Index>(scalars.stride(0)), static_cast<Index>(scalars.extent(1)),
        static_cast<Index>(scalars.extent(0))};
  };
  const auto sums = detail::elements<T>(out);
  if constexpr (detail::has_layout<Matrix, Kokkos::LayoutRight>) {
    detail::sum_each_row<O, T>(exec, rows_from(static_cast<Scalar*>(scalars.data())), sums);
  } else {
    constexpr auto contiguous = detail::has_layout<Matrix, Kokkos::LayoutLeft>
                                    ? detail::Contiguous::columns
                                    : detail::Contiguous::unknown;
    const detail::Strided<Scalar> first_row{scalars.data(), static_cast<Index>(scalars.stride(1))};
    detail::sum_each_row<O, T, contiguous>(exec, rows_from(first_row), sums);
  }
}

}  // namespace assay
