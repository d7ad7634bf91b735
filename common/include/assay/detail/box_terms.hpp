#pragma once

// The values of a function over a box, as the terms of a sum.

#include <assay/detail/divisor.hpp>
#include <assay/detail/operations.hpp>
#include <assay/detail/order.hpp>
#include <assay/detail/slabs.hpp>
#include <assay/detail/space_facts.hpp>

#include <utility>

namespace assay::detail {

/// Numbers the points of a box, with the first index fastest if `Left` and else the last. The
/// numbers and the indices fit `Word`, with a bit to spare.
template <int Rank, class Word, bool Left>
class Points {
 public:
  using Signed = std::make_signed_t<Word>;
  static constexpr int rank = Rank;
  static constexpr bool is_left = Left && Rank > 1;

  /// Counted from the box's beginning.
  struct Point {
    Word at[Rank];
  };

  /// What the function is called with. A compiler follows signed numbers through a loop best.
  template <class Number = Signed>
  struct Indices {
    Number at[Rank];
  };

  /// The dimension at a place in the order from the fastest to the slowest.
  KOKKOS_FUNCTION static constexpr int dimension(int place) {
    return Left ? place : Rank - 1 - place;
  }

  template <class Box>
  explicit Points(const Box& box) {
    for (int d = 0; d < Rank; ++d) {
      begin_[d] = static_cast<Signed>(box.begin[d]);
      extent_[d] = static_cast<Word>(box.end[d]) - static_cast<Word>(box.begin[d]);
      if (d != dimension(Rank - 1) && extent_[d] > 0) by_extent_[d] = Divisor<Word>(extent_[d]);
    }
  }

  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Word extent(int d) const { return extent_[d]; }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Signed index(const Point& point, int d) const {
    return begin_[d] + static_cast<Signed>(point.at[d]);
  }

  template <class Number = Signed>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Indices<Number> indices(const Point& point) const {
    Indices<Number> all;
    ASSAY_UNROLL
    for (int d = 0; d < Rank; ++d) all.at[d] = static_cast<Number>(index(point, d));
    return all;
  }

  KOKKOS_FORCEINLINE_FUNCTION Point operator[](Index number) const {
    Point point;
    auto rest = static_cast<Word>(number);
    ASSAY_UNROLL
    for (int place = 0; place < Rank - 1; ++place) {
      const int d = dimension(place);
      const Word lines = by_extent_[d].quotient(rest);
      point.at[d] = rest - lines * extent_[d];
      rest = lines;
    }
    point.at[dimension(Rank - 1)] = rest;
    return point;
  }

  /// What the number of a point is with the last index fastest.
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Word in_index_order(const Point& point) const {
    Word number = point.at[0];
    ASSAY_UNROLL
    for (int d = 1; d < Rank; ++d) number = number * extent_[d] + point.at[d];
    return number;
  }
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION Word in_index_order(Index number) const {
    return is_left ? in_index_order((*this)[number]) : static_cast<Word>(number);
  }

  void go_to_next_line(Point& point) const {
    point.at[dimension(0)] = 0;
    for (int place = 1; place < Rank; ++place) {
      const int d = dimension(place);
      if (++point.at[d] < extent_[d]) return;
      point.at[d] = 0;
    }
  }

 private:
  Signed begin_[Rank];
  Word extent_[Rank];
  Divisor<Word> by_extent_[Rank];
};

/// Term k is the function's value at point k, as a T. If `Transposes`, the points are numbered with
/// the last index fastest although the function's memory runs along the first.
template <class T, class Function, class Numbering, bool Transposes>
struct FunctionTerm {
  static constexpr bool is_function = true;
  static constexpr bool is_computed = true;
  static constexpr bool is_copied = sizeof(T) <= 16;
  static constexpr bool has_slabs = Transposes;

  /// Whether a GPU does well to walk along the slowest dimension.
  static constexpr bool has_columns = !Transposes && Numbering::rank > 1 &&
                                      sizeof(typename Numbering::Signed) == sizeof(int);

  Function function;
  Numbering points;
  /// Whether all indices fit an int.
  bool is_narrow;

  template <class Indices>
  [[nodiscard]] KOKKOS_FORCEINLINE_FUNCTION T at(const Indices& indices) const {
    return at(indices, std::make_integer_sequence<int, Numbering::rank>());
  }
  KOKKOS_FORCEINLINE_FUNCTION T operator()(Index k) const { return at(points.indices(points[k])); }

  /// Computes terms line by line, which spares the divisions. It counts in an int: a compiler does
  /// not vectorize a function that takes one, if that may have been cut off a wider number.
  void copy(Index first, int count, T* __restrict__ to) const {
    constexpr int inner = Numbering::dimension(0), unrolled = 4;
    if (!is_narrow) {
      for (int k = 0; k < count; ++k) to[k] = (*this)(first + k);
      return;
    }
    auto point = points[first];
    for (int done = 0; done < count; points.go_to_next_line(point)) {
      const auto taken =
          static_cast<int>(lesser(points.extent(inner) - point.at[inner], count - done));
      auto indices = points.template indices<int>(point);
      int k = 0;
      // In one plain loop, a function that only reads would become a slow string instruction.
      for (; k + unrolled <= taken; k += unrolled) {
        ASSAY_UNROLL
        for (int i = 0; i < unrolled; ++i, ++indices.at[inner]) to[done + k + i] = at(indices);
      }
      ASSAY_UNROLL
      for (int i = 0; i < unrolled - 1; ++i, ++indices.at[inner]) {
        if (k + i == taken) break;
        to[done + k + i] = at(indices);
      }
      done += taken;
    }
  }

  /// As for an Unravelled.
  [[nodiscard]] Slabs interleaved_slabs(Index wanted) const {
    Index extents[Numbering::rank];
    for (int d = 0; d < Numbering::rank; ++d) extents[d] = static_cast<Index>(points.extent(d));
    return {extents, Numbering::rank, wanted};
  }

 private:
  template <class Indices, int... D>
  KOKKOS_FORCEINLINE_FUNCTION T at(const Indices& indices,
                                   std::integer_sequence<int, D...> /*dimensions*/) const {
    return converted<T>(function(Index{indices.at[D]}...));
  }
};

/// `T`, once for each of a pack of positions. nvcc would lose the pack in an alias.
template <class T, std::size_t Position>
struct OnceFor {
  using type = T;
};

template <class Function, std::size_t... D>
auto value_type_of(std::index_sequence<D...> /*dimensions*/) {
  static_assert(std::is_invocable_v<const Function&, typename OnceFor<Index, D>::type...>,
                "assay: the function of a box takes an index for each dimension, and returns its "
                "value. It takes no running result, as one for Kokkos::parallel_reduce does.");
  using Value = std::remove_cvref_t<
      std::invoke_result_t<const Function&, typename OnceFor<Index, D>::type...>>;
  static_assert(
      !requires { Value::lanes; },
      "assay: the function of a box returns a scalar. Reduce a pack's lanes in it, with "
      "reduce_sum, reduce_min or reduce_max.");
  return std::type_identity<Value>();
}

/// What a function returns for the indices of a point.
template <class Function, int Rank>
using ValueOf = typename decltype(value_type_of<Function>(std::make_index_sequence<Rank>()))::type;

/// Calls `use(term)` with the function's values, in index order or, where that changes nothing that
/// is promised, in the order of the box's layout. The box has `count` points.
template <Order O, class T, class Exec, class Box, class Function, class Use>
auto with_terms(const Box& box, [[maybe_unused]] Index count, const Function& function,
                const Use& use) {
  using Layout = std::conditional_t<std::is_void_v<typename Box::layout>,
                                    typename Exec::array_layout, typename Box::layout>;
  constexpr bool is_left = Box::rank > 1 && std::is_same_v<Layout, Kokkos::LayoutLeft>;
  constexpr bool is_free = O == Order::fast || O == Order::exact;
  bool is_narrow = true;
  for (int d = 0; d < Box::rank; ++d)
    is_narrow = is_narrow && fits<int>(box.begin[d]) && fits<int>(box.end[d]);
  const auto use_with = [&](auto word) {
    using Numbering = Points<Box::rank, decltype(word), is_left && is_free>;
    return use(FunctionTerm < T, Function, Numbering,
               is_left && !is_free > {function, Numbering(box), is_narrow});
  };
  if constexpr (!is_host<Exec> && Box::rank > 1) {
    // A GPU then needs a third of the instructions.
    if (is_narrow && fits<int>(count)) return use_with(std::uint32_t());
  }
  return use_with(std::uint64_t());
}

}  // namespace assay::detail
