// Each line must make the compiler warn with the text in the comment above it.

#include <assay/assay.hpp>

#ifdef ASSAY_MISUSE
using Exec = Kokkos::DefaultHostExecutionSpace;

double misuse(const assay::Workspace<int, Exec>& workspace,
              const Kokkos::TeamPolicy<Exec>::member_type& team) {
  const auto lease = workspace.acquire(team);
  // Says: Keep the block in a variable
  const auto dangling = lease.take().view();
  // Says: this scalar has a wider type than the pack's lanes
  return (assay::Pack<int, 4>(dangling(0)) * 0.5)[0];
}
#endif
