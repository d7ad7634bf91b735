// Calls that would lose a value, or use memory that is gone. Each must make the compiler print the
// text in the comment above it.

#include <assay/assay.hpp>

#ifdef ASSAY_MISUSE
using Exec = Kokkos::DefaultHostExecutionSpace;
template <class Data>
using View = Kokkos::View<Data, Kokkos::LayoutRight, Exec>;
using Team = Kokkos::TeamPolicy<Exec>::member_type;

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
  // Says: this view is a temporary that may own its memory
  assay::reshape<int**>(View<int*>("temporary", 4), 2, 2);
  const auto lease = workspace.acquire(team);
  // Says: a lease or a block that has no name is returned at the end of the statement
  static_cast<void>(lease.take().view());
}
#endif
