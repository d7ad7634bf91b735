#include <assay/backend/bench/native.hpp>
#include <assay/reduce.hpp>
#include <assay/reshape.hpp>
#include <assay/subview.hpp>
#include <assay/team_policy.hpp>
#include <assay/team_reduce.hpp>

#include "families/families.hpp"
#include "families/sum_data.hpp"
#include "harness/backend.hpp"

namespace assay::perf {
namespace reduce {

using Native = backend::bench::Native<Backend>;
using Team = Kokkos::TeamPolicy<Backend>::member_type;

template <class T>
using Matrix = Kokkos::View<T**, Kokkos::LayoutRight, Backend::memory_space>;

template <class T>
void add_whole_views(Rows& rows, const char* type, Index size) {
  using Data = SumData<T, Backend>;
  const auto add = [&](bool is_dot, const char* variant, Index n,
                       std::function<T(const Data&)> run) {
    const double bytes = static_cast<double>(n) * sizeof(T);
    rows.push_back({.name = row_name("reduce", is_dot ? "dot" : "sum", variant, type, n),
                    .work = {.bytes = is_dot ? 2 * bytes : bytes},
                    .footprint = 2 * bytes,
                    .prepare = [=](DataCache& cache) {
                      const Data& data = cache.get<Data>(n);
                      return returning(is_dot ? data.dot : data.sum,
                                       [&data, run] { return run(data); });
                    }});
  };
  const auto add_order = [&](auto order, const char* variant, Index n) {
    constexpr Order value = decltype(order)::value;
    add(false, variant, n, [](const Data& d) { return assay::sum<value>(Backend(), d.a); });
    add(true, variant, n, [](const Data& d) { return assay::dot<value>(Backend(), d.a, d.b); });
  };
  add(false, "kokkos", size, [](const Data& d) { return d.kokkos_sum(); });
  add(true, "kokkos", size, [](const Data& d) { return d.kokkos_dot(); });
  if constexpr (Native::exists) {
    add(false, "native", size, [size, native = Native(Backend())](const Data& d) mutable {
      return native.sum(d.a.data(), size);
    });
    add(true, "native", size, [size, native = Native(Backend())](const Data& d) mutable {
      return native.dot(d.a.data(), d.b.data(), size);
    });
  }
  add_order(std::integral_constant<Order, Order::fast>(), "fast", size);
  add_order(std::integral_constant<Order, Order::reproducible>(), "reproducible", size);
  // One chain of additions: a GPU would spend a second on each run of the full size.
  add_order(std::integral_constant<Order, Order::serial>(), "serial",
            backend::is_host<Backend> ? size : std::min<Index>(size, 1'000'000));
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

  [[nodiscard]] Matrix<T> matrix() const { return assay::reshape<T**>(values, rows, length); }
};

/// A team for each row, which `SumOfRow` adds up.
template <class T, class SumOfRow>
struct TeamPerRow {
  Matrix<T> matrix;
  Array<T, Backend> out;

  KOKKOS_FUNCTION void operator()(const Team& team) const {
    const T sum = SumOfRow::of(team, matrix, team.league_rank(), matrix.extent_int(1));
    Kokkos::single(Kokkos::PerTeam(team), [&] { out(team.league_rank()) = sum; });
  }

  static void run(const RowData<T>& d) {
    Kokkos::parallel_for("assay::reduce::team", default_team_policy(Backend(), d.rows, d.length),
                         TeamPerRow{d.matrix(), d.out});
  }
};

struct KokkosReduction {
  template <class T>
  KOKKOS_FUNCTION static T of(const Team& team, const Matrix<T>& matrix, int row, int length) {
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

template <Order O, class T>
void library_row_sums(const RowData<T>& d) {
  row_sums<O>(Backend(), d.matrix(), d.out);
}

template <class T>
void add_matrices(Rows& rows, const char* type, Index size) {
  using Data = RowData<T>;
  const auto add = [&](const char* operation, Index length, const char* variant,
                       std::function<void(const Data&)> run) {
    const Index count = std::max<Index>(1, size / length);
    const double bytes = static_cast<double>(count) * static_cast<double>(length + 1) * sizeof(T);
    rows.push_back({.name = row_name("reduce", operation, variant, type, count * length),
                    .work = {.bytes = bytes},
                    .footprint = bytes,
                    .prepare = [=](DataCache& cache) {
                      const Data& data = cache.get<Data>(count, length);
                      return writing<Backend>(data.out, data.expected, [&data, run] { run(data); });
                    }});
  };
  for (const auto& [operation, length] :
       {std::pair{"rows_72", 72}, {"rows_1000", 1000}, {"rows", 128}}) {
    add(operation, length, "kokkos", TeamPerRow<T, KokkosReduction>::run);
    add(operation, length, "kokkos_serial", TeamPerRow<T, EveryThreadInOrder>::run);
    if constexpr (Native::exists) {
      add(operation, length, "native", [native = Native(Backend())](const Data& d) mutable {
        native.row_sums(d.values.data(), d.rows, d.length, d.out.data());
      });
    }
    add(operation, length, "fast", library_row_sums<Order::fast, T>);
    add(operation, length, "reproducible", library_row_sums<Order::reproducible, T>);
    add(operation, length, "serial", library_row_sums<Order::serial, T>);
  }
  add("team", 128, "kokkos", TeamPerRow<T, KokkosReduction>::run);
  if constexpr (Native::exists) {
    add("team", 128, "native", [native = Native(Backend())](const Data& d) mutable {
      native.team_sums(d.values.data(), d.rows, d.length, d.out.data());
    });
  }
  add("team", 128, "fast", TeamPerRow<T, ViewReduce<Order::fast>>::run);
  add("team", 128, "reproducible", TeamPerRow<T, ViewReduce<Order::reproducible>>::run);
  add("team", 128, "serial", TeamPerRow<T, ViewReduce<Order::serial>>::run);
}

template <class T>
void add_type(Rows& rows, Sizes& sizes, const char* type) {
  add_whole_views<T>(rows, type, sizes.of(100'000'000, 2 * sizeof(T)));
  add_matrices<T>(rows, type, sizes.of(Index{500'000} * 128, sizeof(T)));
}

}  // namespace reduce

void add_reduce_rows(Rows& rows, Sizes& sizes) {
  reduce::add_type<double>(rows, sizes, "double");
  reduce::add_type<float>(rows, sizes, "float");
}

}  // namespace assay::perf
