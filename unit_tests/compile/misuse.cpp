// Each line must make the compiler print the text in the comment above it.

#include <assay/assay.hpp>

#ifdef ASSAY_MISUSE
using Exec = Kokkos::DefaultHostExecutionSpace;
template <class Data, class Layout = Kokkos::LayoutRight>
using View = Kokkos::View<Data, Layout, Exec>;

struct Counted {
  Counted() = default;
  Counted(const Counted& /*other*/) {}
};

void misuse(const Exec& exec, const Kokkos::TeamPolicy<Exec>::member_type& team, View<int*> line,
            View<int**> matrix, View<const int*> constant, View<Counted*> counted,
            View<int**, Kokkos::LayoutLeft> left, View<int> scalar) {
  // Says: a scan takes views of rank 1
  assay::inclusive_scan(exec, matrix, line);
  // Says: a scan's output must not be const
  assay::inclusive_scan(exec, line, constant);
  // Says: a scan's values must be trivially copyable
  assay::inclusive_scan(exec, counted, counted, [](Counted a, Counted) { return a; });
  // Says: Order::exact is for sums, not for scans
  assay::inclusive_scan<assay::Order::exact>(exec, line, line);
  // Says: Order::exact and ExactSum are for float and double
  assay::ExactSum<long double>();
  // Says: dot takes views of the same rank
  assay::dot(exec, line, matrix);
  // Says: row_sums takes views of rank 2 and rank 1
  assay::row_sums(exec, line, line);
  // Says: row_sums' output must not be const
  assay::row_sums(exec, matrix, constant);
  // Says: view_reduce takes a view of rank 1
  assay::view_reduce<assay::Order::fast>(team, 0, 1, matrix);
  // Says: reshape keeps the element type
  assay::reshape<float*>(line, 1);
  // Says: reshape takes one extent for each * of the new type
  assay::reshape<int**>(line, 1);
  // Says: subview takes at least one index
  assay::subview(line);
  // Says: subview_at<D> needs 0 <= D < rank
  assay::subview_at<2>(matrix, 0);
  // Says: cannot take a LayoutLeft view of rank 2 or more
  assay::repack<2>(left);
  // Says: scalarize and repack need a view of rank 1 or more
  assay::repack<2>(scalar);
  // Says: Pack needs at least one lane
  assay::Pack<int, 0>();
  // Says: Pack holds plain numbers
  assay::Pack<int*, 2>();
  // Says: pack_count needs at least one lane
  assay::pack_count<0>(1);
  // Says: where needs a mask with as many lanes as the packs
  assay::where(assay::Mask<2>(), assay::Pack<int, 4>(), 0);
}
#endif
