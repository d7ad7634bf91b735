// Each line must make the compiler print the text in the comment above it.

#include <assay/assay.hpp>

#ifdef ASSAY_MISUSE
using Exec = Kokkos::DefaultHostExecutionSpace;
template <class Data, class Layout = Kokkos::LayoutRight>
using View = Kokkos::View<Data, Layout, Exec>;

void misuse(const Exec& exec, const Kokkos::TeamPolicy<Exec>::member_type& team, View<int*> line,
            View<int**> matrix, View<int**, Kokkos::LayoutLeft> left, View<int> scalar) {
  // Says: Order::exact and ExactSum are for float and double
  assay::ExactSum<long double>();
  // Says: dot takes views of the same rank
  assay::dot(exec, line, matrix);
  // Says: the function of a box takes an index for each dimension
  assay::sum(exec, {2, 3}, [](int i, int j, int& sum) { sum += i + j; });
  // Says: a result goes to a view of rank 0
  assay::sum(exec, line, line);
  // Says: offsets takes views of integers
  assay::offsets(exec, View<float*>(), line);
  // Says: view_reduce takes a view of rank 1
  assay::view_reduce<assay::Order::fast>(team, 0, 1, matrix);
  // Says: reshape keeps the element type
  assay::reshape<float*>(line, 1);
  // Says: reshape takes one extent for each * of the new type
  assay::reshape<int**>(line, 1);
  // Says: this view is a temporary that may own its memory
  assay::reshape<int**>(View<int*>("temporary", 4), 2, 2);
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
