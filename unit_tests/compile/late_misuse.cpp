// Like misuse.cpp, for the functions whose return type is not deduced. nvcc instantiates those at
// the end of a file, and only if it has found no error by then.

#include <Kokkos_OffsetView.hpp>
#include <assay/assay.hpp>

#ifdef ASSAY_MISUSE
using Exec = Kokkos::DefaultHostExecutionSpace;
template <class Data>
using View = Kokkos::View<Data, Kokkos::LayoutRight, Exec>;
using Team = Kokkos::TeamPolicy<Exec>::member_type;

struct Counted {
  Counted() = default;
  Counted(const Counted& /*other*/) {}
};

void pass_wrong_views(const Exec& exec, View<int*> line, View<int**> matrix,
                      View<const int*> constant, View<Counted*> counted) {
  // Says: a scan takes views of rank 1
  assay::inclusive_scan(exec, matrix, line);
  // Says: a scan's output must not be const
  assay::inclusive_scan(exec, line, constant);
  // Says: a scan's values must be trivially copyable
  assay::inclusive_scan(exec, counted, counted, [](Counted a, Counted) { return a; });
  // Says: Order::exact is for sums, not for scans
  assay::inclusive_scan<assay::Order::exact>(exec, line, line);
  // Says: copy_if would narrow its input
  assay::copy_if(exec, line, View<char*>(), [](int) { return true; });
  // Says: gives a sample's bin as an integer
  assay::histogram(exec, line, line, [](int sample) { return sample / 2.0; });
  // Says: takes weights after the function
  assay::histogram(exec, line, line, line);
  const Kokkos::Experimental::OffsetView<int*, Exec> shifted;
  // Says: for a place in an OffsetView
  assay::maximum_with_place(exec, shifted);
  // Says: indices_if counts from 0
  assay::indices_if(exec, shifted, line, [](int) { return true; });
  // Says: row_sums takes views of rank 2 and rank 1
  assay::row_sums(exec, line, line);
  // Says: row_sums' output must not be const
  assay::row_sums(exec, matrix, constant);
}

void lose_values(const Exec& exec, const Team& team, View<int*> ints, View<double*> doubles,
                 View<float*> floats, View<bool*> flags, View<assay::Pack<int, 4>*> packs,
                 View<Kokkos::complex<double>**> complex) {
  // Says: would cut the fractions off these values
  assay::inclusive_scan(exec, doubles, ints);
  // Says: would cut the fractions off this operator's results
  assay::inclusive_scan(exec, ints, ints, [](int a, int b) { return 0.5 * (a + b); });
  // Says: has no place for imaginary parts
  assay::row_sums(exec, complex, doubles);
  // Says: a running sum doesn't fit a bool
  assay::inclusive_scan(exec, flags, flags);
  // Says: a scan of packs could run over their levels or within each lane
  assay::inclusive_scan(exec, packs, packs);
  // Says: a reproducible team_scan keeps its terms in the output
  assay::team_scan<assay::Order::reproducible>(team, 0, 1, doubles, floats);
}

void outlive_memory(const assay::Workspace<int, Exec>& workspace, const Team& team) {
  const auto lease = workspace.acquire(team);
  // Says: a lease or a block that has no name is returned at the end of the statement
  static_cast<void>(lease.take().view());
}
#endif
