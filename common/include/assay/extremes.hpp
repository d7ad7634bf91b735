#pragma once

// The minima and maxima of <assay/reduce.hpp>.

#include <assay/backend/kernels.hpp>
#include <assay/box.hpp>
#include <assay/detail/best.hpp>
#include <assay/detail/box_terms.hpp>
#include <assay/detail/results.hpp>
#include <assay/detail/totals.hpp>
#include <assay/detail/view_elements.hpp>
#include <assay/pack_views.hpp>

namespace assay {

/// A value, and the indices at which it lies.
template <class T, int Rank>
struct Located {
  T value;
  Kokkos::Array<std::int64_t, Rank> place;
};

namespace detail {

/// An output of one Best, whose value goes to `*to`.
template <class To>
struct ValueOutput {
  To* to;
  Misfits misfits;

  KOKKOS_FUNCTION const ValueOutput& operator[](Index /*only*/) const { return *this; }

  template <class Candidate>
  KOKKOS_FUNCTION const ValueOutput& operator=(const Candidate& best) const {
    if (!store_total(*to, Candidate::Ranks::value_of(best.rank))) misfits.report();
    return *this;
  }
};

/// An output of one BestAt. If there was no term, the place is the box's end.
template <class T, int Rank>
struct PlaceOutput {
  Located<T, Rank>* to;
  Points<Rank, std::uint64_t, false> points;

  KOKKOS_FUNCTION const PlaceOutput& operator[](Index /*only*/) const { return *this; }

  template <class Candidate>
  KOKKOS_FUNCTION const PlaceOutput& operator=(const Candidate& best) const {
    const bool exists = best.number != Candidate::nowhere;
    auto point = points[exists ? static_cast<Index>(best.number) : 0];
    to->value = Candidate::Ranks::value_of(best.rank);
    for (int d = 0; d < Rank; ++d) {
      if (!exists) point.at[d] = points.extent(d);
      to->place[d] = points.index(point, d);
    }
    return *this;
  }
};

/// The elements of a view as a function, without a view's count of references. The dimension
/// `Dense`, if there is one, has a stride of 1.
template <class T, int Rank, int Dense>
struct ElementAt {
  const T* data;
  Shape<Rank> shape;

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Indices... indices) const {
    std::size_t offset = 0;
    int d = 0;
    ((offset += static_cast<std::size_t>(indices) * (d == Dense ? 1 : shape.stride[d]), ++d), ...);
    return data[offset];
  }
};

/// The type of minimum and maximum, and of their forms with the place. Each takes the arguments
/// of `sum`.
template <bool Least, bool WithPlace>
class FindExtreme {
 public:
  template <class Exec, class View, class... Result>
    requires Kokkos::is_execution_space_v<Exec> && (!Bounds<View>) && AtMostOneView<Result...>
  auto operator()(const Exec& exec, const View& view, const Result&... result) const {
    require_accessible<Exec, View>();
    using T = ScalarOf<typename View::value_type>;
    const auto scalars = scalarize(view);
    if constexpr (WithPlace) {
      static_assert(rank_of<View> > 0, "assay: the element of a view of rank 0 has no place.");
      static_assert(!has_offsets<View>,
                    "assay: for a place in an OffsetView, pass box_of(view) and a function that "
                    "reads the view.");
      const auto shape = shape_of(scalars);
      constexpr int dense = has_layout<View, Kokkos::LayoutStride> ? -1
                            : has_layout<View, Kokkos::LayoutLeft> ? 0
                                                                   : rank_of<View> - 1;
      const ElementAt<T, rank_of<View>, dense> element{scalars.data(), shape};
      if constexpr (has_layout<View, Kokkos::LayoutStride> && rank_of<View> > 1) {
        if (shape.runs_along_first())
          return (*this)(exec, box_with_extents<rank_of<View>, Kokkos::LayoutLeft>(shape.extent),
                         element, result...);
        return (*this)(exec, box_with_extents<rank_of<View>, Kokkos::LayoutRight>(shape.extent),
                       element, result...);
      } else {
        return (*this)(exec, box_of(scalars), element, result...);
      }
    } else {
      const auto search = [&](auto elements) {
        return find_value<T>(exec, ElementTerm<T, decltype(elements)>{elements},
                             static_cast<Index>(scalars.size()), result...);
      };
      return with_elements<Order::fast, Exec>(search, scalars);
    }
  }

  template <class Exec, Bounds Given, class Function, class... Result>
    requires Kokkos::is_execution_space_v<Exec> && AtMostOneView<Result...>
  auto operator()(const Exec& exec, const Given& bounds, const Function& function,
                  const Result&... result) const {
    const auto box = as_box(bounds);
    using T = ValueOf<Function, decltype(box)::rank>;
    const Index count = points_in(box);
    return with_terms<Order::fast, T, Exec>(box, count, function, [&](const auto& term) {
      if constexpr (WithPlace) {
        return find_place<T>(exec, box, term, count, result...);
      } else {
        return find_value<T>(exec, term, count, result...);
      }
    });
  }

  template <class Exec, std::size_t Rank, class Function, class... Result>
    requires Kokkos::is_execution_space_v<Exec> && AtMostOneView<Result...>
  auto operator()(const Exec& exec, const Bound (&extents)[Rank], const Function& function,
                  const Result&... result) const {
    return (*this)(exec, box_with_extents<Rank>(extents), function, result...);
  }

 private:
  template <class Candidate, class Exec, class Term, class Out>
  static void find(const Exec& exec, const Term& term, Index count, const Out& out) {
    static_assert(std::is_arithmetic_v<typename Candidate::Value>,
                  "assay: a minimum or a maximum is of integers or real numbers.");
    backend::Kernels<Exec>::template find_best<Candidate>(exec, OneRow<Term>{term, count}, out);
  }

  template <class T, class Exec, class Term>
  static T find_value(const Exec& exec, const Term& term, Index count) {
    return awaited<T>("assay::extreme", exec, [&](T* place) {
      find<Best<T, Least>>(exec, term, count, ValueOutput<T>{place, {}});
    });
  }

  template <class T, class Exec, class Term, class Result>
  static void find_value(const Exec& exec, const Term& term, Index count, const Result& result) {
    using To = typename Result::non_const_value_type;
    require_output_for<To, T>();
    To* const place = place_of_result<Exec>(result);
    refuse_misfits<Exec>(result, [&](Misfits misfits) {
      find<Best<T, Least>>(exec, term, count, ValueOutput<To>{place, misfits});
    });
  }

  template <class T, class Exec, class Box, class Term, class... Result>
  static auto find_place(const Exec& exec, const Box& box, const Term& term, Index count,
                         const Result&... result) {
    using Found = Located<T, Box::rank>;
    using Candidate = BestAt<T, Least, decltype(term.points.extent(0))>;
    const auto launch = [&](Found* place) {
      const Points<Box::rank, std::uint64_t, false> points(box);
      find<Candidate>(exec, term, count, PlaceOutput<T, Box::rank>{place, points});
    };
    if constexpr (sizeof...(Result) == 0) {
      return awaited<Found>("assay::extreme", exec, launch);
    } else {
      static_assert((std::is_same_v<typename Result::non_const_value_type, Found> && ...),
                    "assay: a value and its place go to a view of assay::Located<T, Rank>, with "
                    "the type of the values and the rank of their indices.");
      launch(place_of_result<Exec>(result...));
    }
  }
};

}  // namespace detail

/// The least and the greatest scalar of a view, or value of a function over a box. NaN wins, and -0
/// is less than +0. Of no values, they give an infinity or the type's limit.
inline constexpr detail::FindExtreme<true, false> minimum;
inline constexpr detail::FindExtreme<false, false> maximum;

/// The same as a Located. Of several places, they give the first, with the last index fastest.
inline constexpr detail::FindExtreme<true, true> minimum_with_place;
inline constexpr detail::FindExtreme<false, true> maximum_with_place;

}  // namespace assay
