// Compiled with fast-math flags. ASSAY_MISUSE is the order to ask for.
// Says: Compile without fast-math flags, or use Order::fast

#include <assay/assay.hpp>

#ifdef ASSAY_MISUSE
using Exec = Kokkos::DefaultExecutionSpace;

void sum(const Kokkos::View<float*>& v) { assay::sum<assay::Order::ASSAY_MISUSE>(Exec(), v); }
#endif
