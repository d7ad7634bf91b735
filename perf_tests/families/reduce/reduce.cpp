// Sums of whole arrays, and of the rows of a matrix, in each of the library's orders.

#include <assay/reduce.hpp>

#include "families/reduce/row_data.hpp"
#include "native/native.hpp"

namespace assay::bench::reduce {

using Peers = Native<Backend>;

/// The library's fastest order is the one that the verdict compares.
Variant variant_of(Order order) {
  if (order == Order::fast) return {"fast", Role::tuned};
  return {order == Order::serial ? "serial" : "reproducible"};
}

template <Order O, class T>
void add_library_sums(Family& family, const char* type, Index size) {
  using Data = SumData<T, Backend>;
  family.add(Data::sum_operation(type, size), variant_of(O),
             [](const Data& d) { return assay::sum<O>(Backend(), d.a); });
  family.add(Data::dot_operation(type, size), variant_of(O),
             [](const Data& d) { return assay::dot<O>(Backend(), d.a, d.b); });
}

template <class T>
void add_whole_views(Family& family, const char* type, Index size) {
  using Data = SumData<T, Backend>;
  const Operation<Data> sum = Data::sum_operation(type, size);
  const Operation<Data> dot = Data::dot_operation(type, size);
  family.add(sum, variants::kokkos(), [](const Data& d) { return d.kokkos_sum(); });
  family.add(dot, variants::kokkos(), [](const Data& d) { return d.kokkos_dot(); });
  if constexpr (Peers::exists) {
    family.add(sum, variants::native(), [size, peers = Peers(Backend())](const Data& d) mutable {
      return peers.sum(d.a.data(), size);
    });
    family.add(dot, variants::native(), [size, peers = Peers(Backend())](const Data& d) mutable {
      return peers.dot(d.a.data(), d.b.data(), size);
    });
  }
  add_library_sums<Order::fast, T>(family, type, size);
  add_library_sums<Order::reproducible, T>(family, type, size);
  // One chain of additions: a GPU would spend a second on each run of the full size.
  add_library_sums<Order::serial, T>(
      family, type, detail::is_host<Backend> ? size : std::min<Index>(size, 1'000'000));
}

template <Order O, class T>
void library_row_sums(const RowData<T>& d) {
  row_sums<O>(Backend(), d.matrix(), d.out);
}

template <class T>
void add_row_sums(Family& family, const Operation<RowData<T>>& rows) {
  family.add(rows, variants::kokkos(), TeamPerRow<T, KokkosReduction>::run);
  family.add(rows, {"kokkos_serial"}, TeamPerRow<T, EveryThreadInOrder>::run);
  if constexpr (Peers::exists) {
    family.add(rows, variants::native(), [peers = Peers(Backend())](const RowData<T>& d) mutable {
      peers.row_sums(d.values.data(), d.rows, d.length, d.out.data());
    });
  }
  family.add(rows, variant_of(Order::fast), library_row_sums<Order::fast, T>);
  family.add(rows, variant_of(Order::reproducible), library_row_sums<Order::reproducible, T>);
  family.add(rows, variant_of(Order::serial), library_row_sums<Order::serial, T>);
}

template <class T>
void add_team_sums(Family& family, const Operation<RowData<T>>& team) {
  family.add(team, variants::kokkos(), TeamPerRow<T, KokkosReduction>::run);
  if constexpr (Peers::exists) {
    family.add(team, variants::native(), [peers = Peers(Backend())](const RowData<T>& d) mutable {
      peers.team_sums(d.values.data(), d.rows, d.length, d.out.data());
    });
  }
  family.add(team, variant_of(Order::fast), TeamPerRow<T, ViewReduce<Order::fast>>::run);
  family.add(team, variant_of(Order::reproducible),
             TeamPerRow<T, ViewReduce<Order::reproducible>>::run);
  family.add(team, variant_of(Order::serial), TeamPerRow<T, ViewReduce<Order::serial>>::run);
}

template <class T>
void add_type(Family& family, const char* type) {
  add_whole_views<T>(family, type, family.sizes().of(100'000'000, 2 * sizeof(T)));
  const Index size = family.sizes().of(Index{500'000} * 128, sizeof(T));
  add_row_sums(family, RowData<T>::operation("rows_72", type, size, 72));
  add_row_sums(family, RowData<T>::operation("rows_1000", type, size, 1000));
  add_row_sums(family, RowData<T>::operation("rows", type, size, 128));
  add_team_sums(family, RowData<T>::operation("team", type, size, 128));
}

void add_rows(Family& family) {
  add_type<double>(family, "double");
  add_type<float>(family, "float");
}

const Registration registration("reduce", add_rows, 50);

}  // namespace assay::bench::reduce
