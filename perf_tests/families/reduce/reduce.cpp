// Sums of whole arrays, and of the rows of a matrix, in each of the library's orders.

#include <assay/reduce.hpp>

#include "families/add_native.hpp"
#include "families/reduce/add_unordered_sum.hpp"
#include "families/reduce/exact.hpp"
#include "families/reduce/row_data.hpp"
#include "families/reduce/shapes.hpp"
#include "families/usual_size.hpp"

namespace assay::bench::reduce {

template <class T>
struct WholeViews {
  using Data = SumData<T, Backend>;
  Operation<Data> sum, dot;

  WholeViews(const char* type, Index size, bool should_exceed_cache)
      : sum(Data::sum_operation(type, size)), dot(Data::dot_operation(type, size)) {
    sum.should_exceed_cache = dot.should_exceed_cache = should_exceed_cache;
    sum.inputs = dot.inputs = made_once_from<Data>(size);
  }

  template <Order O>
  void add_library_sums(Family& family) const {
    family.add(sum, variant_of(O, sum_spelling),
               [](const Data& d) { return assay::sum<O>(Backend(), d.a); });
    family.add(dot, variant_of(O, sum_spelling),
               [](const Data& d) { return assay::dot<O>(Backend(), d.a, d.b); });
  }

  /// The dot product's plain, native and fast variants are rows of `stream`.
  void add_parallel_sums(Family& family) const {
    family.add(sum, variants::kokkos(), [](const Data& d) { return d.kokkos_sum(); });
    add_native(family, sum,
               [](auto& peers, const Data& d) { return peers.sum(d.a.data(), std::ssize(d.a)); });
    add_unordered_sum(family, sum, &Data::a);
    family.add(sum, variant_of(Order::fast, sum_spelling),
               [](const Data& d) { return assay::sum(Backend(), d.a); });
    add_library_sums<Order::reproducible>(family);
    add_library_sums<Order::exact>(family);
  }
};

template <Order O, class T>
void add_library_row_sums(Family& family, const Operation<RowData<T>>& rows) {
  family.add(rows, variant_of(O, "assay::row_sums"),
             [](const RowData<T>& d) { row_sums<O>(Backend(), d.matrix(), d.out); });
}

template <class T>
void add_row_sums(Family& family, const Operation<RowData<T>>& rows) {
  family.add(rows, variants::kokkos(), TeamPerRow<T, KokkosReduction>::run);
  family.add(rows, {"kokkos_serial"}, TeamPerRow<T, EveryThreadInOrder>::run);
  add_native(family, rows, [](auto& peers, const RowData<T>& d) {
    peers.row_sums(d.values.data(), d.rows, d.length, d.out.data());
  });
  add_library_row_sums<Order::fast>(family, rows);
  add_library_row_sums<Order::reproducible>(family, rows);
  add_library_row_sums<Order::serial>(family, rows);
}

template <Order O, class T>
void add_view_reduce(Family& family, const Operation<RowData<T>>& team) {
  family.add(team, variant_of(O, "assay::view_reduce"),
             TeamPerRow<T, ViewReduce<O>, Store::in_first_thread>::run);
}

template <class T>
void add_team_sums(Family& family, const Operation<RowData<T>>& team) {
  family.add(team, variants::kokkos(), TeamPerRow<T, KokkosReduction>::run);
  add_native(family, team, [](auto& peers, const RowData<T>& d) {
    peers.team_sums(d.values.data(), d.rows, d.length, d.out.data());
  });
  add_view_reduce<Order::fast>(family, team);
  add_view_reduce<Order::reproducible>(family, team);
  add_view_reduce<Order::serial>(family, team);
  if constexpr (!on_host) {
    // These tell the gain of view_reduce from that of leaving out Kokkos::single.
    family.add(team, {"kokkos_first_thread"},
               TeamPerRow<T, KokkosReduction, Store::in_first_thread>::run);
    family.add(team, {"fast_single"}, TeamPerRow<T, ViewReduce<Order::fast>>::run);
  }
}

template <class T>
void add_whole_views(Family& family, const char* type) {
  const Index size = family.sizes().beyond_cache(sizeof(T), 2).back();
  const WholeViews<T> whole(type, size, true);
  whole.add_parallel_sums(family);
  // One chain of additions, which no memory limits. A GPU would spend a second on the full size.
  const WholeViews<T> chained =
      on_host ? whole : WholeViews<T>(type, std::min<Index>(size, 1'000'000), false);
  chained.template add_library_sums<Order::serial>(family);
}

template <class T>
void add_type(Family& family, const char* type) {
  add_whole_views<T>(family, type);
  const Index size =
      family.sizes().out_of_cache(on_host ? 1 << 24 : 64'000'000, sizeof(T), sizeof(T));
  add_row_sums(family, RowData<T>::operation("rows_72", type, size, 72));
  add_row_sums(family, RowData<T>::operation("rows_1000", type, size, 1000));
  add_row_sums(family, RowData<T>::operation("rows", type, size, 128));
  add_team_sums(family, RowData<T>::operation("team", type, size, 128));
}

void add_rows(Family& family) {
  add_type<double>(family, "double");
  add_type<float>(family, "float");
  add_shapes(family);
  add_wide_terms(family);
}

const Registration registration("reduce", add_rows, 50);

}  // namespace assay::bench::reduce
