#pragma once

// A matrix whose rows are added up, and the team kernels that do it.

#include <assay/reshape.hpp>
#include <assay/subview.hpp>
#include <assay/team_policy.hpp>
#include <assay/team_reduce.hpp>

#include <algorithm>
#include <vector>

#include "families/reduce/sum_data.hpp"

namespace assay::bench::reduce {

using Team = Kokkos::TeamPolicy<Backend>::member_type;

template <class T>
using Matrix = Kokkos::View<T**, Kokkos::LayoutRight, Backend::memory_space>;

/// Written by the host, and read by kernels.
using ExpectedRowSums = Kokkos::View<Index*, Kokkos::SharedHostPinnedSpace>;

/// Of a matrix of SmallInput{0}. Hashing its terms for each check would take longer than the rows.
inline ExpectedRowSums expected_row_sums(Index rows, Index length) {
  const auto add_up = [](Index count, Index terms) {
    std::vector<int> totals(count);
    in_shares(count, [&](Index first, Index end) {
      for (Index row = first; row < end; ++row) {
        Index sum = 0;
        for (Index k = 0; k < terms; ++k) sum += SmallInput{0}(row * terms + k);
        totals[row] = static_cast<int>(sum);
      }
    });
    return totals;
  };
  ExpectedRowSums sums(Kokkos::view_alloc(Kokkos::WithoutInitializing, "assay::rows::sums"), rows);
  std::ranges::copy(remembered(add_up, rows, length), sums.data());
  return sums;
}

/// The library's fastest order is the one that the verdict compares.
inline Variant variant_of(Order order, const char* spelling) {
  if (order == Order::fast) return {"fast", Role::tuned, spelling};
  return {order == Order::serial ? "serial" : order == Order::exact ? "exact" : "reproducible"};
}

template <class T>
struct RowData {
  Array<T, Backend> values, out;
  ExpectedRowSums expected;
  Index rows, length;

  RowData(Index row_count, Index row_length)
      : values(
            make_array<T, Backend>("assay::rows::matrix", row_count * row_length, SmallInput{0})),
        out(make_array<T, Backend>("assay::rows::out", row_count, Poison<T>())),
        expected(expected_row_sums(row_count, row_length)),
        rows(row_count),
        length(row_length) {}

  /// About `size` elements in rows of `row_length`.
  static Operation<RowData> operation(const char* name, const char* type, Index size,
                                      Index row_length) {
    const Index count = std::max<Index>(1, size / row_length);
    const double moved =
        static_cast<double>(count) * static_cast<double>(row_length + 1) * sizeof(T);
    return {.name = name,
            .type = type,
            .size = count * row_length,
            .work = bytes(moved),
            .footprint = moved,
            .inputs = made_from<RowData>(count, row_length),
            .reference = writes(&RowData::out, &RowData::expected),
            .should_exceed_cache = true};
  }

  [[nodiscard]] Matrix<T> matrix() const { return assay::reshape<T**>(values, rows, length); }
};

/// How one thread of a team stores a result. On CUDA, Kokkos::single ends with a wait that costs
/// each warp about a hundred cycles, which is longer than a short row takes to add up.
enum class Store : std::uint8_t { in_single, in_first_thread };

/// A team for each row, which `SumOfRow` adds up.
template <class T, class SumOfRow, Store S = Store::in_single, class View = Matrix<T>>
struct TeamPerRow {
  View matrix;
  Array<T, Backend> out;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const T sum = SumOfRow::of(team, matrix, team.league_rank(), matrix.extent_int(1));
    if constexpr (S == Store::in_single) {
      Kokkos::single(Kokkos::PerTeam(team), [&] { out(team.league_rank()) = sum; });
    } else {
      if (team.team_rank() == 0) out(team.league_rank()) = sum;
    }
  }

  static void run(const RowData<T>& d) {
    Kokkos::parallel_for("assay::reduce::team", default_team_policy(Backend(), d.rows, d.length),
                         TeamPerRow{d.matrix(), d.out});
  }
};

struct KokkosReduction {
  template <class View, class T = typename View::value_type>
  KOKKOS_FUNCTION static T of(const Team& team, const View& matrix, int row, int length) {
    T sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, length), [&](int k, T& part) { part += matrix(row, k); },
        sum);
    return sum;
  }
};

/// How column codes get a left-to-right sum without Assay.
struct EveryThreadInOrder {
  template <class T>
  KOKKOS_FUNCTION static T of(const Team& /*team*/, const Matrix<T>& matrix, int row, int length) {
    T sum = 0;
    for (int k = 0; k < length; ++k) sum += matrix(row, k);
    return sum;
  }
};

template <Order O>
struct ViewReduce {
  template <class T>
  KOKKOS_FUNCTION static T of(const Team& team, const Matrix<T>& matrix, int row, int length) {
    return view_reduce<O>(team, 0, length, assay::subview(matrix, row));
  }
};

}  // namespace assay::bench::reduce
