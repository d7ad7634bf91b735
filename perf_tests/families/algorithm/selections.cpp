// Under clang, CUB does not compile once Kokkos's algorithms have been included.
#include "native/algorithms.hpp"

#include <Kokkos_StdAlgorithms.hpp>
#include <assay/copy_if.hpp>

#include "families/add_native.hpp"
#include "families/algorithm/selections.hpp"
#include "families/usual_size.hpp"

namespace assay::bench::algorithm {

/// It reads every value, and writes those that it keeps.
template <class T>
Operation<Selecting<T>> selecting(Family& family, const char* name, int percent,
                                  bool gives_indices) {
  constexpr Index bytes = sizeof(T);
  const Index size = usual_size(family, bytes * (100.0 + percent) / 100, 3 * bytes + 1);
  auto operation = through_memory<Selecting<T>>(name, bytes == 8 ? "int64" : "int32", size,
                                                bytes * size * (100 + percent) / 100,
                                                (3 * bytes + 1) * size, selects<T>);
  operation.inputs = made_from<Selecting<T>>(size, percent, gives_indices);
  operation.by_default = bytes == 8 && percent == 50;
  return operation;
}

template <class T>
void add_copy_if(Family& family, const char* name, int percent) {
  namespace ke = Kokkos::Experimental;
  const auto copy_if = selecting<T>(family, name, percent, false);
  const IsKept is_kept(percent);
  family.add(copy_if, variants::kokkos(), [is_kept](const Selecting<T>& d) {
    return ke::copy_if("assay::copy_if", Backend(), d.in, d.out, is_kept) - ke::begin(d.out);
  });
  add_native(family, copy_if, [is_kept](auto& peers, const Selecting<T>& d) {
    return native::copy_if(peers, d.in.data(), std::ssize(d.in), d.out.data(), is_kept);
  });
  family.add(copy_if, variants::tuned("assay::copy_if"), [is_kept](const Selecting<T>& d) {
    return assay::copy_if(Backend(), d.in, d.out, is_kept);
  });
}

void add_selections(Family& family) {
  add_copy_if<Index>(family, "copy_if", 50);
  add_copy_if<Index>(family, "copy_if_1", 1);
  add_copy_if<Index>(family, "copy_if_99", 99);
  add_copy_if<int>(family, "copy_if", 50);
  add_copy_if<int>(family, "copy_if_1", 1);
  family.add(
      selecting<int>(family, "indices_if", 50, true), variants::tuned("assay::copy_if"),
      [](const Selecting<int>& d) { return indices_if(Backend(), d.in, d.out, IsKept(50)); });
}

}  // namespace assay::bench::algorithm
